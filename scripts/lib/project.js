import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The tools' own scripts, run with this Node: their `.cmd` shims on Windows would need a shell. */
export const TOOLS = {
  asc: 'node_modules/assemblyscript/bin/asc.js',
  bundler: 'scripts/bundle.js',
  tsc: 'node_modules/typescript/bin/tsc',
  vite: 'node_modules/vite/bin/vite.js',
  vitest: 'node_modules/vitest/vitest.mjs',
};

/**
 * Runs a Node script in the project's folder. If it fails, so does this process.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runNode(args, options) {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}
