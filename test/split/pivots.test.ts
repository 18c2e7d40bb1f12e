import { beforeAll, describe, expect, it } from 'vitest';
import { entriesOf, patched, rowsOf } from '../support/books/index.js';
import { resaved, schemaErrorsOf } from '../support/office.js';
import { lacks } from '../support/programs.js';
import { contentOf, everyByteOf, split, xmlOf } from './parts.js';
import { addPivots, Draft, pivotCache, report, WORKING_SHEETS } from './report/index.js';

const day = (month, date) => new Date(Date.UTC(2026, month - 1, date));
const TABLE = [
  ['Region', 'Product', 'Channel', 'Day', 'Amount'],
  ['North', 'Lamp', 'Shop', day(1, 5), 70_001],
  ['South', 'Desk', 'Web', day(2, 10), 100],
  ['North', 'Sofa', 'Web', day(12, 24), 70_002],
  ['South', 'Lamp', 'Shop', day(2, 20), 200],
  ['South', 'Desk', 'Shop', day(4, 1), 400],
  ['North', 'Desk', 'Shop', day(3, 3), 70_004],
  ['South', 'Desk', 'Web', day(5, 9), 800],
];
const [REGION, PRODUCT, CHANNEL, DAY, AMOUNT] = TABLE[0].keys();
const SUM = { figures: [[AMOUNT]] };

const labels = (names) =>
  `<groupItems count="${names.length}">${names.map((name) => `<s v="${name}"/>`).join('')}</groupItems>`;
const byDates = (unit, names) =>
  `<rangePr groupBy="${unit}" startDate="2026-01-05T00:00:00" endDate="2026-12-25T00:00:00"/>${labels(['&lt;1/5/2026', ...names, '&gt;12/25/2026'])}`;
const GROUPED = {
  groups: {
    [DAY]: `<fieldGroup par="5" base="3">${byDates('months', 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' '))}</fieldGroup>`,
    [PRODUCT]: '<fieldGroup par="6"/>',
  },
  moreFields: [
    `<cacheField name="Quarters" databaseField="0"><fieldGroup base="3">${byDates('quarters', ['Qtr1', 'Qtr2', 'Qtr3', 'Qtr4'])}</fieldGroup></cacheField>`,
    `<cacheField name="Kind" databaseField="0"><fieldGroup base="1"><discretePr count="3"><x v="0"/><x v="1"/><x v="1"/></discretePr>${labels(['Lamp', 'Woodwork'])}</fieldGroup></cacheField>`,
    '<cacheField name="Bonus" formula="Amount*0.1" databaseField="0"/>',
  ],
};

function bookOf(sheets, cache = {}, more = {}, table = TABLE) {
  const draft = new Draft([]);
  draft.rows.splice(0, 2, ...table.map((row) => [...row]));
  addPivots(draft, pivotCache({ source: 'ref="A1:E8" sheet="Sales"', table: TABLE, ...cache }), sheets, more);
  return draft.bytes();
}

async function southOf(book, sheets = ['Pivot'], options = {}) {
  const sheet_roles = Object.fromEntries(sheets.map((name) => [name, 'recompute']));
  const { parts, warnings } = await split(book, { sheet: 'Sales', sheet_roles, ...options });
  return { part: parts['South.xlsx'], parts, warnings };
}

const linesOf = (book, sheet = 'Pivot') =>
  rowsOf(book, sheet)
    .filter(({ length }) => length > 0)
    .map((row) => row.join('|'));

