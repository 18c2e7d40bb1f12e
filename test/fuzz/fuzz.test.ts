import fc from 'fast-check';
import { expect, it } from 'vitest';
import { JobError, QuestionRaised } from '#contract';
import { splitJob } from '#split';
import { rowScannerFor, tokenize } from '#workbook';
import { shiftFormula } from '../../libs/workbook/src/formula/rewrite.js';
import { valuesOf } from '../../libs/workbook/src/testing/converted.js';
import { csv, entriesOf, patched, SHEET_PATH, withUpload, workbook } from '../support/books/index.js';
import { REPORT_HTML, REPORT_ODS, REPORT_XLS_STREAM, REPORT_XLSB, REPORT_XML } from '../support/books/foreign.js';
import { compoundFile } from '../support/books/records.js';
import { byteEdits, edits, withBytesEdited, mutated, soup } from './mutate.js';

// Any input gives a result, a question or a named error. FUZZ_SEED tries other inputs, and FUZZ_SECONDS more of them.
const SECONDS = Number(process.env.FUZZ_SECONDS ?? (process.env.CI === 'true' ? 60 : 5));
const TARGETS = 8;
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const ROWS = [
  ['Sales & returns'],
  ['Name', 'Region', 'Day', 'Amount', 'Double'],
  ...['North', 'South', 'North', '华东'].map((region, at) => [
    `Name "${at}"`,
    region,
    new Date(Date.UTC(2024, 0, at + 1)),
    { value: at + 0.5, format: '#,##0.00' },
    { formula: `D${at + 3}*2+Rates!$A$1`, value: 2 * at + 1 },
  ]),
  ['Total', null, null, { formula: 'SUM(D3:D6)', value: 8 }, 16],
];
const BOOK = workbook([
  { name: 'Sales', rows: ROWS, merges: ['A1:E1', 'A3:A4'] },
  { name: 'Rates', rows: [[0]] },
]);
const PARTS = entriesOf(BOOK);
const FORMULAS = [
  `IF('My ''Sheet'!$A$1:B2>=1e3,"a""b",{1,2;3,4})%`,
  'SUM(Deals[[#This Row],[A]:[B]],[1]Q1:Q2!C:C,#N/A,A1#)',
];

function expectNamed(error) {
  if (error instanceof QuestionRaised) return;
  if (!(error instanceof JobError) || error.code === 'internal_error') throw error;
}

const splitOptions = fc.constantFrom(
  { column: '$B' },
  { column: '$B', output: 'sheets' as const },
  { rows_per_file: 2, other_sheets: 'keep' as const },
);

/** Goes on in seeded rounds until its share of the time is up. A failure names its round's seed. */
async function fuzz(inputs, check) {
  const end = Date.now() + (SECONDS * 1_000) / TARGETS;
  let seed = SEED;
  do
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => void (await check(input))),
      { seed: seed++, numRuns: 20, endOnFailure: true },
    );
  while (Date.now() < end);
}

const fuzzSplit = (files, upload = {}) =>
  fuzz(fc.tuple(files, splitOptions), ([file, options]) =>
    withUpload(file, 'input', (context) => splitJob.run({ surroundings: 'drop', ...options }, context), upload).catch(
      expectNamed,
    ),
  );

it('the row scanner shows only cells that lie within their row', async () => {
  const rows = /<row.*<\/row>/.exec(PARTS[SHEET_PATH].toString())![0];
  const scan = (xml) => {
    const scanner = rowScannerFor('sheet');
    scanner.load(Buffer.from(xml));
    try {
      while (scanner.next()) {
        const offsets = [scanner.rowStart, scanner.rowRefEnd, scanner.rowTagEnd];
        for (let cell = 0; cell < scanner.cellCount; cell++) {
          const { cellStart, refDigits, refEnd, tagEnd, formulaStart, formulaEnd, valueStart, valueEnd, cellEnd } =
            scanner;
          offsets.push(
            ...[cellStart, refDigits, refEnd, tagEnd, formulaStart, formulaEnd, valueStart, valueEnd, cellEnd].map(
              (of) => of[cell],
            ),
          );
          scanner.storedText(cell);
          scanner.formulaText(cell);
        }
        offsets.push(scanner.rowEnd, scanner.bytes.length);
        expect(offsets).toEqual(offsets.toSorted((one, other) => one - other));
      }
    } catch (error) {
      expectNamed(error);
    }
  };
  await fuzz(
    fc.oneof(
      soup,
      edits.map((changes) => mutated(rows, changes)),
    ),
    scan,
  );
});

