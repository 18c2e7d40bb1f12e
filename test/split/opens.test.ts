// Every split in every test is held to Excel's rules. These are the inputs that tempt it most to break one.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SAMPLE_WORDS } from '../../apps/web/samples/words.js';
import { sampleWorkbook } from '../../apps/web/samples/workbook.js';
import {
  csv,
  entriesOf,
  patched,
  rowsOf,
  savedAs,
  SHEET_PATH,
  sheetNamesOf,
  workbook,
} from '../support/books/index.js';
import { faultsOf } from '../support/excel-rules/index.js';
import { resaved, schemaErrorsOf } from '../support/office.js';
import { lacks } from '../support/programs.js';
import { everyByteOf, split, xmlOf } from './parts.js';
import {
  amountOf,
  cached,
  charts,
  comments,
  draw,
  drawChart,
  DraftFile,
  FEATURES,
  filter,
  listRule,
  nameOf,
  report,
  rowFormulas,
  saleOf,
  SALES,
  series,
  SPREADSHEET,
  sum,
  table,
  textBox,
  totalRow,
  TYPES,
} from './report/index.js';

const TABLE = 'xl/tables/table1.xml';
const allOf = (xml, pattern) => Array.from(xml.matchAll(pattern), ([, found]) => found);
const firstOf = async (book, options?, name?) => Object.values((await split(book, options, name)).parts)[0];
const north = async (book, options?) => (await split(book, options)).parts['North.xlsx'];
const mergesOf = (book) => allOf(xmlOf(book), /<mergeCell ref="([^"]+)"/g);
const salesIn = (regions) => [...regions, ...regions].map((region, id) => saleOf(id, region));

/** An Excel table in T2:U8, which stays in place while the rows beside it move. */
const sideTable = (name) => (draft) => {
  for (const [at, words] of [['Area', 'Target'], ...'abcdef'.split('').map((area) => [area, 5])].entries()) {
    draft.set(`T${at + 2}`, words[0]);
    draft.set(`U${at + 2}`, words[1]);
  }
  const columns = '<tableColumns><tableColumn id="1" name="Area"/><tableColumn id="2" name="Target"/></tableColumns>';
  const xml = `<table ${SPREADSHEET} id="2" name="${name}" displayName="${name}" ref="T2:U8">${columns}</table>`;
  const file = new DraftFile('xl/tables/table2.xml', `${TYPES}.spreadsheetml.table+xml`, xml);
  draft.sheet.add('tableParts', `<tablePart r:id="${draft.sheet.link('table', file)}"/>`);
  draft.sheet.add('dataValidations', listRule('U3:U8', '"5,6"'));
};

const wideFooter = (draft) => {
  const row = Math.max(draft.last + 4, 10);
  draft.set(`A${row}`, 'Signed');
  draft.sheet.add('mergeCells', `<mergeCell ref="A${row}:V${row}"/>`);
  draft.sheet.add('dataValidations', listRule(`T${row}:V${row + 1}`, '"yes,no"'));
};

describe('a sheet’s name', () => {
  const ODD_NAMES = ['C3栋', 'R2D2', 'TRUE', '2024', "Bo's", 'a_x0041_b', '二 部'];

  it('is quoted in cells, names, rules, links and charts', async () => {
    const ownSheet = (draft) => draft.set('E3', { formula: 'Sales!C3*Sales!D3', value: amountOf(SALES[0]) });
    const book = await firstOf(report([...Object.values(FEATURES), ownSheet], salesIn(ODD_NAMES)), {
      output: 'sheets',
    });
    expect(sheetNamesOf(book)).toHaveLength(ODD_NAMES.length);
    expect(everyByteOf(book)).not.toContain('Sales!');
    expect(everyByteOf(book)).toContain("'R2D2'!$E$3:$E$4");
  });

  it('is quoted although the source forgot to, and goes from an error when its sheet does', async () => {
    const rows = [
      ['Region', 'Amount', 'Twice', 'Old'],
      ...['North', 'South'].map((region, at) => [
        region,
        1,
        { formula: `C3栋!B${at + 2}*2`, value: 2 },
        { formula: 'IFERROR(Gone!#REF!,0)', value: 0 },
      ]),
    ];
    const part = await north(
      workbook([
        { name: 'C3栋', rows },
        { name: 'Gone', rows: [] },
      ]),
    );
    expect(allOf(xmlOf(part), /<f>(.*?)</g)).toEqual(["'C3栋'!B2*2", 'IFERROR(#REF!,0)']);
  });

  it('follows its sheet in front of a defined name, and makes no formula too long', async () => {
    const formulas = (draft) => {
      draft.book.add('definedNames', nameOf('Rate', '2', true));
      draft.set('C3', { formula: 'Sales!Rate', value: 2 });
      draft.set('E3', { formula: Array(800).fill('Sales!D3').join('+'), value: 7 });
    };
    const book = await firstOf(report([formulas], salesIn(['A very long name', 'B'])), { output: 'sheets' });
    expect(allOf(xmlOf(book), /<f>(.*?)</g)).toEqual(["'A very long name'!Rate"]);
    expect(rowsOf(book)[2][4]).toBe(7);
  });
});

