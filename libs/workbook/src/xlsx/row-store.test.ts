import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JobError } from '#contract';
import { IndexedRows } from './indexed-rows.js';
import { CellType, rowScannerFor } from './row-scanner.js';
import { RowStore } from './row-store.js';
import { indexRun } from './run-jobs.js';

function valuesOf(row) {
  const valueAt = (at) => {
    if (row.type[at] === CellType.Blank) return undefined;
    if (row.type[at] === CellType.SharedString) return row.stringIndex[at];
    return row.type[at] === CellType.Number ? row.number(at) : row.storedText(at);
  };
  const cells = Array.from({ length: row.cellCount }, (_, at) => [
    row.column[at],
    row.type[at],
    row.style[at],
    valueAt(at),
  ]);
  return { row: row.row, attributes: row.attributes(), third: row.find(3), cells };
}

function stored(rows: string[], room = Infinity) {
  const [store, scanner, indexed] = [new RowStore('sheet', room), rowScannerFor('sheet'), new IndexedRows('sheet')];
  const [run, scanned, byIndex] = [Buffer.from(rows.join('')), [], []];
  for (scanner.load(run); scanner.next();) scanned.push(valuesOf(scanner));
  for (indexed.load(run, indexRun([run])); indexed.next(); store.add(indexed)) byIndex.push(valuesOf(indexed));
  const kept = [];
  for (const run of store.runs()) while (run.next()) kept.push(valuesOf(run));
  return { store, scanned, byIndex, kept };
}

/** Each cell is what follows its reference. */
const rowXml = (row, cells, attributes = '') =>
  `<row r="${row}"${attributes}>${cells.map((cell, at) => cell && `<c r="${'ABCDEFGH'[at]}${row}"${cell}`).join('')}</row>`;
const rowsOf = (count, cellsOf) => Array.from({ length: count }, (_, at) => rowXml(at + 1, cellsOf(at + 1)));
const always = () => true;

describe('an index and a store of rows', () => {
  it('give back what the scanner saw', () => {
    const number = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((cents) => cents / 100),
      fc.stringMatching(/^-?\d{1,11}(\.\d{0,3})?$/),
      fc.constantFrom(
        '-0',
        '-0.00',
        '.5',
        '1E2',
        '554.72000000000003',
        2 ** 30 / 100,
        -(2 ** 30) / 100,
        2 ** 32 / 100,
        0.001,
      ),
    );
    const content = fc.oneof(
      number.map((value) => `><v>${value}</v></c>`),
      fc.nat().map((index) => ` t="s"><v>${index}</v></c>`),
      fc.constantFrom(
        '/>',
        '><f>A1</f></c>',
        " t='n'><v>3</v></c>",
        ' t="b"><v>0</v></c>',
        ' t="b"><v>true</v></c>',
        ' t="e"><v>#N/A</v></c>',
        ' t="str"><f>A1</f><v>7</v></c>',
        ' t="inlineStr"><is><t>华东 &amp; Co</t></is></c>',
      ),
    );
    const cell = fc.oneof(
      fc.constant(''),
      fc.tuple(fc.constantFrom('', ' s="1"', ' s="2"'), content).map((pieces) => pieces.join('')),
    );
    const attributes = fc.constantFrom(
      '',
      ' spans="1:8"',
      ' hidden="1"',
      ' ht="20"',
      ' ht="20" hidden="1"',
      ' ht="21"',
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.array(cell, { maxLength: 8 }), attributes), { maxLength: 30 }), (rows) => {
        const { store, scanned, byIndex, kept } = stored(
          rows.map(([cells, own], at) => rowXml(2 * at + 1, cells, own)),
        );
        expect(store.holds(Infinity, always)).toBe(true);
        expect(byIndex).toEqual(scanned);
        expect(kept).toEqual(scanned);
      }),
      { seed: 3, numRuns: 400 },
    );
  });

  it('hold more rows than one page', () => {
    const { scanned, kept } = stored(rowsOf(70_000, (row) => [`><v>${row}</v></c>`, `><v>${row / 7}</v></c>`]));
    expect(JSON.stringify(kept)).toBe(JSON.stringify(scanned));
  });

  it('say which columns they lack', () => {
    const { store } = stored(
      rowsOf(20_000, (row) => [
        `><v>${row === 9 ? 'n/a' : 1}</v></c>`,
        ` t="str"><v>Order ${row}</v></c>`,
        '><v>1</v></c>',
      ]),
    );
    const holds = (lastRow, wanted) => store.holds(lastRow, (column) => column === wanted);
    expect([holds(8, 1), holds(9, 1), holds(100, 2), holds(20_000, 2), holds(20_000, 3)]).toEqual([
      true,
      false,
      true,
      false,
      true,
    ]);
  });

  it('keep nothing of a sheet that outgrows the room, or whose rows all differ', () => {
    const large = stored(
      rowsOf(1000, () => ['><v>1</v></c>']),
      10_000,
    );
    const varied = stored(rowsOf(40_000, (row) => [` s="${row}"/>`]));
    for (const { store, kept } of [large, varied]) expect([store.holds(1, () => false), kept]).toEqual([false, []]);
  });

  it.each([
    ['rows out of order', [rowXml(2, ['><v>1</v></c>']), rowXml(1, ['><v>1</v></c>'])]],
    ['a row that is cut off', [rowXml(1, ['><v>1</v></c>']), '<row r="2"><c r="A2"><v>1']],
    ['a cell that is too long', rowsOf(2, (row) => [` t="str"><v>${'x'.repeat(20_000 * row)}</v></c>`])],
  ])('refuse %s, also after a row that is stored alike', (_, rows) => {
    const [run, indexed] = [Buffer.from(rows.join('')), new IndexedRows('sheet')];
    indexed.load(run, indexRun([run]));
    expect(indexed.next()).toBe(true);
    expect(() => indexed.next()).toThrow(JobError);
  });
});