/** Each with South's cells. */
const LAYOUTS = {
  plain: [{ rows: [PRODUCT], ...SUM }, ['Row Labels|Sum of Amount', 'Lamp|200', 'Desk|1300', 'Grand Total|1500']],
  compact: [
    { rows: [PRODUCT, CHANNEL], ...SUM },
    ['Row Labels|Sum of Amount', 'Lamp|200', 'Shop|200', 'Desk|1300', 'Shop|400', 'Web|900', 'Grand Total|1500'],
  ],
  tabular: [
    { rows: [PRODUCT, CHANNEL], isTabular: true, ...SUM },
    [
      'Row Labels||Sum of Amount',
      'Lamp|Shop|200',
      'Lamp Total||200',
      'Desk|Shop|400',
      '|Web|900',
      'Desk Total||1300',
      'Grand Total||1500',
    ],
  ],
  crossed: [
    { rows: [PRODUCT], columns: [CHANNEL], ...SUM },
    ['Row Labels|Shop|Web|Grand Total', 'Lamp|200||200', 'Desk|400|900|1300', 'Grand Total|600|900|1500'],
  ],
  figures: [
    {
      rows: [CHANNEL],
      figures: [
        [AMOUNT, 'subtotal="average"'],
        [PRODUCT, 'subtotal="count"'],
        [AMOUNT, 'showDataAs="percentOfTotal"'],
      ],
    },
    [
      'Row Labels|Sum of Amount|More of Product|Other of Amount',
      'Shop|300|2|0.4',
      'Web|450|2|0.6',
      'Grand Total|375|4|1',
    ],
  ],
  both: [
    { rows: [REGION], columns: [CHANNEL], figures: [[AMOUNT], [AMOUNT, 'subtotal="max"']] },
    [
      '|Shop||Web||Total Sum of Amount|Total More of Amount',
      'Row Labels|Sum of Amount|More of Amount|Sum of Amount|More of Amount',
      'South|600|400|900|800|1500|800',
      'Grand Total|600|400|900|800|1500|800',
    ],
  ],
  filtered: [
    { rows: [PRODUCT], filters: [[CHANNEL, 1]], ...SUM },
    ['Channel|Web', 'Row Labels|Sum of Amount', 'Desk|900', 'Grand Total|900'],
  ],
  onAnotherKey: [
    { rows: [CHANNEL], filters: [[REGION, 0]], ...SUM },
    ['Region|(All)', 'Row Labels|Sum of Amount', 'Shop|600', 'Web|900', 'Grand Total|1500'],
  ],
  hiding: [
    {
      rows: [PRODUCT],
      fields: { [PRODUCT]: { hidden: [1] } },
      attributes: 'rowGrandTotals="0" colGrandTotals="0"',
      ...SUM,
    },
    ['Row Labels|Sum of Amount', 'Lamp|200'],
  ],
  collapsed: [
    { rows: [PRODUCT, CHANNEL], fields: { [PRODUCT]: { collapsed: [1] } }, ...SUM },
    ['Row Labels|Sum of Amount', 'Lamp|200', 'Shop|200', 'Desk|1300', 'Grand Total|1500'],
  ],
  largestFirst: [
    {
      rows: [PRODUCT],
      fields: {
        [PRODUCT]: {
          attributes: 'sortType="descending"',
          children:
            '<autoSortScope><pivotArea dataOnly="0" outline="0" fieldPosition="0"><references count="1"><reference field="4294967294" count="1" selected="0"><x v="0"/></reference></references></pivotArea></autoSortScope>',
        },
      },
      ...SUM,
    },
    ['Row Labels|Sum of Amount', 'Desk|1300', 'Lamp|200', 'Grand Total|1500'],
  ],
  best: [
    {
      rows: [PRODUCT],
      ending:
        '<filters count="1"><filter fld="1" type="count" id="1" iMeasureFld="0"><autoFilter ref="A1"><filterColumn colId="0"><top10 val="1" filterVal="71304"/></filterColumn></autoFilter></filter></filters>',
      ...SUM,
    },
    ['Row Labels|Sum of Amount', 'Desk|1300', 'Grand Total|1300'],
  ],
};
const GROUPS = {
  months: [
    { rows: [5, DAY], ...SUM },
    ['Row Labels|Sum of Amount', 'Qtr1|300', 'Feb|300', 'Qtr2|1200', 'Apr|400', 'May|800', 'Grand Total|1500'],
  ],
  kinds: [{ rows: [6], ...SUM }, ['Row Labels|Sum of Amount', 'Lamp|200', 'Woodwork|1300', 'Grand Total|1500']],
};

describe.each([
  ['of every layout', LAYOUTS, {}],
  ['with groups', GROUPS, GROUPED],
])('pivot tables %s', (_, cases, cache) => {
  const names = Object.keys(cases);
  let part;
  beforeAll(async () => {
    const result = await southOf(bookOf(Object.fromEntries(names.map((name) => [name, cases[name][0]])), cache), names);
    expect(result.warnings).toEqual(['sheets_recomputed']);
    ({ part } = result);
  });

  it.each(names)('show the part’s own figures: %s', (name) => expect(linesOf(part, name)).toEqual(cases[name][1]));

  it('share one cache, which has the part’s records and nothing of the others', async () => {
    expect(Object.keys(entriesOf(part)).filter((name) => /pivotCache\w+\.xml$/.test(name))).toHaveLength(2);
    expect(xmlOf(part, 'xl/pivotCache/pivotCacheRecords1.xml').match(/<r>/g)).toHaveLength(4);
    expect(xmlOf(part, 'xl/pivotCache/pivotCacheDefinition1.xml')).toContain(
      '<worksheetSource ref="A1:E5" sheet="Sales"/>',
    );
    expect(everyByteOf(part)).not.toMatch(/North|Sofa|7000\d|71304|2026-01-05|2026-12|\/2026/);
    expect(await schemaErrorsOf(part)).toEqual([]);
    contentOf(part);
  });

  it.skipIf(lacks('libreoffice'))(
    'show what LibreOffice makes of them, which refreshes them as it opens the part',
    async () => {
      // Without the stored cells, it has nothing to copy.
      const sheets = names.map((_, at) => [
        `xl/worksheets/sheet${at + 2}.xml`,
        (xml) => xml.replace(/<v>[^<]*<\/v>/g, ''),
      ]);
      const [refreshed] = await resaved([patched(part, Object.fromEntries(sheets))]);
      const figuresOf = (book, name) =>
        rowsOf(book, name)
          .map((row) => row.filter((value) => typeof value === 'number'))
          .filter(({ length }) => length > 0);
      for (const name of names) expect([name, figuresOf(refreshed, name)]).toEqual([name, figuresOf(part, name)]);
    },
  );
});

