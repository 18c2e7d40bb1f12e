import { describe, expect, it } from 'vitest';
import { entriesOf, patched, rowsOf, sheetNamesOf } from '../support/books/index.js';
import { schemaErrorsOf } from '../support/office.js';
import { contentOf, everyByteOf, split, xmlOf } from './parts.js';
import {
  cached,
  comments,
  draw,
  drawChart,
  DraftFile,
  HEADER,
  HIDING_PLACES,
  MICROSOFT,
  names,
  nameOf,
  pictureGroup,
  printing,
  report,
  SALES,
  saleOf,
  series,
  table,
} from './report/index.js';

const allOf = (xml, pattern) => Array.from(xml.matchAll(pattern), ([, found]) => found);

it('keeps the macros of an xlsm', async () => {
  const macros = ({ book }) => {
    const project = new DraftFile('xl/vbaProject.bin', 'application/vnd.ms-office.vbaProject', 'Sub Send()');
    book.link(`${MICROSOFT}/2006/relationships/vbaProject`, project);
  };
  const enabled = (sales) =>
    patched(report([macros], sales), {
      '[Content_Types].xml': (xml) =>
        xml.replace(/[^"]+sheet\.main\+xml/, 'application/vnd.ms-excel.sheet.macroEnabled.main+xml'),
    });
  const { parts } = await split(enabled(SALES), {}, 'sales.xlsm');
  expect(contentOf(parts['East.xlsm'])).toEqual(contentOf(enabled(SALES.filter(({ region }) => region === 'East'))));
});

it('keeps the company and the sensitivity label of the document', async () => {
  const { parts } = await split(report([HIDING_PLACES['document properties'][1]]));
  expect(xmlOf(parts['East.xlsx'], 'docProps/app.xml')).toContain('<Company>Acme</Company>');
  expect(xmlOf(parts['East.xlsx'], 'docProps/custom.xml')).toContain('Confidential');
});

it('opens a part at its top, with the same rows frozen', async () => {
  const scrolled = ({ sheet }) =>
    sheet.add(
      'sheetViews',
      '<sheetView workbookViewId="0"><pane ySplit="2" topLeftCell="A12" state="frozen"/><selection activeCell="B13" sqref="B13"/></sheetView>',
    );
  const { parts } = await split(report([scrolled]));
  expect(xmlOf(parts['East.xlsx'])).toContain('<pane ySplit="2" topLeftCell="A3" state="frozen"/><selection/>');
});

describe('where the rows are sorted by group', () => {
  const sorted = SALES.map(({ id }) => saleOf(id, ['North', 'South', 'East'][id >> 2]));

  it('a chart beside one group’s rows moves with them', async () => {
    const southern = cached('num', 'Sales!$D$7:$D$10', [1, 2, 3, 4]);
    const { parts } = await split(
      report([(draft) => drawChart(draft, 1, [8, 7], series(0, `<c:val>${southern}</c:val>`))], sorted),
    );
    expect(allOf(xmlOf(parts['South.xlsx'], 'xl/drawings/drawing1.xml'), /<xdr:row>(\d+)/g)).toEqual(['3', '17']);
    expect(everyByteOf(parts['East.xlsx'])).not.toContain('chart');
  });

  it('pictures that are grouped across two groups go to neither', async () => {
    const grouped = (draft) => {
      draw(draft, [3, 6], [7, 7], pictureGroup(draft, sorted.slice(0, 4)));
      draw(draft, [9, 6], [13, 7], pictureGroup(draft, sorted.slice(6, 10)));
    };
    const { parts, warnings } = await split(report([grouped], sorted));
    const pictures = (name) => Object.keys(entriesOf(parts[`${name}.xlsx`])).filter((path) => path.endsWith('.png'));
    expect(['North', 'South', 'East'].map((name) => pictures(name).length)).toEqual([4, 0, 0]);
    expect(warnings).toEqual(['doubtful_left_out', 'objects_left_out']);
  });
});

describe('with a sheet for each key', () => {
  const asSheets = async (...features) => Object.values((await split(report(features), { output: 'sheets' })).parts)[0];

  it('each sheet has its own names and print area', async () => {
    const book = await asSheets(names, printing);
    const xml = xmlOf(book, 'xl/workbook.xml');
    for (const [at, sheet] of sheetNamesOf(book).entries()) {
      expect(xml).toContain(`name="Amounts" localSheetId="${at}">'${sheet}'!$E$3:$E$6<`);
      expect(xml).toContain(`name="Tax" localSheetId="${at}">SUM(Amounts)*Rate<`);
      expect(xml).toContain(`name="_xlnm.Print_Area" localSheetId="${at}">'${sheet}'!$A$1:$H$6<`);
    }
    expect(xml).toContain(nameOf('Rate', '0.13'));
  });

  it('each table has its own name, which its formulas use', async () => {
    const book = await asSheets(table);
    for (const [at, name] of ['Deals', 'Deals_2', 'Deals_3'].entries()) {
      const xml = xmlOf(book, `xl/tables/table${at + 1}.xml`);
      expect(xml).toContain(`id="${at + 1}" name="${name}" displayName="${name}"`);
      expect([...new Set(allOf(xml + xmlOf(book, `xl/worksheets/sheet${at + 1}.xml`), /(Deals\w*)\[/g))]).toEqual([
        name,
      ]);
    }
  });

  it('a thread on the header is on every sheet, under different ids', async () => {
    const source = patched(report([comments]), {
      'xl/threads.xml': (xml) => xml.replaceAll('ref="C4"', 'ref="C2"'),
      'xl/comments1.xml': (xml) => xml.replace('ref="C4"', 'ref="C2"'),
      'xl/drawings/legacyDrawing.vml': (xml) => xml.replace('<x:Row>3<', '<x:Row>1<'),
    });
    const [book] = Object.values((await split(source, { output: 'sheets' })).parts);
    const ids = [1, 2, 3].map((at) => {
      const [id] = allOf(xmlOf(book, `xl/threadedComments/threadedComment${at}.xml`), /ref="C2"[^>]* id="([^"]+)"/g);
      expect(xmlOf(book, `xl/comments${at}.xml`)).toContain(`<author>tc=${id}</author>`);
      return id;
    });
    expect(new Set(ids).size).toBe(3);
  });
});

it('splits the other sheets that have the column, and renumbers the names that are local to them', async () => {
  const returns = (draft) => {
    draft.addSheet('Notes', [['Nothing to split']]);
    const sheet = draft.addSheet('Returns', [HEADER, ['South', 'a', 1, 1, 1], ['North', 'b', 2, 2, 4]]);
    sheet.add('hyperlinks', '<hyperlink ref="B3" location="Sales!A6"/>');
    draft.book.add(
      'definedNames',
      '<definedName name="_xlnm.Print_Area" localSheetId="2">Returns!$A$1:$E$3</definedName>',
    );
  };
  const { parts } = await split(report([returns]), { sheet: 'Sales', other_sheets: 'split' });
  const part = parts['North.xlsx'];
  expect(rowsOf(part, 'Returns')).toEqual([HEADER, ['North', 'b', 2, 2, 4]]);
  expect(xmlOf(part, 'xl/workbook.xml')).toContain('localSheetId="1">Returns!$A$1:$E$2<');
  expect(xmlOf(part, 'xl/worksheets/sheet2.xml')).toContain('<hyperlink ref="B2" location="Sales!A4"/>');
  // East has no returns, and so a sheet with only the header.
  expect(await schemaErrorsOf(parts['East.xlsx'])).toEqual([]);
});
