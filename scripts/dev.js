/** Serves the page with hot reload, and gives the API and the worker each new build of the server. */
import { fork, spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildServer, install } from './lib/steps.js';
import { ROOT, TOOLS } from './lib/project.js';

/** A replaced worker gets as long as a task may run, so no task is cut short. */
const DRAIN_SECONDS = process.env.SHEETMILL_MAX_RUN_SECONDS || '1800';

/** @param {() => void} onRebuilt */
function watchServer(onRebuilt) {
  const output = ['--pretty', 'false', '--preserveWatchOutput', '--listEmittedFiles'];
  const args = [TOOLS.tsc, '-p', 'tsconfig.build.json', '--watch', ...output];
  const compiler = spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'inherit'] });
  let hasNewCode = false;
  createInterface(compiler.stdout).on('line', (line) => {
    if (line.includes('error TS')) console.error(line);
    hasNewCode ||= /^TSFILE: .*\.js$/.test(line);
    if (!line.includes('Found 0 errors')) return;
    if (hasNewCode) onRebuilt();
    hasNewCode = false;
    console.log('Watching the server for changes.');
  });
  process.on('exit', () => compiler.kill());
}

async function servePage() {
  const { createServer } = await import('vite');
  const page = await createServer({ root: join(ROOT, 'apps/web'), clearScreen: false });
  await page.listen();
  console.log(`The page, with hot reload, is at ${page.resolvedUrls.local[0]}`);
}

install();
buildServer();

const env = { ...process.env, SHEETMILL_DRAIN_SECONDS: DRAIN_SECONDS };
const sheetmill = fork(join(ROOT, 'bin/sheetmill.js'), { env });
const tell = (message) => sheetmill.send(message, () => {});
sheetmill.on('exit', (code) => process.exit(code ?? 1));
sheetmill.on('message', ({ type }) => type === 'ready' && servePage());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => tell({ type: 'stop', now: true }));

watchServer(() => {
  const { status } = spawnSync(process.execPath, [TOOLS.bundler, '--keep-old'], { cwd: ROOT, stdio: 'inherit' });
  // An edit that is half done, such as an import of what is not there yet, must not end the servers.
  if (status !== 0) return console.error('The server cannot be built. The last build keeps running.');
  console.log('The server changed: reloading the API and the worker.');
  tell({ type: 'reload' });
});