it('the formula tokenizer loses nothing', async () => {
  const damaged = fc.tuple(fc.constantFrom(...FORMULAS), edits).map(([formula, changes]) => mutated(formula, changes));
  await fuzz(fc.oneof(soup, damaged), (formula) => {
    expect(
      tokenize(formula)
        .map(({ text }) => text)
        .join(''),
    ).toBe(formula);
    expect(shiftFormula(formula, 1, 1)).toBeTypeOf('string');
  });
});

it('a split survives damaged parts', async () => {
  const part = fc.oneof(fc.constant(SHEET_PATH), fc.constantFrom(...Object.keys(PARTS)));
  await fuzzSplit(
    fc.tuple(part, edits).map(([name, changes]) => patched(BOOK, { [name]: (xml) => mutated(xml, changes) })),
    { isDamaged: true },
  );
});

it('a split survives a damaged zip', async () => {
  const damage = fc.array(fc.tuple(fc.noBias(fc.nat(BOOK.length - 1)), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fuzzSplit(
    damage.map((bytes) => bytes.reduce((copy, [at, byte]) => copy.fill(byte, at, at + 1), Buffer.from(BOOK))),
  );
});

it('a split survives a damaged CSV or web page', async () => {
  const rows = [
    ['Sales'],
    ['Name', 'Region', 'Amount'],
    ['Ann, "A"', 'North', '1.5'],
    ['Bob', '华东', '2'],
    ['Total', '', '3.5'],
  ];
  const page = `<table>${rows.map((row) => `<tr><td rowspan="1">${row.join('<td>')}`).join('')}</table>`;
  await fuzzSplit(
    fc.tuple(fc.constantFrom(csv(rows).toString(), page), edits).map(([text, changes]) => mutated(text, changes)),
  );
});

const XLS = compoundFile({ Workbook: REPORT_XLS_STREAM });

/** The zip with one of its entries changed. */
const withOneEntry = (zip, changes, change) =>
  fc
    .tuple(fc.constantFrom(...Object.entries(entriesOf(zip))), changes)
    .map(([[name, content], picked]) => patched(zip, { [name]: change(content, picked) }));

it('a split survives a damaged xls or xlsb', async () => {
  await fuzzSplit(
    fc.oneof(
      byteEdits.map((changes) => withBytesEdited(XLS, changes)),
      byteEdits.map((changes) => compoundFile({ Workbook: withBytesEdited(REPORT_XLS_STREAM, changes) })),
      withOneEntry(REPORT_XLSB, byteEdits, withBytesEdited),
    ),
  );
});

it('a split survives a damaged ods, Excel 2003 XML or styled web page', async () => {
  await fuzzSplit(
    fc.oneof(
      withOneEntry(REPORT_ODS, edits, (content, changes) => mutated(String(content), changes)),
      fc.tuple(fc.constantFrom(REPORT_XML, REPORT_HTML), edits).map(([text, changes]) => mutated(text, changes)),
    ),
  );
});

it('a converted file that is cut off never passes for a shorter one', async () => {
  const whole = await valuesOf(XLS);
  const cut = (content, share) => content.slice(0, Math.floor(content.length * share));
  // Without its first bytes a file is some other kind of text.
  const shares = fc.noBias(fc.double({ min: 0.15, max: 1, noNaN: true }));
  const files = fc.oneof(
    fc.tuple(fc.constantFrom(XLS, REPORT_XLS_STREAM, REPORT_XML), shares).map(([file, share]) => cut(file, share)),
    ...[REPORT_XLSB, REPORT_ODS].map((zip) => withOneEntry(zip, shares, cut)),
  );
  await fuzz(files, (file) => valuesOf(file).then((values) => expect(values).toEqual(whole), expectNamed));
});
