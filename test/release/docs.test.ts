import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { environmentSchema } from '#platform/settings';
import { EXIT } from '../../apps/cli/src/exit.js';
import { entriesOf, xlsx } from '../support/books/index.js';
import { launch } from '../support/command.js';
import { lacks } from '../support/programs.js';
import { removeFolder, ROOT, SHEETMILL, temporaryFolder } from '../support/project.js';
import { startSystem } from '../support/system.js';

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');

const examplesIn = (name) => [...page(name).matchAll(/```sh\n(.*?)```/gs)].map(([, lines]) => lines);

it('has no link to a page or a heading that is not there', () => {
  const names = [...readdirSync(join(ROOT, 'docs')), ...readdirSync(ROOT).map((name) => `../${name}`)];
  const anchorsOf = (name) =>
    [...page(name).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = names
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) =>
      [...page(name).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
        const target = path ? join(dirname(name), path) : name;
        const isThere = existsSync(join(ROOT, 'docs', target)) && (!anchor || anchorsOf(target).includes(anchor));
        return isThere ? [] : `${name}: ${link}`;
      }),
    );
  expect(broken).toEqual([]);
});

it.skipIf(lacks('curl'))('has a curl example that works, the same in both READMEs', async () => {
  const [, example] = examplesIn('../README.md');
  expect(examplesIn('../README.zh-CN.md')[1]).toBe(example);
  const cwd = temporaryFolder('readme');
  const system = await startSystem();
  onTestFinished(() => system.stop().then(() => removeFolder(cwd)));
  writeFileSync(
    join(cwd, 'orders.xlsx'),
    await xlsx([
      ['Region', 'Amount'],
      ['North', 1],
      ['South', 2],
    ]),
  );

  const script = example.replaceAll('http://127.0.0.1:3000', system.url);
  const { code, stderr } = await launch(['sh', '-ec', script], { cwd, env: { no_proxy: '127.0.0.1' } }).ended;

  expect(code, stderr).toBe(0);
  expect(Object.keys(entriesOf(readFileSync(join(cwd, 'parts.zip'))))).toEqual(['North.xlsx', 'South.xlsx']);
});

describe('docs/operating.md', () => {
  const rows = [...page('operating.md').matchAll(/^\| `([A-Z][A-Z0-9_]+)` +\|(.*?)\|/gm)];

  it('lists each setting once', () => {
    expect(rows.map(([, name]) => name).sort()).toEqual(Object.keys(environmentSchema.shape).sort());
  });

  it('gives the true defaults', () => {
    const defaults = environmentSchema.parse({});
    for (const [, name, shown] of rows.filter(([, name]) => name !== 'SHEETMILL_CONCURRENCY')) {
      expect(shown.trim().replaceAll('`', ''), name).toBe(String(defaults[name] ?? ''));
    }
  });
});

describe('docs/cli.md', () => {
  it('lists each exit code', () => {
    expect([...page('cli.md').matchAll(/^\| (\d+) /gm)].map(([, code]) => Number(code))).toEqual(Object.values(EXIT));
  });

  it.skipIf(process.platform === 'win32')('has examples that work', async () => {
    const cwd = temporaryFolder('docs');
    const system = await startSystem();
    onTestFinished(() => system.stop().then(() => removeFolder(cwd)));
    mkdirSync(join(cwd, 'reports'));
    const sales = await xlsx([
      ['Region', 'Year', 'Amount'],
      ['North', 2024, 1],
      ['South', 2025, 2],
    ]);
    for (const name of ['sales', 'reports/a', 'reports/b']) writeFileSync(join(cwd, `${name}.xlsx`), sales);
    writeFileSync(
      join(cwd, 'people.xlsx'),
      await xlsx([
        ['姓名', '证件号码'],
        ['张三', '11010519491231002X'],
      ]),
    );

    const examples = examplesIn('cli.md').join('');
    const script = `sheetmill() { "$NODE" "$SHEETMILL" "$@"; }\n${examples.replaceAll('http://127.0.0.1:3000', system.url)}`;
    const env = { ...system.env, NODE: process.execPath, SHEETMILL, SHEETMILL_URL: system.url };
    const { code, stderr } = await launch(['sh', '-ec', script], { cwd, env }).ended;

    expect(code, stderr).toBe(0);
    expect(readdirSync(join(cwd, 'parts'))).toEqual(['a.split.zip', 'b.split.zip']);
    expect(readFileSync(join(cwd, 'persons.csv'), 'utf8')).toContain('张三');
  });
});