describe('a table', () => {
  it('is not copied under a name that another table or a defined name has', async () => {
    const taken = ({ book }) => book.add('definedNames', nameOf('DEALS__3', '1'));
    const book = await firstOf(report([table, sideTable('Deals_2'), taken]), {
      output: 'sheets',
      surroundings: 'keep',
    });
    expect(allOf(everyByteOf(book), /displayName="(\w+)"/g).sort()).toEqual(
      ['Deals', 'Deals___2', 'Deals___3', 'Deals_2', 'Deals_2_2', 'Deals_2_3'].sort(),
    );
    expect(xmlOf(book, 'xl/worksheets/sheet2.xml')).toContain('SUBTOTAL(9,Deals___2[Amount])');
  });

  const TOTAL = sum(SALES.map(amountOf));
  const labelled = (label) =>
    patched(report([table, (draft) => draft.set('E15', label)]), {
      [TABLE]: (xml) =>
        xml.replace('totalsRowFunction="custom"', `totalsRowLabel="${label}"`).replace(/<totalsRowF.*RowFormula>/, ''),
    });

  it.each([
    [`${TOTAL}`, {}],
    [`Total: ${TOTAL}`, {}],
    [`Total: ${TOTAL}`, { footer: 'drop' }],
  ])('keeps no figure of the whole in the label %s, with %j', async (label, options) => {
    expect(everyByteOf(await north(labelled(label), options))).not.toContain(`${TOTAL}`);
  });

  it('ends with its filter where its totals row is left out', async () => {
    const part = await north(report([table]), { footer: 'drop' });
    const [range, buttons] = allOf(xmlOf(part, TABLE), / ref="([^"]+)"/g);
    expect(xmlOf(part, TABLE)).not.toContain('totalsRowCount');
    expect(buttons).toBe(range);
  });
});

it('a control character stays in a list, a chart and a text box without breaking them', async () => {
  const shown = (draft) => {
    draft.set('B3', 'a_x000B_b');
    draft.addSheet('Lists', [['Cash_x0001_'], ['Card']]);
    draft.sheet.add('dataValidations', listRule('G3:G14', 'Lists!$A$1:$A$2'));
    draw(draft, [3, 7], [4, 9], textBox(3, 'a b', '$B$3'));
  };
  const part = await north(report([charts, shown]));
  expect(everyByteOf(part)).toContain('<c:v>a_x000B_b</c:v>');
  expect(everyByteOf(part)).toContain('<a:t>a b</a:t>');
  expect(xmlOf(part, 'xl/worksheets/sheet2.xml')).toContain('Cash_x0001_');
});

describe('what moves up beside a table that stays in place', () => {
  it('gives way to it', async () => {
    const part = await north(report([sideTable('Targets'), wideFooter], salesIn(['North', 'a', 'b'])), {
      surroundings: 'keep',
    });
    expect(mergesOf(part)).toEqual(['A8:S8']);
    expect(allOf(xmlOf(part), /sqref="([^"]+)"/g)).toEqual(['U3:U8', 'T8 V8 T9:V9']);
  });
});

it('merges that overlap in the source do not in a part', async () => {
  const merges = ({ sheet }) => sheet.add('mergeCells', '<mergeCell ref="A1:E1"/><mergeCell ref="A1:C1"/>');
  expect(mergesOf(await north(report([merges])))).toEqual(['A1:E1']);
});

it('a chart loses a type that has no series left, with its axes', async () => {
  const values = (range) => `<c:val>${cached('num', range, [1])}</c:val>`;
  const axes = (ids) => ids.map((id) => `<c:axId val="${id}"/>`).join('');
  const line = `<c:lineChart><c:grouping val="standard"/>${series(1, values('Goals!$A$1'))}${axes([3, 4])}</c:lineChart>`;
  const second = [3, 4].map((id) => `<c:valAx>${axes([id])}<c:scaling/></c:valAx>`).join('');
  const bars = (draft) => {
    draft.addSheet('Goals', [[1]]);
    drawChart(draft, 1, [20, 1], series(0, values('Sales!$E$3:$E$14')));
  };
  const source = patched(report([bars]), {
    'xl/charts/chart1.xml': (xml) => xml.replace('</c:barChart>', `$&${line}`).replace('</c:plotArea>', `${second}$&`),
  });
  const part = await north(source, { sheet: 'Sales' });
  expect(allOf(xmlOf(part, 'xl/charts/chart1.xml'), /<c:(\w+Chart|\w+Ax)><c:[abg]/g)).toEqual([
    'barChart',
    'catAx',
    'valAx',
  ]);
  expect(await schemaErrorsOf(part)).toEqual([]);
});

