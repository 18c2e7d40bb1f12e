import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { temporaryFolder } from '../support/project.js';
import { type ChaosOptions, runChaos } from './run.js';

const options = new Command('npm run chaos --')
  .description('Runs splits and imports through faults, then checks that nothing was lost')
  .option('--seed <text>', 'fixes the files and the faults', String(randomInt(1_000_000)))
  .option('--tasks <count>', 'how many tasks', Number, 500)
  .option('--faults <count>', 'how many faults', Number, 100)
  .addOption(new Option('--way <way>', 'what to run on').choices(['server', 'embedded']).default('server'))
  .option('--only <text>', 'only the faults with this in their name')
  .addOption(
    new Option('--unfenced', 'switch the fence off in a copy of the build: the checks should fail').conflicts('way'),
  )
  .parse()
  .opts<ChaosOptions>();

// Exiting, unlike dying of the signal, wakes paused processes and takes the servers along.
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => process.exit(130));

console.log(`Seed ${options.seed}: ${options.tasks} tasks through ${options.faults} faults (${options.way})`);
const seconds = (): number => Math.round(performance.now() / 1000);
const { violations, statuses, runsCutShort, streams, log } = await runChaos({
  ...options,
  onFault: (name, number) => console.log(`${String(seconds()).padStart(5)} s  ${number}. ${name}`),
});

const endings = Object.entries(statuses).map(([status, count]) => `${count} ${status}`);
console.log(
  `\nTasks: ${endings.join(', ')}. Runs cut short: ${runsCutShort}. Streams: ${streams}. Took ${seconds()} s.`,
);
if (violations.length === 0) {
  console.log('Nothing was lost.');
} else {
  const file = join(temporaryFolder('chaos'), 'sheetmill.log');
  writeFileSync(file, log);
  console.log([`Broken promises: ${violations.length}`, ...violations, `Sheetmill’s log is in ${file}`].join('\n'));
  process.exitCode = 1;
}
