import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { ZipArchive } from 'archiver';
import { describe, expect, it } from 'vitest';
import { charts, comments, conditionalFormats, DraftFile, names, report, table } from '../../split/report/index.js';
import { patched, SHEET_PATH, STRINGS_PATH, withUpload, zipOf } from '../books/index.js';
import { faultsOf } from './index.js';

const SOUND = report([table, comments, charts, names, conditionalFormats, (draft) => draft.addSheet('C3栋', [[1]])]);
const [BOOK, TABLE, TYPES] = ['xl/workbook.xml', 'xl/tables/table1.xml', '[Content_Types].xml'];
const CHART = /xl\/charts\/chart\d+\.xml/.exec(SOUND.toString('latin1'))![0];

const changed = (path, from, to) => patched(SOUND, { [path]: (xml) => xml.replace(from, () => to) });
const afterRows = (xml) => changed(SHEET_PATH, '</sheetData>', `</sheetData>${xml}`);
const withCell = (xml) => changed(SHEET_PATH, '</sheetData>', `<row r="20">${xml}</row></sheetData>`);
const withFormula = (formula) => withCell(`<c r="A20"><f>${formula}</f></c>`);
const withName = (xml) => changed(BOOK, '</definedNames>', `${xml}</definedNames>`);
const renamed = (name) => changed(BOOK, 'C3栋', name);
const rules = (...xml) => afterRows(`<dataValidations>${xml.join('')}</dataValidations>`);
const typedList = (length) =>
  rules(`<dataValidation type="list" sqref="A1"><formula1>"${'x'.repeat(length)}"</formula1></dataValidation>`);

it('finds nothing in a sound workbook, up to each limit', () => {
  const formulas = ["'C3栋'!A1+Sales!A1:Sales!B2", '"R2D2!"&amp;#DIV/0!&amp;Deals[Hi there!]', '1'.repeat(8192)];
  expect([SOUND, typedList(255), ...formulas.map(withFormula)].flatMap(faultsOf)).toEqual([]);
});

