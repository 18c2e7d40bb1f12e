import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { cleanEnvironment, SHEETMILL } from './project.js';
import { until } from './wait.js';

const AS_IF_A_TERMINAL = 'data:text/javascript,process.stdin.isTTY = process.stderr.isTTY = true';

/** Starts a program. `ended` comes once it, and every process that shares its output, has ended. */
export function launch([program, ...args], { env = {}, ...options } = {}) {
  const child = spawn(program, args, { env: { ...cleanEnvironment(), LC_ALL: 'C', ...env }, ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {});
  let hasEnded = false;
  const ended = once(child, 'close').then(([code]) => ((hasEnded = true), { code, ...output }));

  async function prints(expected) {
    const shown = () => stripVTControlCharacters(output.stdout + output.stderr);
    await until(`it prints “${expected}”`, () => hasEnded || shown().includes(expected));
    if (!shown().includes(expected)) throw new Error(`It ended without printing “${expected}”:\n${shown()}`);
  }
  return { child, ended, prints };
}

export function launchSheetmill(args, { terminal = false, ...options } = {}) {
  return launch([process.execPath, ...(terminal ? ['--import', AS_IF_A_TERMINAL] : []), SHEETMILL, ...args], options);
}

/** Runs `sheetmill` in a pipe, and gives `{ code, stdout, stderr }`. */
export function sheetmill(args, { input = '', ...options } = {}) {
  const { child, ended } = launchSheetmill(args, options);
  child.stdin.end(input);
  return ended;
}
