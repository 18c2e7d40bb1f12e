import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { csv, encrypted, entriesOf, rowsOf, xlsx } from '../../../test/support/books/index.js';
import { QuestionError, readTable, SheetmillError, split } from './index.js';

const HEADER = ['Region', 'Rep', 'Amount'];
const ROWS = [
  ['North', 'Ann', 110],
  ['South', 'Bob', 220],
  ['North', 'Cy', 340],
];
const SALES = xlsx([HEADER, ...ROWS]);

async function recordsIn(table) {
  const records = [];
  for await (const record of table.rows()) records.push(record);
  return records;
}

let folder, scratch;
beforeEach(() => {
  [folder, scratch] = ['own', 'scratch'].map((name) => mkdtempSync(join(tmpdir(), `library-${name}-`)));
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, scratch);
});
afterEach(() => {
  vi.unstubAllEnvs();
  const left = readdirSync(scratch);
  for (const each of [folder, scratch]) rmSync(each, { recursive: true });
  expect(left).toEqual([]);
});

describe('split', () => {
  it('gives each part as a stream, and all as a zip', async () => {
    const steps = new Set();
    const result = await split(SALES, { column: 'Region', onProgress: ({ step }) => steps.add(step) });
    const zip = entriesOf(await buffer(result.zip()));
    for (const part of result.parts) {
      const bytes = await buffer(part.stream());
      expect(bytes.equals(zip[part.file])).toBe(true);
      expect(createHash('sha256').update(bytes).digest('hex')).toBe(part.sha256);
      expect(rowsOf(bytes)).toEqual([HEADER, ...ROWS.filter(([region]) => region === part.key[0])]);
    }
    expect([result.rows, result.parts.length, ...steps]).toEqual([3, 2, 'reading', 'splitting', 'packing']);
    await result.close();
  });

  it('saves the parts in their folders, but never over its source', async () => {
    const source = join(folder, 'North.xlsx');
    writeFileSync(source, SALES);
    await expect(split(source, { column: 'Region', outDir: folder })).rejects.toMatchObject({ code: 'invalid_option' });
    expect([readdirSync(folder), readFileSync(source).equals(SALES)]).toEqual([['North.xlsx'], true]);

    const { parts } = await split(source, { column: 'Rep', folder_template: '{Region}', outDir: folder });
    expect(parts[1].path).toBe(join(folder, 'South', 'Bob.xlsx'));
    expect(rowsOf(await buffer(parts[1].stream()))).toEqual([HEADER, ROWS[1]]);
    expect(readdirSync(join(folder, 'North')).sort()).toEqual(['Ann.xlsx', 'Cy.xlsx']);
  });

  it('puts its questions to a callback, or throws them', async () => {
    const locked = encrypted(SALES, 'sesame');
    const answers = { password: 'sesame', column: 'Region' };
    const { parts } = await split(locked, { onQuestion: ({ option }) => ({ [option]: answers[option] }) });
    expect(parts).toHaveLength(2);

    const error = await split(SALES, { language: 'zh' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(QuestionError);
    expect(error.question).toMatchObject({ option: 'column', prompt: expect.stringContaining('列') });
    await expect(split(locked, { onQuestion: () => ({ password: 'barley' }) })).rejects.toBeInstanceOf(QuestionError);
  });

  it('names a bad file or option, and stops when told to', async () => {
    await expect(split(Buffer.from('PK\x03\x04 and no more'))).rejects.toBeInstanceOf(SheetmillError);
    await expect(split(SALES, { colum: 'Region' })).rejects.toThrow(/colum/);
    await expect(split(join(folder, 'none.xlsx'))).rejects.toMatchObject({ code: 'ENOENT' });
    const stop = new AbortController();
    const onProgress = ({ step }) => step === 'splitting' && stop.abort();
    const stopped = split(SALES, { column: 'Region', signal: stop.signal, onProgress, outDir: folder });
    await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
    expect(readdirSync(folder)).toEqual([]);
  });

  it('keeps several at once apart', async () => {
    const rowsFor = (tag) => Array.from({ length: 3000 }, (_, at) => [`R${at % 3}`, `${tag} ${at}`, at + 0.5]);
    const tags = ['one', 'two', 'three'];
    const results = await Promise.all(tags.map((tag) => split(xlsx([HEADER, ...rowsFor(tag)]), { column: 'Region' })));
    for (const [at, { parts }] of results.entries())
      expect(rowsOf(await buffer(parts[2].stream())).slice(1)).toEqual(
        rowsFor(tags[at]).filter(([key]) => key === 'R2'),
      );
  });
});

describe('readTable', () => {
  it('gives the records alone, with their types', async () => {
    const on = (value, format) => ({ value, format });
    const rows = [
      ['Rep', 'Day', 'At', 'Paid', 'Amount'],
      ['Ann', on(46000, 'yyyy-mm-dd'), on(0.5, 'hh:mm'), true, 110],
      ['Bob', on(46001.25, 'yyyy-mm-dd hh:mm'), null, false, 220],
    ];
    const table = await readTable(xlsx([['Visits'], ...rows, ['Total', null, null, null, 330]]));
    expect(await recordsIn(table)).toEqual([
      { Rep: 'Ann', Day: '2025-12-09', At: '12:00:00', Paid: true, Amount: 110 },
      { Rep: 'Bob', Day: '2025-12-10T06:00:00', At: null, Paid: false, Amount: 220 },
    ]);
    expect(table.details).toMatchObject([{ code: 'import_rows_left_out' }]);
  });

  it('leaves nothing behind when a loop ends early, and notices a file that has changed', async () => {
    const path = join(folder, 'sales.csv');
    writeFileSync(path, csv([HEADER, ...ROWS]));
    const table = await readTable(path);
    for await (const row of table.rows()) if (row.Rep === 'Ann') break;
    writeFileSync(path, csv([['Sales'], HEADER, ...ROWS]));
    await expect(recordsIn(table)).rejects.toThrow(/changed/);
  });

  it('stops at a CSV row whose values may have moved, and asks about a missing header', async () => {
    const shifted = Buffer.from('Rep,Region,Amount\nAnn,North,1\nSmith, Bob,South,2\nCy,South,3\n');
    await expect(recordsIn(await readTable(shifted))).rejects.toThrow(/Row 3/);
    await expect(readTable(csv(ROWS))).rejects.toMatchObject({ question: { option: 'has_header' } });
    const [first] = await recordsIn(await readTable(csv(ROWS), { has_header: false }));
    expect(first).toEqual({ $A: 'North', $B: 'Ann', $C: '110' });
  });
});