it.each([
  ['not well-formed', changed(STRINGS_PATH, 'North', 'No\x01rth')],
  ['not well-formed', changed(CHART, '<c:v>', '<c:v>&#11;')],
  ['links to the missing', patched(SOUND, { [CHART]: null })],
  ['has no link rId99', afterRows('<picture r:id="rId99"/>')],
  ['two links are', changed('xl/_rels/workbook.xml.rels', 'rId3', 'rId2')],
  ['has no content type', patched(SOUND, { 'xl/media/new.png': 'x' })],
  ['has two content types', changed(TYPES, '</Types>', `<Override PartName="/${BOOK}"/></Types>`)],
  ['prefix x14ac is not declared', changed(SHEET_PATH, '<worksheet', '<worksheet xmlns:mc="m" mc:Ignorable="x14ac"')],
  [
    'calcChain is stale at A3',
    report([
      table,
      ({ book }) => {
        const chain = '<calcChain><c r="E3" i="1"/><c r="A3"/></calcChain>';
        book.link('calcChain', new DraftFile('xl/calcChain.xml', 'application/xml', chain));
      },
    ]),
  ],
  ...['History', "'a", "a'", 'a/b', 'x'.repeat(32)].map((name) => [`no sheet may be called ${name}`, renamed(name)]),
  ['two sheets are called', renamed('SALES')],
  ['no sheet is visible', changed(BOOK, /<sheet /g, '<sheet state="hidden" ')],
  ...['C3栋', 'R2D2', 'TRUE', '2024'].map((name) => [`sheet ${name} is not quoted`, withFormula(`1+${name}!A1`)]),
  ['sheet C3栋 is not quoted', withName('<definedName name="x">C3栋!$A$1</definedName>')],
  ['sheet C3栋 is not quoted', changed(CHART, 'Sales!', 'C3栋!')],
  ['sheet C3栋 is not quoted', afterRows('<hyperlinks><hyperlink ref="A1" location="C3栋!A1"/></hyperlinks>')],
  ['there is no sheet Gone', withFormula('Gone!#REF!')],
  ['are called RATE', withName('<definedName name="RATE">1</definedName>')],
  ['are called Deals', withName('<definedName name="deals">1</definedName>')],
  ['x has no sheet', withName('<definedName name="x" localSheetId="2">1</definedName>')],
  ['a formula is too long', withFormula('1'.repeat(8193))],
  ['has no master', withCell('<c r="A20"><f t="shared" si="0"/></c>')],
  ['starts elsewhere', withCell('<c r="A20"><f t="array" ref="A19:A20">1</f></c>')],
  ['row 2 is out of order', changed(SHEET_PATH, '</sheetData>', '<row r="2"/></sheetData>')],
  ['cell A20 is out of order', withCell('<c r="B20"/><c r="A20"/>')],
  ['cell A21 is out of order', withCell('<c r="A21"/>')],
  ...['s', 'cm', 'vm'].map((index) => [`: ${index} is out of range`, withCell(`<c r="A20" ${index}="1"/>`)]),
  ['its string is out of range', withCell('<c r="A20" t="s"><v>999</v></c>')],
  ['is no number', withCell('<c r="A20"><v>NaN</v></c>')],
  ['A20 is too long', withCell(`<c r="A20" t="str"><v>${'x'.repeat(32_768)}</v></c>`)],
  ['dxfId is out of range', changed(SHEET_PATH, 'dxfId="0"', 'dxfId="1"')],
  ['fontId is out of range', changed('xl/styles.xml', 'fontId="0"', 'fontId="1"')],
  ['column 2 has no width', changed(SHEET_PATH, '<sheetData>', '<cols><col min="2" max="2"/></cols><sheetData>')],
  ['G1:H2 overlaps H2:I2', afterRows('<mergeCells><mergeCell ref="G1:H2"/><mergeCell ref="H2:I2"/></mergeCells>')],
  ['A2:E15 overlaps E4:F4', afterRows('<mergeCells><mergeCell ref="E4:F4"/></mergeCells>')],
  ['header Cost differs', changed(TABLE, 'name="Price"', 'name="Cost"')],
  ['totals label Sum differs', changed(TABLE, '"Total"', '"Sum"')],
  ['has no data row', changed(TABLE, 'A2:E15', 'A2:E3')],
  ['has the filter A2:E15', changed(TABLE, 'A2:E14', 'A2:E15')],
  ['has 5 columns', changed(TABLE, 'A2:E15', 'A2:F15')],
  ['validation of A1:A5 overlaps A5', rules('<dataValidation sqref="A1:A5"/>', '<dataValidation sqref="C1 A5"/>')],
  ['a typed list is too long', typedList(256)],
  ['C3 has two notes', changed('xl/comments1.xml', 'C4', 'C3')],
  ['note on D4 has no shape', changed('xl/comments1.xml', 'C4', 'D4')],
  ['barChart has no series', changed(CHART, /<c:ser>.*<\/c:ser>/, '')],
  ['an axis belongs to no chart type', changed(CHART, '<c:axId val="1"/>', '')],
])('finds: %s', (fault, book) => expect(faultsOf(book).join('\n')).toContain(fault));

describe('in a zip', () => {
  const ZIP = zipOf({ 'a.csv': 'one', 'b.csv': 'two' });
  const archived = (options, content) => {
    const zip = new ZipArchive(options).append(content, { name: 'a.csv' });
    void zip.finalize();
    return buffer(zip);
  };

  it.each(Object.entries({ flags: 6, method: 8, crc: 14, packedSize: 18, size: 22 }))(
    'finds headers that differ in %s',
    (field, at) => {
      expect(faultsOf(Buffer.from(ZIP).fill(ZIP[at] ^ 8, at, at + 1))).toEqual([
        `a.csv: its headers differ in ${field}`,
      ]);
    },
  );

  it('finds a name twice', () => {
    expect(faultsOf(zipOf({ 'a.csv': '', 'A.csv': '' }))).toEqual(['A.csv: in the zip twice']);
  });

  it('finds a data descriptor after a stored entry, and allows one after a deflated entry', async () => {
    const streamed = async (store) => faultsOf(await archived({ store }, Readable.from(['one'])));
    expect([await streamed(true), await streamed(false)]).toEqual([['a.csv: stored with a data descriptor'], []]);
  });

  it('finds zip64 that is not needed', async () => {
    expect(faultsOf(await archived({ forceZip64: true }, 'one'))).toContain('the zip ends as zip64 without need');
  });

  it('fails the test of any job that wrote a faulty workbook', async () => {
    const parts = zipOf({ 'North.xlsx': renamed('History') });
    const job = withUpload('', 'input', ({ workFolder }) => writeFile(join(workFolder, 'parts.zip'), parts));
    await expect(job).rejects.toThrow(/North.xlsx: .*History/);
  });
});
