import { Command } from 'commander';
import { reportFailure } from './exit.js';
import { PROGRAMS } from './supervisor/child.js';

const program = new Command('sheetmill');

program
  .command('start', { isDefault: true })
  .description('run the database, the API and a worker')
  .action(async () => (await import('./commands/start.js')).start());
for (const role of ['api', 'worker'] as const) {
  program.command(role).action(async () => void (await import(PROGRAMS[role].href)));
}

await program.parseAsync().catch((error: unknown) => process.exit(reportFailure(error)));
