import type { Area } from './references.js';

/** What a structured reference needs to know of a table. */
export interface TableShape {
  /** With its header and totals rows. */
  area: Area;
  headerRows: number;
  totalsRows: number;
  columns: readonly string[];
}

export type TableRows = 'all' | 'data' | 'headers' | 'totals' | 'this row';

/** The rows and the first and last column that `[[#Data],[Price]:[Tax]]` picks. No column means all of them. */
export function parseSelector(selector: string): { rows: TableRows[]; columns: string[] } {
  const inner = selector.slice(1, -1);
  const thisRow = inner.startsWith('@');
  const rest = thisRow ? inner.slice(1) : inner;
  const items = rest.trimStart().startsWith('[')
    ? Array.from(rest.matchAll(/\[((?:'.|[^[\]'])*)\]/gs), ([, item]) => item)
    : [rest].filter(Boolean);
  const rows = items.filter((item) => item.startsWith('#')).map((item) => item.slice(1).toLowerCase() as TableRows);
  return {
    rows: thisRow ? ['this row'] : rows.length > 0 ? rows : ['data'],
    columns: items.filter((item) => !item.startsWith('#')).map((item) => item.replace(/'(.)/gs, '$1')),
  };
}

/** The cells that a structured reference reads from a formula in `row`, or undefined if the table lacks them. */
export function selectorArea(selector: string, table: TableShape, row: number): Area | undefined {
  const { rows, columns } = parseSelector(selector);
  const { area, headerRows, totalsRows } = table;
  const spans: Partial<Record<string, number[]>> = {
    all: [area.top, area.bottom],
    data: [area.top + headerRows, area.bottom - totalsRows],
    headers: headerRows > 0 ? [area.top] : [],
    totals: totalsRows > 0 ? [area.bottom] : [],
    'this row': [row],
  };
  const edges = rows.flatMap((kind) => spans[kind] ?? []);
  const places = columns.map((name) => table.columns.findIndex((title) => title.toLowerCase() === name.toLowerCase()));
  if (edges.length === 0 || places.includes(-1)) return undefined;
  return {
    top: Math.min(...edges),
    bottom: Math.max(...edges),
    left: places.length > 0 ? area.left + Math.min(...places) : area.left,
    right: places.length > 0 ? area.left + Math.max(...places) : area.right,
  };
}
