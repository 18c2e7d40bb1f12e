import { keyOf, type Row, shownText, type Token, tokenize } from '#workbook';
import type { Amount } from '../amounts.js';
import type { Span } from '../table.js';
import { Kind, type RowShape } from './row-shape.js';

export interface Entry extends Amount {
  column: number;
  kind: Kind;
  /** Empty for a number or a date that is stored as one. */
  text: string;
}

/** A row that gets a closer look. It has the table's own cells, without fillers. */
export interface Line {
  row: number;
  pattern: number;
  source: Row;
  entries: Entry[];
  /** Each once, since some exports repeat a merged label in every cell that it covered. */
  words: Entry[];
  figures: Entry[];
  hasDates: boolean;
}

export function lineOf(shape: RowShape): Line {
  const { row, pattern, whole: source } = shape;
  const entries: Entry[] = [];
  for (let at = 0; at < shape.count; at++) {
    const [column, kind] = [shape.columns[at], shape.kindAt(at)];
    const cell = source.cells[column - 1];
    const text = typeof cell?.value === 'number' ? '' : keyOf(shownText(cell));
    if (kind !== Kind.Filler) entries.push({ column, kind, text, point: shape.points[at], comma: shape.commas[at] });
  }
  return {
    row,
    pattern,
    source,
    entries,
    words: entries.filter(({ kind, text }, at) => kind === Kind.Word && text !== entries[at - 1]?.text),
    figures: entries.filter(({ kind }) => kind === Kind.Figure),
    hasDates: entries.some(({ kind }) => kind === Kind.Date),
  };
}

/** No two cells of a row touch, as where people sign. A table's cells do. */
export const standApart = (cells: readonly { column: number }[]): boolean =>
  cells.every(({ column }, at) => at === 0 || column > cells[at - 1].column + 1);

const ADDS_UP = /^(SUM|SUBTOTAL|AGGREGATE|SUMIFS?|SUMPRODUCT|AVERAGE)$/;
/** Serial numbers use these too, as in `MAX(A$1:A4)+1`, but then they start at the header. */
const SURVEYS = /^(COUNTA?|MIN|MAX)$/;
const LONGEST_FORMULA = 8192;

/** The rows that one of the line's formulas adds up, in the formula's own column. */
export function rowsSummedBy({ row, source, entries }: Line, firstRow: number): Span | undefined {
  for (const { column } of entries) {
    const formula = source.cells[column - 1]?.formula;
    if (!formula?.includes(':') || formula.length > LONGEST_FORMULA) continue;
    const tokens = tokenize(formula);
    const own = tokens
      .flatMap((token) => (token.kind === 'reference' && !token.qualifier ? token.reference : []))
      .filter(({ shape, left, right }) => shape === 'range' && left <= column && column <= right)
      .filter(({ top, bottom }) => bottom < row || row < top);
    const span = { top: Math.min(...own.map(({ top }) => top)), bottom: Math.max(...own.map(({ bottom }) => bottom)) };
    const isTotal = calls(tokens, ADDS_UP) || (span.top >= firstRow && calls(tokens, SURVEYS));
    if (span.bottom >= firstRow && isTotal) return span;
  }
  return undefined;
}

const calls = (tokens: Token[], names: RegExp): boolean =>
  tokens.some((token) => token.kind === 'function' && names.test(token.name));
