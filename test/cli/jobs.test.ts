import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { importOptions, splitOptions } from '#contract';
import { rowsOf, sheetNamesOf, workbook } from '../support/books/index.js';
import { creditCode } from '../import/people.js';
import { launchSheetmill, sheetmill } from '../support/command.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { freePort } from '../support/services.js';
import { startSystem } from '../support/system.js';
import { SALES } from '../support/used-system.js';
import { until } from '../support/wait.js';

const cwd = temporaryFolder('jobs');
const save = (name, content) => writeFileSync(join(cwd, name), content);
const partsIn = (zip) => unzipSync(readFileSync(join(cwd, zip)));
const namesIn = (zip) => Object.keys(partsIn(zip)).sort();
const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

let system;
const withKey = () => ({ SHEETMILL_URL: system.url, SHEETMILL_KEY: system.adminKey });

beforeAll(async () => {
  system = await startSystem({ env: { SHEETMILL_MAX_UPLOAD_MB: '1' } });
  save('销售 2024.csv', SALES);
  save('broken.xlsx', 'PK\x03\x04\0\0 and no more');
  save(
    'budget.xlsx',
    workbook([
      {
        name: 'Sales',
        rows: [
          ['Region', 'Amount'],
          ['North', 100],
          ['South', 200],
        ],
      },
      { name: 'A=B', rows: [['Rate', 2]] },
      { name: 'Summary', rows: [['All', { formula: 'SUM(Sales!B:B)', value: 300 }]] },
    ]),
  );
  const book = new ExcelJS.Workbook();
  book.addWorksheet('Sales').addRows([
    ['Region', 'Amount'],
    ['North', 1],
    ['South', 2],
    ['North', 3],
  ]);
  save('sales.xlsx', await book.xlsx.writeBuffer());
});
afterAll(async () => {
  await system.stop();
  removeFolder(cwd);
});

describe.each([
  ['with no server', () => ({})],
  ['on a server, as a guest', () => ({ SHEETMILL_URL: system.url })],
])('sheetmill split, %s', (_, env) => {
  const split = (...args) => sheetmill(['split', ...args], { cwd, env: env() });

  it('saves a zip under the file’s name', async () => {
    const { code, stdout } = await split('销售 2024.csv', '--by', 'region');
    expect([code, stdout]).toEqual([0, expect.stringMatching(/→ 销售 2024.split.zip\n$/)]);
    expect(strFromU8(partsIn('销售 2024.split.zip')['华南.csv'])).toMatch(/Region,Amount\r?\n华南,10\r?\n华南,30/);
    expect(existsSync(join(cwd, 'data'))).toBe(false);
  });

  it('takes a role for each sheet', async () => {
    const roles = ['--sheet-roles', 'A=B=keep', '--sheet-roles', 'Summary=recompute'];
    const { code, stderr } = await split('budget.xlsx', '--sheet', 'Sales', '--by', 'Region', ...roles);
    expect(code, stderr).toBe(0);
    const part = Buffer.from(partsIn('budget.split.zip')['North.xlsx']);
    expect([sheetNamesOf(part), rowsOf(part, 'Summary')]).toEqual([['Sales', 'A=B', 'Summary'], [['All', 100]]]);
  });

  it('takes options as flags, and reports in JSON', async () => {
    const flags = [
      '--by',
      'Region',
      '--by',
      'Amount',
      '--last-row',
      '3',
      '--name-template',
      '{index}',
      '--footer',
      'drop',
    ];
    const [outcome] = linesOf(await split('sales.xlsx', ...flags, '--out', 'new/parts.zip', '--json'));
    expect(outcome).toMatchObject({ status: 'success', result: { rows: 2, files: 2 }, out: 'new/parts.zip' });
    expect(namesIn('new/parts.zip')).toEqual(['1.xlsx', '2.xlsx']);
  });

  it('fails on a question in a pipe, in the language asked for', async () => {
    const failed = await split('sales.xlsx', '--lang', 'zh');
    expect(failed).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('选项 column') });
  });

  it('goes on past a bad file, and then fails', async () => {
    const run = await split('broken.xlsx', 'absent.xlsx', 'sales.xlsx', '--by', 'A', '--out-dir', 'some', '--json');
    expect(linesOf(run).map(({ error_code }) => error_code)).toEqual(['unreadable_file', 'unreadable_file', null]);
    expect([run.code, readdirSync(join(cwd, 'some'))]).toEqual([1, ['sales.split.zip']]);
  });

  it('puts questions to a terminal', async () => {
    const args = ['split', 'sales.xlsx', '--review', '--out', 'asked.zip'];
    const { child, prints, ended } = launchSheetmill(args, { cwd, env: env(), terminal: true });
    await prints('Amount');
    child.stdin.write('\n');
    await prints('(Y/n)');
    child.stdin.end('y\n');
    expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('South.xlsx (1)') });
    expect(namesIn('asked.zip')).toEqual(['North.xlsx', 'South.xlsx']);
  });
});

