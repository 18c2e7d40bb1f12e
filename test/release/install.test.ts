import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import officeCrypto from 'officecrypto-tool';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { launch } from '../support/command.js';
import { seedDataFolder } from '../support/embedded-template.js';
import { lacks } from '../support/programs.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/project.js';
import { freePort } from '../support/services.js';
import { User } from '../support/user.js';

const INSTALLING_MS = 1_200_000;
const scratch = temporaryFolder('install');
afterAll(() => removeFolder(scratch));

/** What `npm test` tells its scripts about this checkout, which a stranger's shell would not know. */
const OUTSIDE_NPM = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^(npm_(package|lifecycle|command|config_local_prefix)|INIT_CWD)/.test(name))
    .map((name) => [name, undefined]),
);

async function shell(cwd, ...command) {
  const { code, stdout, stderr } = await launch(command, { cwd, env: OUTSIDE_NPM }).ended;
  if (code !== 0) throw new Error(`${command.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

async function installInto(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  await shell(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return folder;
}

const SALES = [
  ['Region', 'Amount'],
  ['North', 1],
  ['华南', 2],
];
const partsIn = (zip) => Object.keys(entriesOf(zip)).sort();

async function expectCommandToWork(folder) {
  const sheetmill = (...args) => shell(folder, 'npx', '--no', 'sheetmill', ...args);
  const read = (name) => readFileSync(join(folder, name));

  writeFileSync(join(folder, 'sales.xlsx'), xlsx(SALES));
  await sheetmill('split', 'sales.xlsx', '--by', 'Region', '--out', 'parts.zip');
  expect(partsIn(read('parts.zip'))).toEqual(['North.xlsx', '华南.xlsx']);

  const pins = ['PIN', 'north-pin', 'south-pin'];
  writeFileSync(join(folder, 'pins.xlsx'), xlsx(SALES.map((row, at) => [...row, pins[at]])));
  await sheetmill('split', 'pins.xlsx', '--by', 'Region', '--password-column', 'PIN', '--out', 'locked.zip');
  const locked = Buffer.from(entriesOf(read('locked.zip'))['North.xlsx']);
  await expect(officeCrypto.decrypt(locked, { password: 'south-pin' })).rejects.toThrow();
  expect(rowsOf(await officeCrypto.decrypt(locked, { password: 'north-pin' }))).toEqual(SALES.slice(0, 2));

  await sheetmill('combine', 'parts.zip', '--out', 'whole.xlsx');
  expect(rowsOf(read('whole.xlsx'))).toEqual(SALES.map((row) => expect.arrayContaining(row)));
}

async function expectServerToWork(folder) {
  await seedDataFolder(join(folder, 'data'));
  const port = await freePort();
  const env = { ...OUTSIDE_NPM, PORT: port };
  const server = launch(['npx', '--no', 'sheetmill'], { cwd: folder, env, detached: true });
  onTestFinished(async () => {
    process.kill(-server.child.pid, 'SIGINT');
    await server.ended;
  });
  const url = `http://127.0.0.1:${port}`;
  await server.prints(`ready at ${url}`);

  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  const picture = readdirSync(join(folder, 'node_modules/sheetmill/dist/web/assets')).find((name) =>
    /\.webp$/.test(name),
  );
  for (const path of [`assets/${picture}`, 'samples/zh/budget.xlsx'])
    expect((await fetch(`${url}/${path}`)).status, path).toBe(200);
  const user = await User.at(url);
  const task = await user.run('/splits', xlsx(SALES), { column: 'Region' });
  expect(partsIn(await user.download(task))).toEqual(['North.xlsx', '华南.xlsx']);

  // These are loaded on demand, so only using them shows that they were installed.
  for (const path of ['/api/docs/swagger-ui-bundle.js', '/datasets/intermediary_persons/template']) {
    expect((await user.request('GET', path)).status, path).toBe(200);
  }
  await shell(folder, 'npx', '--no', 'sheetmill', 'backup', 'backup.zip');
}

/** Runs the manual's examples, checks them against the shipped types, and sees what they load. */
async function expectLibraryToWork(folder) {
  const manual = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');
  const examples = Array.from(manual.matchAll(/```js\n(.*?)```/gs), ([, code], at) => [`example-${at}.mjs`, code]);
  for (const [name, code] of examples) writeFileSync(join(folder, name), code);
  const printed = [];
  for (const [name] of examples) printed.push(await shell(folder, process.execPath, name));
  expect(printed).toEqual([
    expect.stringMatching(/parts.North\.xlsx 1\n.*华南\.xlsx 1\n$/),
    expect.stringMatching(/^\[ 'North' \] \d+\n/),
    'North\n华南\n',
    expect.stringContaining('Packing'),
  ]);

  const typed = `import { split } from 'sheetmill';
    const rows: number = (await split('sales.xlsx', { column: 'Region', output: 'sheets' })).parts[0].rows;
    // @ts-expect-error
    await split('sales.xlsx', { output: rows });`;
  writeFileSync(join(folder, 'typed.mts'), typed);
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
  const [tsc, types] = ['typescript/bin/tsc', '@types'].map((path) => join(ROOT, 'node_modules', path));
  await shell(folder, process.execPath, tsc, ...flags, '--typeRoots', types, 'typed.mts');

  for (const path of ['bull', '@electric-sql', 'sheetmill/dist/programs'])
    removeFolder(join(folder, 'node_modules', path));
  expect(await shell(folder, process.execPath, examples[0][0])).toBe(printed[0]);
}

describe.skipIf(process.platform === 'win32')('installed in an empty folder', { timeout: INSTALLING_MS }, () => {
  it('works from the tarball, which holds only what it needs', async () => {
    await shell(ROOT, 'npm', 'pack', '--pack-destination', scratch);
    const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
    const folder = await installInto('财务 tarball', join(scratch, tarball));

    const files = (await shell(scratch, 'tar', '-tzf', tarball)).trim().split('\n');
    const needed =
      /^package\/(package\.json|LICENSE|README.*|bin\/.*|dist\/(libs|programs)\/.*\.(js|json|wasm|d\.ts|txt)|dist\/web\/[^.].*)$/;
    expect(files.filter((file) => !needed.test(file) || /\.test\.|\/testing\//.test(file))).toEqual([]);
    await expectCommandToWork(folder);
    await expectServerToWork(folder);
    await expectLibraryToWork(folder);
  });

  it.skipIf(lacks('git') || !existsSync(join(ROOT, '.git')))('works from a git URL', async () => {
    // A repository of the files as they are now, committed or not.
    const repository = join(scratch, 'repository');
    const files = await shell(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
      cpSync(join(ROOT, file), join(repository, file));
    }
    await shell(repository, 'git', 'init');
    await shell(repository, 'git', 'add', '.');
    await shell(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '-m', 'All');

    const folder = await installInto('财务 git', `git+${pathToFileURL(repository)}`);
    await expectCommandToWork(folder);
    await expectServerToWork(folder);
  });
});
