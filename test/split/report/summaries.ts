/** The sheets around the sales that make a part a working copy. Each stores the whole table's figures. */
import type { Value } from '../../support/books/index.js';
import { amountOf, type Draft, DraftFile, type Feature, HEADER, OFFICE, sum, TYPES } from './draft.js';
import { cached, chartXml, DRAWINGML, frame, series } from './drawings.js';
import { addPivots, type Cache, pivotCache } from './pivots.js';

export function chartOn(sheet: DraftFile, id: number, xml: string): void {
  const drawing = new DraftFile(`xl/drawings/drawing${id}.xml`, `${TYPES}.drawing+xml`);
  const link = drawing.link('chart', new DraftFile(`xl/charts/chart${id}.xml`, `${TYPES}.drawingml.chart+xml`, xml));
  const corner = (name: string, column: number, row: number): string =>
    `<xdr:${name}><xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:${name}>`;
  const chart = frame(id, `${DRAWINGML}/chart`, `<c:chart xmlns:c="${DRAWINGML}/chart" r:id="${link}"/>`);
  drawing.content = `<xdr:wsDr xmlns:xdr="${DRAWINGML}/spreadsheetDrawing" xmlns:a="${DRAWINGML}/main" xmlns:r="${OFFICE}"><xdr:twoCellAnchor>${corner('from', 9, 0)}${corner('to', 15, 14)}${chart}<xdr:clientData/></xdr:twoCellAnchor></xdr:wsDr>`;
  sheet.add('drawing', `<drawing r:id="${sheet.link('drawing', drawing)}"/>`);
}

export const barsOver = (labels: string, figures: string, cells: [string, number][]): string =>
  series(
    0,
    `<c:cat>${cached(
      'str',
      labels,
      cells.map(([label]) => label),
    )}</c:cat><c:val>${cached(
      'num',
      figures,
      cells.map(([, figure]) => figure),
    )}</c:val>`,
  );

export const totalsByRegion = ({ sales }: Pick<Draft, 'sales'>): [string, number][] =>
  [...new Set(sales.map(({ region }) => region))].map((key) => [
    key,
    sum(sales.filter(({ region }) => region === key).map(amountOf)),
  ]);

const sumWhere = (column: string, cell: string, value: number): Value => ({
  formula: `SUMIFS(Sales!$E:$E,Sales!$${column}:$${column},${cell})`,
  value,
});
const wholeOf = ({ sales }: Draft): number => sum(sales.map(amountOf));

export const salesCache = (draft: Draft, id: number): Cache =>
  pivotCache(
    {
      source: `ref="A2:E${draft.last}" sheet="Sales"`,
      table: [
        HEADER,
        ...draft.sales.map((sale) => [sale.region, sale.marker, sale.quantity, sale.price, amountOf(sale)]),
      ],
    },
    id,
  );

/** A row for each region, with a typed copy of its total and a chart. */
const byRegion: Feature = (draft) => {
  const totals = totalsByRegion(draft);
  const last = totals.length + 1;
  const sheet = draft.addSheet('By region', [
    ['Region', 'Amount', 'Typed'],
    ...totals.map(([key, total], at) => [key, sumWhere('A', `A${at + 2}`, total), total]),
    ['All', { formula: `SUM(B2:B${last})`, value: wholeOf(draft) }, wholeOf(draft)],
  ]);
  chartOn(sheet, 201, chartXml(barsOver(`'By region'!$A$2:$A$${last}`, `'By region'!$B$2:$B$${last}`, totals)));
};

/** A row for each customer, and beside those a row for each region. */
const sideBySide: Feature = (draft) => {
  const totals = totalsByRegion(draft);
  const customers = draft.sales.map((sale): [string, number] => [sale.marker, amountOf(sale)]);
  const last = customers.length + 1;
  const sheet = draft.addSheet('Customers', [
    ['Customer', 'Amount', 'Price', null, 'Region', 'Amount'],
    ...draft.sales.map(({ marker, price }, at) => [
      marker,
      sumWhere('B', `A${at + 2}`, customers[at][1]),
      { formula: `Sales!D${at + 3}`, value: price },
      ...(at < totals.length ? [null, totals[at][0], sumWhere('A', `E${at + 2}`, totals[at][1])] : []),
    ]),
  ]);
  chartOn(sheet, 202, chartXml(barsOver(`Customers!$A$2:$A$${last}`, `Customers!$B$2:$B$${last}`, customers)));
};

