import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const above = resolve(dirname(fileURLToPath(import.meta.url)), '../..');
/** The checkout, also when this file runs compiled, from `dist`. */
export const ROOT = basename(above) === 'dist' ? dirname(above) : above;
export const SHEETMILL = join(ROOT, 'bin/sheetmill.js');
/** What is slow to make and may be kept between runs. */
export const CACHE = join(ROOT, 'node_modules/.cache/sheetmill');
/** On an idle machine a test asks faster than one caller may. The test of that limit sets its own. */
export const UNTHROTTLED = { SHEETMILL_REQUESTS_PER_SECOND: '100000' };

export const run = promisify(execFile);

const builds = new Map<string, Promise<unknown>>();

/** Brings `dist` up to date, so that a single test file can be run without `npm test`, which has built it. */
export async function build(what: 'server' | 'page'): Promise<void> {
  if (process.env.SHEETMILL_IS_BUILT) return;
  if (!builds.has(what)) builds.set(what, run(process.execPath, [join(ROOT, 'scripts/build.js'), what]));
  await builds.get(what);
}

export const temporaryFolder = (name: string): string => mkdtempSync(join(tmpdir(), `sheetmill-${name}-`));
export const removeFolder = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** The folder of this name in the cache. If it is not there, `make` creates it at the path that it is given. */
export async function cached(name: string, make: (path: string) => Promise<unknown>): Promise<string> {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  await mkdir(CACHE, { recursive: true });
  const own = `${folder}-${randomUUID()}`;
  await make(own);
  // Another test may have been quicker.
  await rename(own, folder).catch(() => removeFolder(own));
  return folder;
}

/** This process's environment, without the settings of a Sheetmill that the developer may have running. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const isSetting = /^(SHEETMILL_.*|DATABASE_URL|REDIS_URL|HOST|PORT|NODE_ENV)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting.test(name)));
  if (!env.VITEST) return env; // a benchmark measures the product as it is
  const preload = pathToFileURL(join(ROOT, 'test/support/gentle-priority.js')).href;
  return { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --import=${preload}` };
}
