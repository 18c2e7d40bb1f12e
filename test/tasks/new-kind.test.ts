import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { workbook } from '../support/books/index.js';
import { copyOfProject } from '../support/project-copy.js';
import { cleanEnvironment, ROOT, run } from '../support/project.js';
import { prepareSystem } from '../support/system.js';
import { User } from '../support/user.js';

/** No job changes it, so it need not be compiled again. */
const KERNEL = 'dist/libs/workbook/kernel';

async function projectWithExample() {
  const copy = await copyOfProject(KERNEL, 'apps/web', 'scripts');
  const guide = readFileSync(join(ROOT, 'CONTRIBUTING.md'), 'utf8');
  for (const [, path, code] of guide.matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), code);
  }
  writeFileSync(join(copy, 'registration.diff'), /```diff\n(.*?)```/s.exec(guide)[1]);
  await run('git', ['apply', '--unidiff-zero', 'registration.diff'], { cwd: copy });
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  await run(process.execPath, [compiler, '-p', 'tsconfig.build.json', '--noCheck', 'false'], { cwd: copy });
  await run(process.execPath, ['scripts/bundle.js'], { cwd: copy });
  const pageChecker = join(ROOT, 'node_modules/vue-tsc/bin/vue-tsc.js');
  await run(process.execPath, [pageChecker, '-p', 'apps/web/tsconfig.json'], { cwd: copy });
  return copy;
}

it('runs the kind of job that CONTRIBUTING.md adds', { timeout: 480_000 }, async () => {
  const copy = await projectWithExample();
  const system = await prepareSystem();
  const supervisor = fork(join(copy, 'bin/sheetmill.js'), {
    env: { ...cleanEnvironment(), ...system.env },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const ended = once(supervisor, 'exit');
  onTestFinished(async () => {
    supervisor.kill('SIGINT');
    await ended;
    await system.stop();
  });
  await system.ready();

  const user = await User.at(system.url);
  const quarter = (name, rows) => ({
    name,
    rows: [['Item', 'Amount'], ...Array.from({ length: rows }, (_, n) => [`item ${n}`, n])],
  });
  const asking = await user.run('/counts', workbook([quarter('Q1', 5), quarter('Q2', 1200)]));
  expect(asking).toMatchObject({ kind: 'count', action: { option: 'sheet' } });
  const task = await user.wait(await user.act(asking, 'answer', { sheet: 'Q2' }));
  expect(task).toMatchObject({ status: 'success', result: { rows: 1200 }, message: 'The table has 1,200 rows.' });
  expect((await user.get('/api/openapi.json')).paths).toHaveProperty(['/api/v1/counts', 'post']);
});
