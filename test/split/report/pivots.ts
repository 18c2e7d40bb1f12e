/** Pivot tables with their caches, as Excel saves them. */
import type { Value } from '../../support/books/index.js';
import { type Draft, DraftFile, SPREADSHEET, TYPES } from './draft.js';

export interface CacheSpec {
  /** The attributes of `worksheetSource`. */
  source: string;
  /** With the header. */
  table: (string | number | Date | null)[][];
  /** By field: its `fieldGroup`. */
  groups?: Record<number, string>;
  /** Calculated fields and groups, which follow the columns. */
  moreFields?: string[];
}

export interface PivotSpec {
  name?: string;
  /** Its first row. It begins in column A. */
  top?: number;
  rows?: number[];
  columns?: number[];
  /** A field, with the place of the item that is chosen. */
  filters?: [number, number?][];
  /** A field, with more attributes. */
  figures: [number, string?][];
  /** By field: more attributes, the places of hidden items, and more children. */
  fields?: Record<number, { attributes?: string; hidden?: number[]; collapsed?: number[]; children?: string }>;
  /** Each field has a column of its own, and no row. */
  isTabular?: boolean;
  attributes?: string;
  ending?: string;
}

const PIVOT = `${TYPES}.spreadsheetml.pivot`;
const list = (name: string, items: string[]): string =>
  items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';
const itemXml = (value: Value): string =>
  value instanceof Date
    ? `<d v="${value.toISOString().slice(0, 19)}"/>`
    : value === null
      ? '<m/>'
      : `<${typeof value === 'number' ? 'n' : 's'} v="${value}"/>`;

export function pivotCache({ source, table: [titles, ...records], groups = {}, moreFields = [] }: CacheSpec, id = 1) {
  const items = titles.map((_, field) => [...new Set(records.map((record) => itemXml(record[field])))]);
  const fields = titles.map((title, field) => {
    const kind = items[field][0].startsWith('<d')
      ? ' containsDate="1"'
      : items[field][0].startsWith('<n')
        ? ' containsNumber="1"'
        : '';
    return `<cacheField name="${String(title)}" numFmtId="0">${list('sharedItems', items[field]).replace('>', `${kind}>`)}${groups[field] ?? ''}</cacheField>`;
  });
  const lines = records.map(
    (record) => `<r>${record.map((value, field) => `<x v="${items[field].indexOf(itemXml(value))}"/>`).join('')}</r>`,
  );
  const file = new DraftFile(`xl/pivotCache/pivotCacheDefinition${100 + id}.xml`, `${PIVOT}CacheDefinition+xml`);
  const stored = `<pivotCacheRecords ${SPREADSHEET}>${lines.join('')}</pivotCacheRecords>`;
  const link = file.link(
    'pivotCacheRecords',
    new DraftFile(`xl/pivotCache/pivotCacheRecords${100 + id}.xml`, `${PIVOT}CacheRecords+xml`, stored),
  );
  const all = [...fields, ...moreFields];
  file.content = `<pivotCacheDefinition ${SPREADSHEET} r:id="${link}" createdVersion="6" refreshedVersion="6" recordCount="${records.length}"><cacheSource type="worksheet"><worksheetSource ${source}/></cacheSource>${list('cacheFields', all)}</pivotCacheDefinition>`;
  const counts = all.map((xml) =>
    Number((/<groupItems count="(\d+)"/.exec(xml) ?? /<sharedItems count="(\d+)"/.exec(xml))?.[1] ?? 0),
  );
  return { id: 100 + id, file, titles, records, counts };
}
export type Cache = ReturnType<typeof pivotCache>;

