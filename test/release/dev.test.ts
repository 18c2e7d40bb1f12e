import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launch } from '../support/command.js';
import { copyOfProject } from '../support/project-copy.js';
import { prepareSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders } from '../tasks/helpers.js';

it.skipIf(process.platform === 'win32')('`npm run dev` serves each edit', { timeout: 300_000 }, async () => {
  const copy = await copyOfProject('package-lock.json', 'scripts', 'apps/web', 'docs/guide', 'bench', 'test', 'dist');
  const system = await prepareSystem();
  const dev = launch([process.execPath, 'scripts/dev.js'], { cwd: copy, env: system.env, detached: true });
  onTestFinished(async () => {
    process.kill(-dev.child.pid, 'SIGINT');
    await dev.ended;
    await system.stop();
  });
  await dev.prints('The page, with hot reload, is at');
  const user = await User.at(system.url);

  const messages = join(copy, 'libs/contract/src/messages/task.ts');
  const source = readFileSync(messages, 'utf8');
  const refusal = () => user.refusal('POST', '/splits').catch(() => undefined);
  for (const word of ['Upload', 'Attach']) {
    writeFileSync(messages, source.replace('Send one file', `${word} one file`));
    await until(`the API says “${word}”`, async () => (await refusal())?.detail.startsWith(word));
  }
  expect((await user.run('/splits', orders(), BY_REGION)).status).toBe('success');
});