/** A column for each region. */
const across: Feature = (draft) => {
  const totals = totalsByRegion(draft);
  draft.addSheet('Across', [
    [null, ...totals.map(([key]) => key), 'All'],
    [
      'Amount',
      ...totals.map(([, total], at) => sumWhere('A', `${'BCDE'[at]}$1`, total)),
      { formula: `SUM(B2:${'BCDE'[totals.length - 1]}2)`, value: wholeOf(draft) },
    ],
  ]);
};

/** Formulas that find a customer, some of which only a spreadsheet program can work out. */
const findings: Feature = (draft) => {
  const { marker, price } = draft.sales[0];
  draft.addSheet('Findings', [
    ['Best', { formula: 'INDEX(Sales!B:B,MATCH(MAX(Sales!D:D),Sales!D:D,0))', value: draft.sales.at(-1)!.marker }],
    ['First', { formula: 'OFFSET(Sales!B2,1,0)', value: marker }, { formula: 'INDIRECT("Sales!D3")', value: price }],
    ['Trimmed', { formula: 'TRIMMEAN(Sales!E:E,0)*COUNT(Sales!E:E)', value: wholeOf(draft) }],
    ['Note', `Ask ${marker}`, price],
  ]);
};

/** With a pivot chart, a plain chart over its cells, and formulas that read it. */
const pivots: Feature = (draft) => {
  const customers = draft.sales.map((sale): [string, number] => [sale.marker, amountOf(sale)]);
  const last = customers.length + 3;
  const whole = wholeOf(draft);
  const beside = [
    null,
    null,
    null,
    { formula: 'GETPIVOTDATA("Amount",$A$3)', value: whole },
    { formula: `B${last + 1}`, value: whole },
  ];
  const sheets = {
    Pivot: { rows: [1], filters: [[0, 0]], figures: [[4]] },
    Prices: { name: `Of ${draft.sales[0].marker}`, rows: [1, 3], columns: [0], figures: [[4]] },
  };
  const [first, second] = addPivots(draft, salesCache(draft, 1), sheets as never, { 1: beside });
  const bars = barsOver(`Pivot!$A$4:$A$${last}`, `Pivot!$B$4:$B$${last}`, customers);
  chartOn(
    first,
    203,
    chartXml(bars, '<c:pivotSource><c:name>[sales.xlsx]Pivot!PivotTable1</c:name><c:fmtId val="0"/></c:pivotSource>'),
  );
  chartOn(second, 204, chartXml(bars));
};

/** A sheet that is kept whole, whose own cells are harmless. */
const keptPivot: Feature = (draft) => {
  const customers = draft.sales.map((sale): [string, number] => [sale.marker, amountOf(sale)]);
  const [last, whole] = [customers.length + 3, wholeOf(draft)];
  const formulas = [`B${last + 1}`, 'GETPIVOTDATA("Amount",$A$3)', 'SUM(Sales!E:E)'].map((formula) => ({
    formula,
    value: whole,
  }));
  const [sheet] = addPivots(
    draft,
    salesCache(draft, 2),
    { Kept: { rows: [1], figures: [[4]] } },
    { 1: ['Rate', 0.5, ...formulas] },
  );
  chartOn(
    sheet,
    205,
    chartXml(
      barsOver(`Kept!$A$4:$A$${last}`, `Kept!$B$4:$B$${last}`, customers) +
        barsOver(`Sales!$B$3:$B$${draft.last}`, `Sales!$E$3:$E$${draft.last}`, customers).replaceAll(
          'val="0"',
          'val="1"',
        ),
    ),
  );
};

/** Each with the roles of the sheets that it adds. */
export const WORKING_SHEETS: Record<string, [Feature, Record<string, string>]> = {
  'rows by key': [byRegion, { 'By region': 'recompute' }],
  'blocks side by side': [sideBySide, { Customers: 'recompute' }],
  'columns by key': [across, { Across: 'recompute' }],
  'formulas that find a row': [findings, { Findings: 'recompute' }],
  'pivot tables and their charts': [pivots, { Pivot: 'recompute', Prices: 'recompute' }],
  'a kept sheet with a pivot table': [keptPivot, { Kept: 'keep' }],
};