describe('a script with an API key', () => {
  const run = (args, env = {}) => sheetmill(args, { cwd, env: { ...withKey(), ...env } });
  const tasksNamed = (name) => system.sql('SELECT status FROM tasks WHERE file_name LIKE $1', [name]);

  it('splits 30 files, each once, through a restart of the API', async () => {
    mkdirSync(join(cwd, 'in'));
    const files = Array.from({ length: 30 }, (_, day) => `in/day-${day}.csv`);
    for (const [day, file] of files.entries()) save(file, `Shop,Amount\nA${day},1\nB${day},2\n`);
    const args = ['split', ...files, '--by', 'Shop', '--out-dir', 'out', '--json'];
    const { prints, ended } = launchSheetmill(args, { cwd, env: withKey() });
    await prints('day-5.split.zip');
    await system.kill('api');

    expect(await ended).toMatchObject({ code: 0, stderr: '' });
    for (const day of files.keys()) expect(namesIn(`out/day-${day}.split.zip`)).toEqual([`A${day}.csv`, `B${day}.csv`]);
    expect(await tasksNamed('day-%')).toHaveLength(30);
  });

  it('imports, lists the failed rows and saves them', async () => {
    save('people.csv', 'Who,证件号码\n张三,11010519491231002X\n李四,110105194912310021\n');
    const flags = ['--into', 'intermediary_persons', '--mapping', 'name=Who', '--failures', 'failed.xlsx'];
    expect(await run(['import', 'people.csv', ...flags])).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('Row 3: '),
    });
    expect(await system.sql('SELECT name FROM records_intermediary_persons')).toEqual([{ name: '张三' }]);
    const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(join(cwd, 'failed.xlsx'))).worksheets;
    expect(sheet.getRow(2).values).toContain('李四');
  });

  it('saves the records that its file lacks, and gives its task a priority', async () => {
    const header = '机构名称,统一社会信用代码';
    const [stays, leaves] = [`Stays,${creditCode(1)}`, `Leaves,${creditCode(2)}`];
    const into = ['--into', 'intermediary_entities', '--update-existing'];
    save('firms.csv', [header, stays, leaves].join('\n'));
    expect((await run(['import', 'firms.csv', ...into])).code).toBe(0);

    save('week.csv', [header, stays].join('\n'));
    const flags = ['--list-missing', 'gone.xlsx', '--priority', 'low', '--json'];
    const [outcome] = linesOf(await run(['import', 'week.csv', ...into, ...flags]));
    expect(outcome).toMatchObject({ exit_code: 0, result: { missing: 1, deleted: 0 } });
    const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(join(cwd, 'gone.xlsx'))).worksheets;
    expect(sheet.getColumn(1).values.slice(2)).toEqual(['Leaves']);
    const stored = await system.sql(`SELECT options ->> 'priority' AS priority FROM tasks WHERE id = $1`, [
      outcome.task_id,
    ]);
    expect(stored).toEqual([{ priority: 'low' }]);
  });

  it('cancels its task when it is interrupted', async () => {
    save('interrupted.csv', SALES);
    const { child, prints, ended } = launchSheetmill(['split', 'interrupted.csv'], {
      cwd,
      env: withKey(),
      terminal: true,
    });
    await prints('Amount');
    child.stdin.end('\x03');
    expect((await ended).code).toBe(130);
    await until('it is cancelled', async () => (await tasksNamed('interrupted.csv'))[0].status === 'cancelled');
  });

  it('is told of a file that is too large, a wrong key and a wrong address', async () => {
    save('large.csv', SALES.repeat(500_000));
    const [large] = linesOf(await run(['split', 'large.csv', '--by', 'A', '--json']));
    expect(large).toMatchObject({ error_code: 'file_too_large', exit_code: 5 });

    const args = ['split', 'sales.xlsx', '--by', 'A'];
    expect(await run(args, { SHEETMILL_KEY: 'wrong' })).toMatchObject({
      code: 5,
      stderr: expect.stringContaining('SHEETMILL_KEY'),
    });
    const nowhere = `http://127.0.0.1:${await freePort()}`;
    expect(await run([...args, '--url', nowhere])).toMatchObject({ code: 6, stderr: expect.stringContaining(nowhere) });
  });
});

