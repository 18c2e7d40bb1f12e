import { equalsSum, type Span } from '#table';
import { type Token, tokenize } from '#workbook';
import { evaluate, type Skipping } from '../formulas/evaluate.js';
import { sum } from '../formulas/functions.js';
import { Unknown } from '../formulas/parse.js';
import { significant, type Value } from '../formulas/values.js';
import type { TypedFigure } from '../frame/typed-figures.js';
import { type SourceCell, type SourceRow } from '../source-row.js';
import type { SourceSheet } from '../source-sheet.js';
import { valuesIn } from './area-values.js';
import { type CellResult, type PartSheet, resultKey } from './part-sheet.js';

const LONGEST_CHAIN = 50;
const EMPTY: CellResult = { formula: '', value: null, isOriginal: false };
const PENDING: CellResult = { ...EMPTY, value: undefined };

/** Works out what a cell outside the data rows holds in a part. The data rows that it reads must have been dealt. */
export function resultOf(part: PartSheet, row: SourceRow, cell: SourceCell, chain = 0): CellResult {
  if (headsOthers(part, cell.row)) return EMPTY;
  const treatment = part.figures.treatmentOf(part.source, row, cell);
  const original = { formula: '', value: cell.value, isOriginal: true };
  if (treatment.kind === 'steady' && !cell.formula) return original;

  const key = resultKey(cell.row, cell.column);
  let result = part.results.get(key);
  if (result) return result;
  part.results.set(key, PENDING); // What a formula that leads back to itself finds.
  if (treatment.kind === 'typed') result = typedResult(part, cell, treatment);
  else if (treatment.kind === 'spilled') result = PENDING;
  else if (treatment.kind === 'frozen') result = frozen(part.source, cell);
  else if (treatment.kind === 'emptied') result = emptied(part.source, cell);
  else result = formulaResult(part, cell, treatment.kind === 'live', chain);
  part.results.set(key, result);
  return result;
}

/** The title of the first section stands above the header, but is not for a part that has none of its rows. */
function headsOthers({ source: { table }, rows }: PartSheet, row: number): boolean {
  const span = table && row < table.body.top ? table.spans.get(row) : undefined;
  return !!span && rows.countUpTo(span.bottom) === rows.countUpTo(span.top - 1);
}

/** A formula that gives "" shows nothing, but has its result. */
const hasResult = ({ shown, attributes }: SourceCell): boolean => !!shown || attributes.t === 'str';

export function frozen(sheet: SourceSheet, cell: SourceCell): CellResult {
  const { row, column, value } = cell;
  if (!hasResult(cell)) sheet.warnAt('formulas_without_values', row, column);
  sheet.warnAt('formulas_frozen', row, column);
  return { formula: '', value, isOriginal: true };
}

function emptied(sheet: SourceSheet, { row, column }: SourceCell): CellResult {
  sheet.warnAt('figures_emptied', row, column);
  return EMPTY;
}

function formulaResult(part: PartSheet, cell: SourceCell, isLive: boolean, chain: number): CellResult {
  const { source } = part;
  const { tokens: written = [], fills } = cell.formula ?? {};
  const tokens = withoutLostTerms(part, written);
  const formula = part.formulaXml(tokens, cell.row, fills);
  const reads = part.figures.names.readsOf(tokens, source.id, cell.row);
  if (formula === undefined) {
    // With a sheet for each key, a sheet that is kept whole has no one sheet to read, and its figures still hold.
    const holds = !isLive || (!source.table && reads?.areas.some(({ sheet }) => !part.neighbours.has(sheet)));
    return holds ? frozen(source, cell) : emptied(source, cell);
  }
  const isSubtotal = tokens.some((token) => token.kind === 'function' && /^(SUBTOTAL|AGGREGATE)$/.test(token.name));
  const original = { formula, value: cell.value, isOriginal: true, isSubtotal };
  if (!isLive && hasResult(cell)) return original;

  const read = (token: Token, skipping: Skipping): Value[] => {
    const found = part.figures.names.areaOf(token, source.id, cell.row);
    const target = found && part.neighbours.get(found.sheet);
    if (!target || chain > LONGEST_CHAIN) throw new Unknown();
    return valuesIn(target, found.area, skipping, (row, other) => resultOf(target, row, other, chain + 1));
  };
  const fillsMore = !!fills && (fills.top < fills.bottom || fills.left < fills.right);
  const value = fillsMore ? undefined : evaluate(tokens, read, !!fills);
  if (value === undefined) {
    const isUnchanged =
      reads && !reads.byPosition && tokens === written && reads.areas.every((each) => part.keeps(each));
    if (isUnchanged && hasResult(cell) && !fillsMore && source.layout.filtered.length === 0) return original;
    part.book.recalculate = true;
    source.warnAt('figures_pending', cell.row, cell.column);
  }
  return { formula, value, isOriginal: false, isSubtotal };
}

/** A grand total such as `E5+E9` or `SUM(E5,E9)` keeps the terms that the part has. */
function withoutLostTerms(part: PartSheet, tokens: readonly Token[]): readonly Token[] {
  const terms = tokens.filter((token) => token.kind === 'reference');
  const glue = tokens.map((token) => (token.kind === 'reference' || token.kind === 'space' ? '' : token.text)).join('');
  if (!/^(\++|SUM\([,+]+\))$/i.test(glue) || terms.some(({ qualifier }) => qualifier)) return tokens;
  const kept = terms.filter(({ reference }) => part.rows.area(reference)).map(({ text }) => text);
  if (kept.length === 0 || kept.length === terms.length) return tokens;
  return tokenize(glue.startsWith('+') ? kept.join('+') : `SUM(${kept.join(',')})`);
}

function typedResult(part: PartSheet, cell: SourceCell, figure: TypedFigure): CellResult {
  const { source, rows } = part;
  const { table } = source;
  if (!table) return emptied(source, cell);
  const span = table.spans.get(cell.row) ?? table.body;
  const sumOf = (column: number, { top, bottom }: Span, rowAt: (at: number) => number): number => {
    const numbers: number[] = [];
    for (let at = top; at <= bottom; at++)
      if (table.roleOf(rowAt(at)) === 'data') numbers.push(source.values.numberAt(rowAt(at), column));
    return sum(numbers);
  };
  const key = resultKey(cell.row, cell.column);
  const isSum = (column: number): boolean =>
    equalsSum(
      figure.amount,
      sumOf(column, span, (row) => row),
    );
  const column = source.summedColumns.get(key) ?? figure.columns.find(isSum) ?? 0;
  source.summedColumns.set(key, column);
  const { losesFigure, forPart } = figure.otherwise;
  source.warnAt(column === 0 && losesFigure ? 'figures_emptied' : 'figures_summed', cell.row, cell.column);
  if (column === 0) {
    const shown = forPart(part.dataRows);
    return { ...EMPTY, value: shown === '' ? null : typeof cell.value === 'number' ? Number(shown) : shown };
  }
  const own = { top: rows.countUpTo(span.top - 1) + 1, bottom: rows.countUpTo(span.bottom) };
  return { ...EMPTY, value: significant(sumOf(column, own, (at) => rows.sourceOf(at))) };
}