/** Its cells show the whole table's sums by its first field, whatever else it is made of. */
export function pivotTable(cache: Cache, spec: PivotSpec, number: number): { file: DraftFile; cells: Value[][] } {
  const {
    name = 'PivotTable1',
    top = 3,
    rows = [],
    columns = [],
    filters = [],
    figures,
    fields = {},
    isTabular,
  } = spec;
  const across = figures.length > 1 && ![...rows, ...columns].includes(-2) ? [...columns, -2] : columns;
  const [headerRows, labelColumns] = [
    across.some((field) => field >= 0) ? across.length + 1 : 1,
    isTabular ? Math.max(1, rows.length) : 1,
  ];
  const names = figures.map(
    ([field], at) => `${['Sum', 'More', 'Other'][at]} of ${String(cache.titles[field] ?? 'Bonus')}`,
  );

  const sums = new Map<Value, number>();
  for (const record of cache.records)
    sums.set(record[rows[0]], (sums.get(record[rows[0]]) ?? 0) + Number(record[figures[0][0]] ?? 1));
  const line = (label: Value, value: Value): Value[] => [label, ...Array<null>(labelColumns - 1).fill(null), value];
  const cells: Value[][] = [
    ...Array.from({ length: top - 1 }, (): Value[] => []),
    ...Array.from({ length: headerRows }, (_, at) =>
      at < headerRows - 1 ? [] : line('Row Labels', across.length > 0 ? null : names[0]),
    ),
    ...[...sums].map(([label, sum]) => line(label, { value: sum, format: '#,##0' })),
    line('Grand Total', { value: [...sums.values()].reduce((all, sum) => all + sum), format: '#,##0.0' }),
  ];
  filters.forEach(
    ([field, item], at) =>
      (cells[top - 2 - filters.length + at] = [
        cache.titles[field],
        item === undefined ? '(All)' : cache.records[item][field],
      ]),
  );

  const fieldXml = (count: number, field: number): string => {
    const { attributes = '', hidden = [], collapsed = [], children = '' } = fields[field] ?? {};
    const axis = rows.includes(field)
      ? 'Row'
      : columns.includes(field)
        ? 'Col'
        : filters.some(([each]) => each === field)
          ? 'Page'
          : '';
    const items = Array.from(
      { length: count },
      (_, x) => `<item${hidden.includes(x) ? ' h="1"' : ''}${collapsed.includes(x) ? ' sd="0"' : ''} x="${x}"/>`,
    );
    const settings = [
      axis && `axis="axis${axis}"`,
      figures.some(([each]) => each === field) ? 'dataField="1"' : '',
      isTabular ? 'compact="0" outline="0"' : '',
      attributes,
    ];
    return `<pivotField ${settings.join(' ')} showAll="0">${axis && list('items', [...items, '<item t="default"/>'])}${children}</pivotField>`;
  };
  const content = [
    `<location ref="A${top}:${'ABCDEF'[labelColumns]}${cells.length}" firstHeaderRow="${headerRows === 1 && across.length > 0 ? 0 : 1}" firstDataRow="${headerRows}" firstDataCol="${labelColumns}"${filters.length > 0 ? ` rowPageCount="${filters.length}" colPageCount="1"` : ''}/>`,
    list('pivotFields', cache.counts.map(fieldXml)),
    list(
      'rowFields',
      rows.map((x) => `<field x="${x}"/>`),
    ),
    list(
      'colFields',
      across.map((x) => `<field x="${x}"/>`),
    ),
    list(
      'pageFields',
      filters.map(
        ([field, item]) => `<pageField fld="${field}"${item === undefined ? '' : ` item="${item}"`} hier="-1"/>`,
      ),
    ),
    list(
      'dataFields',
      figures.map(([field, more = ''], at) => `<dataField name="${names[at]}" fld="${field}" ${more}/>`),
    ),
    '<pivotTableStyleInfo name="PivotStyleLight16" showRowHeaders="1" showColHeaders="1"/>',
    spec.ending ?? '',
  ];
  const form = isTabular ? 'compact="0" compactData="0"' : 'outline="1" outlineData="1"';
  const xml = `<pivotTableDefinition ${SPREADSHEET} name="${name}" cacheId="${cache.id}" dataCaption="Values" createdVersion="6" updatedVersion="6" ${form} ${spec.attributes ?? ''}>${content.join('')}</pivotTableDefinition>`;
  const file = new DraftFile(`xl/pivotTables/pivotTable${100 + number}.xml`, `${PIVOT}Table+xml`, xml);
  file.link('pivotCacheDefinition', cache.file);
  return { file, cells };
}

/** Adds a sheet for each pivot table, over one cache. `more` are cells to put on those sheets, by row. */
export function addPivots(
  draft: Draft,
  cache: Cache,
  sheets: Record<string, PivotSpec>,
  more: Record<number, Value[]> = {},
): DraftFile[] {
  draft.book.add(
    'pivotCaches',
    `<pivotCache cacheId="${cache.id}" r:id="${draft.book.link('pivotCacheDefinition', cache.file)}"/>`,
  );
  return Object.entries(sheets).map(([name, spec], at) => {
    const { file, cells } = pivotTable(cache, spec, 100 * cache.id + at);
    for (const [row, values] of Object.entries(more)) {
      while (cells.length < Number(row)) cells.push([]);
      values.forEach((value, column) => value !== null && (cells[Number(row) - 1][column] = value));
    }
    const sheet = draft.addSheet(name, cells);
    sheet.link('pivotTable', file);
    return sheet;
  });
}