it('draws a bar from the stream, and trusts only a terminal status', async ({ onTestFinished }) => {
  const task = { task_id: 'a', status: 'running', phase: 'Writing \x1b[31m', done: 0, total: 0, poll_after_ms: 1 };
  const replies = {
    '/api/v1/me': '{}',
    '/api/v1/imports': JSON.stringify({ ...task, version: 1 }),
    '/api/v1/tasks/a/events': `data: ${JSON.stringify({ ...task, version: 2, done: 8, total: 8 })}\n\n`,
    '/api/v1/tasks/a': JSON.stringify({ ...task, version: 3, status: 'error', message: 'It failed after all.' }),
  };
  const mock = createServer((request, response) =>
    request.resume().on('end', () => response.setHeader('content-type', 'application/json').end(replies[request.url])),
  ).listen(await freePort(), '127.0.0.1');
  onTestFinished(() => mock.close());
  await once(mock, 'listening');

  const args = ['import', 'sales.xlsx', '--into', 'any', '--url', `http://127.0.0.1:${mock.address().port}`];
  const { code, stderr } = await launchSheetmill(args, { cwd, terminal: true }).ended;
  expect(stderr).toContain(`${'█'.repeat(24)} 100%  Writing  [31m`);
  expect([code, stderr]).toEqual([1, expect.stringContaining('It failed after all.')]);
});

describe('usage', () => {
  it.each([
    ['split', splitOptions.omit({ made_for: true })], // which only --recipe sets
    ['import', importOptions],
  ])('gives %s a flag for every option', async (command, { shape }) => {
    const { stdout } = await sheetmill([command, '--help']);
    for (const option of Object.keys(shape))
      expect(stdout).toMatch(new RegExp(`--(no-)?${option.replaceAll('_', '-')} `));
  });

  it.each([
    ['splti', 'Did you mean split?'],
    ['import sales.xlsx', '--into is required'],
    ['import sales.xlsx --into any --list-missing sales.xlsx', 'another name for --list-missing'],
    ['import sales.xlsx --into any --priority urgent', '--priority'],
    ['split sales.xlsx --header-row first', 'whole number'],
    ['split sales.xlsx --out sales.xlsx', 'would overwrite'],
    ['split a/sales.xlsx b/Sales.csv', 'would overwrite'],
    ['split a.xlsx b.xlsx --out one.zip', '--out-dir'],
    ['split sales.xlsx --url localhost:3000', 'must be an address'],
  ])('refuses: sheetmill %s', async (line, sentence) => {
    expect(await sheetmill(line.split(' '), { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(sentence),
    });
  });
});
