import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import officeCrypto from 'officecrypto-tool';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { edited, f, filled } from '../../libs/collect/src/testing/round.js';
import { csv, encrypted, entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { launch, sheetmill } from '../support/command.js';
import { removeFolder, SHEETMILL, temporaryFolder } from '../support/project.js';
import { prepareSystem, startSystem } from '../support/system.js';
import { formOf, User } from '../support/user.js';
import { until } from '../support/wait.js';

const DAY_MS = 86_400_000;
const LINES = [
  ['Team', 'Item', 'Actual', 'Request'],
  ['red', 'pens', 10],
  ['blue', 'desks', 20],
  ['red', 'ink', 30],
  ['green', 'lamps', 40],
  ['Total', null, f('SUM(C2:C5)', 100), f('SUM(D2:D5)', 0)],
];

let system;
beforeAll(async () => (system = await startSystem()));
afterAll(() => system?.stop());

const dayIn = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
const daysTo = (moment) => Math.round((Date.parse(moment) - Date.now()) / DAY_MS);
const requestsIn = (book) =>
  rowsOf(book)
    .slice(1)
    .map((row) => row[3] ?? null);

async function ask(options = {}, source = xlsx(LINES), owner?) {
  const user = owner ?? (await User.at(system.url));
  const split = await user.run(
    '/splits',
    source,
    { column: 'Team', fill_in: 'Request', ...options },
    { name: 'budget.xlsx' },
  );
  const path = `/tasks/${split.task_id}`;
  const { items } = await user.post(`${path}/links`);
  return {
    ...{ user, split, path },
    parts: entriesOf(await user.download(split)),
    links: Object.fromEntries(items.map(({ key, token }) => [key[0], new User(system.url, token)])),
    handIn: (content, name = 'back.xlsx') => user.run(`${path}/returns`, content, {}, { name }),
    merge: async (given = {}) => user.wait(await user.post(`${path}/merge`, given)),
    board: async () => (await user.items(`${path}/recipients`)).map(({ return_status }) => return_status),
  };
}

it('takes returns from the owner and from a link, shows who is missing, and merges after a review', async () => {
  const { user, path, parts, links, handIn, merge, board } = await ask();
  expect((await handIn(await filled(parts['red.xlsx'], { D2: 1, D3: 2 }))).status).toBe('success');
  const later = await handIn(await filled(parts['red.xlsx'], { D2: 11, D3: 33 }), 'final.xlsx');
  expect((await handIn(xlsx(LINES), 'other.xlsx')).message).toContain('other.xlsx has no hidden column');

  await user.wait(await links.blue.submit('/link/return', await filled(parts['blue.xlsx'], { C2: 5, D2: 22 })));
  const { latest } = await links.blue.get('/link/return?lang=zh');
  expect(latest).toMatchObject({
    status: 'problems',
    findings: [{ row: 2, column: 'C', title: 'Actual', problem: true }],
  });
  expect(latest.findings[0].message).toContain('从“20”到“5”的改动未被采用');
  expect((await links.green.get('/link/return')).latest).toBeNull();
  expect(await board()).toEqual(['returned', 'problems', 'missing']);
  expect(await user.get(`${path}/round`)).toMatchObject({
    parts: 3,
    returned: 2,
    problems: 1,
    missing: [3],
    remindable: [],
    late: false,
  });
  const address = (email) => user.json('PATCH', `${path}/recipients/3?lang=zh`, { json: { email } });
  await expect(address('green@')).rejects.toThrow('请填写一个邮箱地址');
  await address('green@example.test');
  expect((await user.get(`${path}/round`)).remindable).toEqual([3]);
  expect(await user.items(`${path}/returns`)).toHaveLength(4);

  const review = await merge();
  expect(review.action.merge).toMatchObject({ missing: ['green'], cells: 3, problems: [{ who: 'blue', count: 1 }] });
  await handIn(await filled(parts['green.xlsx'], { D2: 44 }));
  const first = await user.wait(await user.act(review, 'answer', { confirm: true }));
  expect(requestsIn(await user.download(first))).toEqual([11, 22, 33, null, 66]);
  expect(first.details.map(({ code }) => code)).toContain('merge_returns_unchecked');

  const changes = await user.items(`/tasks/${first.task_id}/changes`);
  expect(changes[0]).toEqual({
    who: 'red',
    when: later.created_at,
    part: 1,
    sheet: 'Data',
    cell: 'D2',
    old: '',
    new: '11',
  });
  const log = rowsOf(await user.download({ download_url: `/tasks/${first.task_id}/changes.xlsx` }));
  expect(log.map((row) => [row[0], row[3], row[5]]).slice(1)).toEqual(
    changes.map((each) => [each.who, each.cell, each.new]),
  );

  await user.json('DELETE', `/tasks/${later.task_id}/files`);
  expect(requestsIn(await user.download(await merge({ confirm: true })))).toEqual([1, 22, 2, 44, 69]);
});

it('appends just the added rows that the owner picks', async () => {
  const { user, parts, handIn, merge } = await ask();
  await handIn(
    await edited(parts['red.xlsx'], (sheet) =>
      sheet.insertRows(3, [
        [null, 'glue', 1, 5],
        [null, 'toys', 2, 500],
      ]),
    ),
  );
  const review = await merge();
  const append_rows = [review.action.merge.added[0].id];
  const book = await user.download(await user.wait(await user.act(review, 'answer', { confirm: true, append_rows })));
  expect(rowsOf(book).slice(5)).toEqual([
    ['red', 'glue', 1, 5],
    ['Total', null, 101, 5],
  ]);
});

it('adds the answers to a typed total', async () => {
  const { user, parts, handIn, merge } = await ask({}, xlsx(LINES.with(5, ['Total', null, 100, 0])));
  await handIn(await filled(parts['red.xlsx'], { D2: 1, D3: 2 }));
  expect(requestsIn(await user.download(await merge({ confirm: true })))).toEqual([1, null, 2, null, 3]);
});

it('keeps a round past its due date, extends and closes it, and deletes its returns with it', async () => {
  const { user, split, path, parts, links, handIn, merge, board } = await ask({ due_date: dayIn(-2) });
  const returned = await handIn(parts['red.xlsx']);
  expect([daysTo(split.expires_at), returned.expires_at]).toEqual([30, split.expires_at]);
  expect(await board()).toEqual(['returned', 'late', 'late']);

  const change = (json) => user.json('PATCH', `${path}/round`, { json });
  const { kept_until } = await change({ due_date: dayIn(20) });
  expect(daysTo(kept_until)).toBeGreaterThanOrEqual(50);
  expect([(await user.read(returned)).expires_at, (await links.red.get('/link')).expires_at]).toEqual([
    kept_until,
    kept_until,
  ]);
  expect(await board()).toEqual(['returned', 'missing', 'missing']);
  await expect(change({ due_date: dayIn(400) })).rejects.toThrow('366 days');

  expect(daysTo((await change({ closed: true })).kept_until)).toBe(7);
  await expect(links.blue.submit('/link/return', parts['blue.xlsx'])).rejects.toThrow('closed this round');
  await expect(handIn(parts['blue.xlsx'])).rejects.toThrow('closed this round');
  const merged = await merge({ confirm: true });

  await user.json('DELETE', `${path}/files`);
  expect([(await user.read(returned)).expired, (await user.read(merged)).expired]).toEqual([true, true]);
  expect((await user.refusal('GET', `/tasks/${returned.task_id}/returned-file`)).code).toBe('expired');
});

it('collects nothing for a split without columns to fill in', async () => {
  const { split, parts, links, handIn, merge, board } = await ask({ fill_in: undefined });
  expect([daysTo(split.expires_at), await board(), (await links.red.get('/link')).fill_in]).toEqual([
    7,
    [null, null, null],
    false,
  ]);
  for (const refused of [
    () => handIn(parts['red.xlsx']),
    merge,
    () => links.red.submit('/link/return', parts['red.xlsx']),
  ])
    await expect(refused()).rejects.toThrow('collects nothing');
});

it('bounds what a link may upload, and holds it to its own part', async () => {
  const { user, parts, links, board } = await ask();
  const send = (content, options) =>
    links.blue.request('POST', '/link/return', { body: formOf(content, 'b.xlsx', options) });
  expect((await send(Buffer.alloc(20.5 * 2 ** 20))).status).toBe(413);
  expect((await send(parts['red.xlsx'], { part: 1 })).status).toBe(400);

  const replies = await Promise.all(Array.from({ length: 23 }, () => send(parts['red.xlsx'])));
  const accepted = await Promise.all(replies.filter(({ status }) => status === 202).map((reply) => reply.json()));
  expect(accepted).toHaveLength(20);
  for (const task of accepted)
    expect((await user.wait(task)).message).toBe(
      'b.xlsx is not the file that was sent to you. Fill in blue.xlsx and hand that in.',
    );
  expect(await board()).toEqual(['missing', 'problems', 'missing']);
  expect((await links.blue.get('/link/return')).uploads_left).toBe(0);
});

it('quotes to a link nothing of a file that the owner dropped', async () => {
  const { parts, links, handIn } = await ask();
  await handIn(await edited(parts['red.xlsx'], (sheet) => sheet.insertRow(3, ['blue', 'desks', 20])), 'with blue.xlsx');
  const { latest } = await links.red.get('/link/return');
  expect(latest).toMatchObject({ file_name: 'red.xlsx', findings: [{ row: 3, code: 'row_added' }] });
  expect(JSON.stringify(latest)).not.toMatch(/blue|desks/);
});

describe('a protected workbook with protected parts, and its backup', () => {
  const opened = (book, password) => officeCrypto.decrypt(book, { password });
  const withPins = LINES.slice(0, 5).map((row, at) => [...row, ...(at === 0 ? ['PIN'] : [null, `pin-${row[0]}`])]);

  it('takes a protected return under any name, and merges into a workbook with the same password', async () => {
    const admin = await User.at(system.url, system.adminKey);
    const round = await ask({ password: 'master', password_column: 'PIN' }, encrypted(xlsx(withPins), 'master'), admin);
    const back = async (team, cells) =>
      encrypted(await filled(await opened(round.parts[`${team}.xlsx`], `pin-${team}`), cells), `pin-${team}`);
    expect((await round.handIn(await back('blue', { D2: 22 }), 'x.xlsx')).status).toBe('success');

    await admin.wait(await round.links.red.submit('/link/return', await back('red', { B2: 'quills' })));
    const { findings } = (await round.links.red.get('/link/return')).latest;
    expect(findings).toMatchObject([{ row: 2, column: 'B', message: expect.not.stringMatching(/pens|quills/) }]);

    const asking = await round.merge({ confirm: true });
    expect(asking.action.option).toBe('password');
    const merged = await admin.wait(await admin.act(asking, 'answer', { password: 'master' }));
    expect(requestsIn(await opened(await admin.download(merged), 'master'))).toEqual([null, 22, null, null]);

    const folder = temporaryFolder('collect');
    const restored = await prepareSystem();
    onTestFinished(() => restored.stop().then(() => removeFolder(folder)));
    const backup = join(folder, 'backup.zip');
    for (const [command, { env }] of [
      ['backup', system],
      ['restore', restored],
    ]) {
      const { code, stderr } = await launch([process.execPath, SHEETMILL, command, backup], { env }).ended;
      expect(code, stderr).toBe(0);
    }
    await restored.start();
    const [again, link] = [admin.through(restored.url), round.links.green.through(restored.url)];
    const green = await back('green', { D2: 44 });
    await again.wait(await link.submit('/link/return', green));
    expect((await link.get('/link/return')).latest).toMatchObject({ status: 'refused', needs_password: true });
    await again.wait(await link.submit('/link/return', green, { password: 'pin-green' }));
    const second = await again.wait(await again.post(`${round.path}/merge`, { confirm: true, password: 'master' }));
    expect(requestsIn(await opened(await again.download(second), 'master'))).toEqual([null, 22, null, 44]);

    await admin.json('DELETE', `${round.path}/files`);
    await until('its password has gone', () => readdirSync(join(system.dataFolder, 'files', 'passwords')).length === 0);
  });
});

it('combines several uploads, gives a receipt, and splits or imports the result', async () => {
  const admin = await User.at(system.url, system.adminKey);
  await admin.json('PUT', '/admin/datasets/orders', {
    json: { fields: [{ name: 'Order' }, { name: 'City' }], primaryKey: 'Order' },
  });
  const body = formOf(
    xlsx([
      ['Order', 'City'],
      ['007', 'Leeds'],
      ['008', 'York'],
    ]),
    '一月.xlsx',
  );
  body.append(
    'file',
    new Blob([
      csv([
        ['City', 'Order'],
        ['York', '009'],
      ]),
    ]),
    '二月.csv',
  );
  const combined = await admin.wait(await admin.json('POST', '/combines', { body }));
  const receipt = await admin.items(`/tasks/${combined.task_id}/sources`);
  expect(receipt.map(({ file, rows }) => [file, rows])).toEqual([
    ['一月.xlsx', 2],
    ['二月.csv', 1],
  ]);

  const split = await admin.wait(await admin.act(combined, 'split', { column: 'City' }));
  const imported = await admin.wait(await admin.act(combined, 'import', { dataset: 'orders' }));
  await admin.json('DELETE', `/tasks/${combined.task_id}/files`);
  expect(rowsOf(entriesOf(await admin.download(split))['York.xlsx']).slice(1)).toEqual([
    ['008', 'York', '一月.xlsx'],
    ['009', 'York', '二月.csv'],
  ]);
  expect(imported.result.inserted).toBe(3);
  expect((await admin.items('/tasks', { kind: 'combine' })).map(({ task_id }) => task_id)).toEqual([combined.task_id]);
});

describe('the command', () => {
  const cwd = temporaryFolder('combine');
  beforeAll(() => {
    writeFileSync(
      join(cwd, 'a.xlsx'),
      xlsx([
        ['Region', 'Amount'],
        ['North', 1],
        ['South', 2],
      ]),
    );
    writeFileSync(join(cwd, 'b.csv'), 'Amount,Region\n7,East\n8,West\n');
  });
  afterAll(() => removeFolder(cwd));

  it.each([
    ['with no server', () => ({})],
    ['on a server', () => ({ SHEETMILL_URL: system.url })],
  ])('combines %s', async (where, env) => {
    const { stdout } = await sheetmill(['combine', 'a.xlsx', 'b.csv', '--out', `${where}.xlsx`, '--json'], {
      cwd,
      env: env(),
    });
    expect(JSON.parse(stdout)).toMatchObject({ exit_code: 0, result: { rows: 4, files: 2, columns: 2 } });
    expect(rowsOf(readFileSync(join(cwd, `${where}.xlsx`))).at(-1)).toEqual(['West', 8, 'b.csv']);
  });

  it('makes no parts to fill in without a server to take them back', async () => {
    const { code, stderr } = await sheetmill(['split', 'a.xlsx', '--by', 'Region', '--fill-in', 'Amount'], { cwd });
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining('Only a server takes filled-in files back')]);
  });
});
