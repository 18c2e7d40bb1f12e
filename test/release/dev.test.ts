import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launch } from '../support/command.js';
import { copyOfProject } from '../support/project-copy.js';
import { prepareSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders } from '../tasks/helpers.js';

it.skipIf(process.platform === 'win32')(
  '`npm run dev` outlives a broken edit, and serves the next',
  { timeout: 600_000 },
  async () => {
    const copy = await copyOfProject('package-lock.json', 'scripts', 'apps/web', 'docs/guide', 'bench', 'test', 'dist');
    const system = await prepareSystem();
    const dev = launch([process.execPath, 'scripts/dev.js'], { cwd: copy, env: system.env, detached: true });
    onTestFinished(async () => {
      process.kill(-dev.child.pid, 'SIGINT');
      await dev.ended;
      await system.stop();
    });
    await dev.prints('The page, with hot reload, is at');
    await dev.prints('Watching the server for changes');

    const messages = join(copy, 'libs/contract/src/messages/task.ts');
    const source = readFileSync(messages, 'utf8');
    writeFileSync(messages, `${source}export * from './not-written-yet.js';\n`);
    await dev.prints('The last build keeps running');
    await system.ready();
    const user = await User.at(system.url);
    const refusal = () => user.refusal('POST', '/splits').catch(() => undefined);
    expect((await refusal()).detail).toMatch(/^Send one file/);

    writeFileSync(messages, source.replace('Send one file', 'Attach one file'));
    await until('the API says “Attach”', async () => (await refusal())?.detail.startsWith('Attach'));
    expect((await user.run('/splits', orders(), BY_REGION)).status).toBe('success');
  },
);