describe('a pivot table', () => {
  const plain = { Pivot: LAYOUTS.plain[0] };
  const editCache = (book, change) => patched(book, { 'xl/pivotCache/pivotCacheDefinition101.xml': change });

  it('keeps the looks of its kinds of row', async () => {
    const sheet = xmlOf((await southOf(bookOf(plain))).part, 'xl/worksheets/sheet2.xml');
    expect(Array.from(sheet.matchAll(/<c r="B\d" s="(\d)"/g), ([, style]) => style)).toEqual(['2', '2', '3']);
  });

  it.each([
    ['a calculated field', () => bookOf({ Pivot: { rows: [PRODUCT], figures: [[7]] } }, GROUPED)],
    [
      'a data model',
      () =>
        editCache(bookOf(plain), (xml) =>
          xml.replace(/<cacheSource.*<\/cacheSource>/, '<cacheSource type="external" connectionId="1"/>'),
        ),
    ],
    ['another workbook', () => bookOf(plain, { source: 'ref="A1:E8" sheet="Sales" r:id="rId1"' })],
    ['a sheet that is left out', () => bookOf(plain, { source: 'ref="A1:E8" sheet="Elsewhere"' })],
    ['a running total', () => bookOf({ Pivot: { rows: [PRODUCT], figures: [[AMOUNT, 'showDataAs="runTotal"']] } })],
  ])('over %s is left out with its cells, and named', async (_, book) => {
    const { part, warnings } = await southOf(book());
    expect([linesOf(part), warnings]).toEqual([[], ['sheets_recomputed', 'pivots_not_rebuilt']]);
    expect(everyByteOf(part)).not.toMatch(/pivotCache|North|Sofa/);
  });

  it('is left out where a column that it shows is dropped, and else the column gets a title that a refresh accepts', async () => {
    expect((await southOf(bookOf(plain), ['Pivot'], { drop_columns: 'Amount' })).warnings).toContain(
      'pivots_not_rebuilt',
    );
    const { part } = await southOf(bookOf(plain), ['Pivot'], { drop_columns: 'Channel' });
    expect([linesOf(part), rowsOf(part)[0][2]]).toEqual([LAYOUTS.plain[1], 'Column3']);
    expect(everyByteOf(part)).not.toMatch(/Channel|Web/);
  });

  it('is left out where its columns have moved since it was refreshed', async () => {
    const moved = TABLE.map(([region, product, channel, ...rest]) => [region, channel, product, ...rest]);
    const { part, warnings } = await southOf(bookOf(plain, {}, {}, moved));
    expect([linesOf(part), warnings.at(-1)]).toEqual([[], 'pivot_not_refilled']);
  });

  it('groups by years and by steps from the part’s own first value to its last', async () => {
    const steps = `<rangePr startNum="100" endNum="70004" groupInterval="350"/>${labels(['&lt;100', '100-449', '&gt;70100'])}`;
    const groups = {
      [DAY]: `<fieldGroup base="3">${byDates('years', ['2026年'])}</fieldGroup>`,
      [AMOUNT]: `<fieldGroup base="4">${steps}</fieldGroup>`,
    };
    const { part } = await southOf(bookOf({ Pivot: { rows: [DAY, AMOUNT], ...SUM } }, { groups }));
    expect(linesOf(part).slice(1)).toEqual(['2026年|1500', '100-449|700', '450-800|800', 'Grand Total|1500']);
    expect(everyByteOf(part)).not.toMatch(/70004|70100|2026-01-05|2026-12/);
  });

  it('moves up with the rows of other keys above it, and stays whole beside them', async () => {
    const more = {
      1: ['North', 7],
      2: ['South', 8],
      5: [null, null, null, 'North', 9],
      6: [null, null, null, 'South', 11],
    };
    const { part } = await southOf(bookOf({ Pivot: { ...plain.Pivot, top: 4 } }, {}, more));
    expect(linesOf(part)).toEqual([
      'South|8',
      'Row Labels|Sum of Amount',
      'Lamp|200',
      'Desk|1300||South|11',
      'Grand Total|1500',
    ]);
    expect(xmlOf(part, 'xl/pivotTables/pivotTable1.xml')).toContain('ref="A3:B6"');
  });

  it('grows by the items that are new since then, but never over other cells', async () => {
    const table = TABLE.map((row, at) => (row[0] === 'South' ? row.with(PRODUCT, `Item ${at}`) : row));
    expect(linesOf((await southOf(bookOf(plain, {}, {}, table))).part)).toHaveLength(6);
    expect(linesOf((await southOf(bookOf(plain, {}, { 8: ['Signed'] }, table))).part)).toEqual(['Signed']);
  });

  it.each([
    ['whole columns', 'ref="A1:E1048576" sheet="Sales"', '', '<worksheetSource ref="A1:E1048576" sheet="Sales"/>'],
    ['a name', 'name="All"', 'Sales!$A$1:$E$8', '<worksheetSource name="All"/>'],
    [
      'a name that grows',
      'name="All"',
      'OFFSET(Sales!$A$1,0,0,COUNTA(Sales!$A:$A),5)',
      '<worksheetSource name="All"/>',
    ],
  ])('over %s can be refreshed from there', async (_, source, formula, written) => {
    const names = formula && `<definedNames><definedName name="All">${formula}</definedName></definedNames>`;
    const { part } = await southOf(
      patched(bookOf(plain, { source }), {
        'xl/workbook.xml': (xml) => xml.replace('</sheets>', () => `</sheets>${names}`),
      }),
    );
    expect(linesOf(part).filter((line) => line !== '(blank)')).toEqual(LAYOUTS.plain[1]);
    expect(xmlOf(part, 'xl/pivotCache/pivotCacheDefinition1.xml')).toContain(written);
  });

  it('is read by GETPIVOTDATA and by look-ups, but not by a formula whose cell has another meaning now', async () => {
    const formulas = [
      'GETPIVOTDATA("Amount",$A$3,"Product","Desk")',
      'GETPIVOTDATA("Sum of Amount",A3)',
      'VLOOKUP("Lamp",A3:B9,2,0)',
      'B7',
    ];
    const more = { 1: [null, null, ...formulas.map((formula) => ({ formula, value: 211_507 }))] };
    expect(linesOf((await southOf(bookOf(plain, {}, more))).part)[0]).toBe('||1300|1500|200');
  });

  it('has its chart drawn anew', async () => {
    const [feature, sheet_roles] = WORKING_SHEETS['pivot tables and their charts'];
    const { parts } = await split(report([feature]), { sheet: 'Sales', sheet_roles });
    const part = parts['South.xlsx'];
    const lines = rowsOf(part, 'Pivot').slice(3, -1);
    const chart = xmlOf(part, 'xl/charts/chart1.xml');
    expect(chart).toMatch(/\]Pivot!PivotTable1<.*Pivot'?!\$B\$4:\$B\$7/);
    expect(Array.from(chart.matchAll(/<c:v>([^<]*)/g), ([, text]) => text)).toEqual([
      'Sum of Amount',
      ...lines.map(([label]) => label),
      ...lines.map(([, figure]) => String(figure)),
    ]);
    expect(await schemaErrorsOf(part)).toEqual([]);
  });

  it('on a kept sheet is left out with its cells and the formulas that read them', async () => {
    const more = { 1: ['Rate', 2, { formula: 'B7', value: 211_507 }] };
    const { parts, warnings } = await split(bookOf(plain, {}, more), { sheet: 'Sales', other_sheets: 'keep' });
    expect([linesOf(parts['South.xlsx']), warnings.includes('pivot_tables_left_out')]).toEqual([['Rate|2'], true]);
  });

  it('stops the split where a kept sheet is too large to follow the formulas that may read it', async () => {
    const filler = Array.from({ length: 1100 }, (_, at) => [30 + at, Array(100).fill(1)]);
    const more = { 1: ['Rate', 2, { formula: 'B7', value: 211_507 }], ...Object.fromEntries(filler) };
    await expect(split(bookOf(plain, {}, more), { sheet: 'Sales', other_sheets: 'keep' })).rejects.toThrow(
      'has a pivot table and formulas',
    );
  });

  it('has each key’s own rows with output=sheets', async () => {
    const { parts } = await southOf(bookOf(plain), ['Pivot'], { output: 'sheets' });
    expect(linesOf(parts['sales.xlsx'], 'South - Pivot')).toEqual(LAYOUTS.plain[1]);
    expect(xmlOf(parts['sales.xlsx'], 'xl/pivotCache/pivotCacheDefinition2.xml')).toContain(
      'ref="A1:E5" sheet="South - Sales"',
    );
  });
});
