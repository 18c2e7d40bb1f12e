/** Installs and builds only what is out of date. It runs before anything is installed, so it uses Node alone. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, runNode, TOOLS } from './project.js';

const NOT_BUILT = /\.test\.ts$|node_modules/;

/**
 * A digest of these files, and of all the files in these folders.
 * @param {string[]} paths
 */
function digestOf(paths) {
  const digest = createHash('sha256');
  for (const path of paths.filter((path) => existsSync(join(ROOT, path)))) {
    const inside = statSync(join(ROOT, path)).isFile() ? [''] : readdirSync(join(ROOT, path), { recursive: true });
    for (const name of inside.filter((name) => !NOT_BUILT.test(name)).sort()) {
      const file = join(ROOT, path, name);
      if (statSync(file, { throwIfNoEntry: false })?.isFile()) digest.update(name).update(readFileSync(file));
    }
  }
  return digest.digest('hex');
}

/**
 * Does `work` unless it has been done for the same inputs. The stamp lies among the results, and goes with them.
 * @param {{ stamp: string, inputs: string[] }} step
 * @param {() => void} work
 */
function whenChanged({ stamp, inputs }, work) {
  const path = join(ROOT, stamp);
  const digest = digestOf(inputs);
  if (existsSync(path) && readFileSync(path, 'utf8') === digest) return;
  work();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}

/** Whether each package of the lock file is there, in its version. */
function isInstalled() {
  const packagesIn = (lock) => JSON.parse(readFileSync(join(ROOT, lock), 'utf8')).packages;
  if (!existsSync(join(ROOT, 'node_modules/.package-lock.json'))) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || optional || devOptional || installed[path]?.version === version,
  );
}

export function install() {
  if (isInstalled()) return;
  console.error('Installing packages…');
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Packages are missing: run npm ci.');
  // No package here needs its install script. The other flags undo NODE_ENV=production and an `npm install --global`.
  runNode([npm, 'ci', '--include=dev', '--global=false', '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: ['ignore', 2, 2],
  });
}

/** The compiler keeps the output of a source that has been deleted, and it would be packed. */
function removeLeftovers() {
  for (const output of readdirSync(join(ROOT, 'dist'), { recursive: true })) {
    if (!/^(apps|libs)\b.*\.js$/.test(output) || existsSync(join(ROOT, output.replace(/js$/, 'ts')))) continue;
    rmSync(join(ROOT, 'dist', output), { force: true });
  }
}

function buildKernel() {
  const layouts = ['libs/workbook/src/xlsx/row-layout.ts', 'libs/workbook/src/package/deflate-layout.ts'];
  const inputs = ['libs/workbook/kernel', ...layouts, 'package-lock.json'];
  whenChanged({ stamp: 'dist/.kernel-built', inputs }, () => {
    console.error('Building the kernel…');
    runNode([TOOLS.asc, '--config', 'libs/workbook/kernel/asconfig.json']);
  });
}

export function buildServer() {
  buildKernel();
  const sources = ['libs', 'apps/api', 'apps/worker', 'apps/cli', 'bench', 'test/support', 'test/chaos'];
  const inputs = [...sources, 'package-lock.json', 'tsconfig.json', 'tsconfig.build.json', TOOLS.bundler];
  whenChanged({ stamp: 'dist/.built', inputs }, () => {
    console.error('Building the server…');
    runNode([TOOLS.tsc, '-p', 'tsconfig.build.json']);
    removeLeftovers();
    runNode([TOOLS.bundler]);
  });
}

/** Only a package needs them. */
export function buildTypes() {
  console.error('Building the library’s types…');
  runNode([TOOLS.tsc, '-p', 'tsconfig.types.json']);
}

export function buildPage() {
  const inputs = ['apps/web', 'libs/contract', 'docs/guide', 'package-lock.json'];
  whenChanged({ stamp: 'dist/web/.built', inputs }, () => {
    console.error('Building the page…');
    // Vitest sets NODE_ENV to `test`, which would give the page Vue's development build.
    runNode([TOOLS.vite, 'build', 'apps/web', '--logLevel', 'warn'], {
      env: { ...process.env, NODE_ENV: 'production' },
    });
  });
}

export function prepare() {
  install();
  buildServer();
  buildPage();
}