const NOTES_WITHOUT_BOXES = patched(report([comments]), { 'xl/drawings/legacyDrawing.vml': '<xml><font></xml>' });

it('a note whose box cannot be read gets the usual one', async () => {
  const part = await north(NOTES_WITHOUT_BOXES);
  expect(allOf(xmlOf(part, 'xl/drawings/vmlDrawing1.vml'), /<x:Row>(\d+)/g)).toEqual(['2', '3', '4', '5']);
});

describe('every column has a width', () => {
  it('in a workbook', async () => {
    const source = patched(report([]), {
      [SHEET_PATH]: (xml) => xml.replace('<sheetData', '<cols><col min="2" max="3"/></cols>$&'),
    });
    expect(xmlOf(await north(source))).toMatch(/<col min="2" max="3" width="9/);
  });

  it('in Excel 2003’s XML', async () => {
    const source = String(savedAs(report([]), 'xlml')).replace('<Table>', '$&<Column/><Column ss:Width="120"/>');
    const [usual, wide] = allOf(xmlOf(await north(Buffer.from(source))), /<col [^>]*width="([\d.]+)"/g).map(Number);
    expect(usual).toBeGreaterThan(8);
    expect(wide).toBeGreaterThan(usual);
  });
});

it('a web page’s cell spans no further than its table', async () => {
  const page = `<table><tr><td rowspan=3>Logo<td>Sales<tr><td>Report</table>
    <table><tr><td colspan=2>March<tr><th>Region<th>Amount<tr><td>North<td>1<tr><td>South<td>2</table>`;
  expect(mergesOf(await north(Buffer.from(page), { surroundings: 'keep' }))).toEqual(['A1:A2', 'A3:B3']);
});

it('the sample workbooks keep the rules', async () => {
  for (const words of Object.values(SAMPLE_WORDS))
    expect(faultsOf(Buffer.from(await sampleWorkbook(words)))).toEqual([]);
});

it('whatever the keys, the features and the options, every part keeps the rules', async () => {
  const pieces = [
    'C3',
    'R2D2',
    'true',
    'History',
    '栋',
    "'",
    '"',
    '!',
    ' ',
    '_x000B_',
    '_xFFFF_',
    '&<',
    '😀',
    '[1]',
    'Lists',
  ];
  const key = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 9 }).map((some) => `${some.join('')}`);
  const sales = fc
    .tuple(fc.array(key, { minLength: 2, maxLength: 4 }), fc.array(fc.nat(), { minLength: 6, maxLength: 16 }))
    .map(([keys, picks]) => picks.map((pick, id) => saleOf(id, keys[pick % keys.length])));
  const features = fc.subarray([...Object.values(FEATURES), sideTable('Deals_2'), wideFooter], { minLength: 6 });
  const body = fc.constantFrom([table], [filter, rowFormulas, totalRow], []);
  const options = fc.record({
    output: fc.constantFrom('files', 'sheets'),
    other_sheets: fc.constantFrom('drop', 'keep'),
    surroundings: fc.constantFrom('drop', 'keep'),
    footer: fc.constantFrom('drop', 'keep'),
    rows_per_file: fc.constantFrom(undefined, undefined, 1, 4),
    first_row: fc.constantFrom(undefined, undefined, 4),
    last_row: fc.constantFrom(undefined, undefined, 7),
  });
  const property = fc.asyncProperty(sales, features, body, options, async (all, chosen, rows, given) => {
    const settled = { sheet: 'Sales', header_row: 2, similar_keys: 'keep', ...given };
    const parts = Object.values((await split(report([...rows, ...chosen], all), settled)).parts);
    expect(parts.length).toBeGreaterThan(0);
    expect(parts.flatMap(faultsOf)).toEqual([]);
  });
  await fc.assert(property, { seed: 20_261_229, numRuns: Number(process.env.RUNS ?? 60) });
});

describe.skipIf(lacks('libreoffice'))('LibreOffice', () => {
  it('opens each kind of part as it is, and finds its rows', async () => {
    const everything = report([...Object.values(FEATURES), table]);
    const parts = [
      await north(everything),
      await firstOf(everything, { output: 'sheets' }),
      await north(savedAs(report([]), 'xls')),
      await firstOf(csv(rowsOf(report([]))), { output: 'sheets' }, 'sales.csv'),
      await north(NOTES_WITHOUT_BOXES),
    ];
    const opened = await resaved(parts);
    const customers = (book) =>
      rowsOf(book)
        .slice(2, 6)
        .map((row) => row[1]);
    for (const [at, book] of opened.entries()) {
      expect(customers(book)).toEqual(customers(parts[at]));
      expect(customers(book)[0]).toMatch(/^client_/);
    }
    expect(String(entriesOf(opened[4])['xl/comments1.xml'])).toContain('Ask client_0_secret');
  });

  it('is new enough to refuse a zip whose headers disagree', async () => {
    const part = await north(report([]));
    await expect(resaved([part.fill(8, 6, 7)])).rejects.toThrow();
  });
});
