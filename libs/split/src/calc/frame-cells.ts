import { type Area, cellArea, overlaps, type Token, tokenize } from '#workbook';
import { isKept } from '../plan/frame.js';
import { type CellItem, cellKey } from '../privacy/outer-cells.js';
import { isInPivot } from '../privacy/workbook/figures.js';
import type { Read } from '../source/formulas/reads.js';
import { Unknown, WRONG_REFERENCE } from '../source/formulas/values.js';
import { dateShiftOf } from '../source/pivots/pivot-cache.js';
import type { SourceCell } from '../source/source-row.js';
import { gridIn } from './area-values.js';
import type { CalculatedSheet } from './calculation.js';
import { evaluate, type Skipping, type Surround } from './evaluate.js';
import type { Grid } from './grid.js';
import { keepsMeaning, pivotsIn } from './pivots-in-part.js';
import type { RebuiltPivot } from './pivots/rebuild.js';
import type { CellResult, SheetInPart } from './sheet-in-part.js';

const DEEPEST_CALCULATION = 50;
const EMPTY: CellResult = { formula: '', value: null, isOriginal: false };
/** Unlike an empty cell, it must not count as 0 in a formula. */
const WITHHELD: CellResult = { ...EMPTY };
/** Of a summary's row for somebody who is not in the part. A range does without it. */
const ABSENT: CellResult = { ...EMPTY };
const PENDING: CellResult = { ...EMPTY, value: undefined };

/** Works out what a cell outside the data rows holds in a part. The data rows that it reads must have been dealt. */
export function resultOf(part: SheetInPart, cell: SourceCell, chain = 0): CellResult {
  const key = cellKey(cell.row, cell.column);
  let result = part.results.get(key);
  if (result) return result;
  part.results.set(key, PENDING); // What a formula that leads back to itself finds.
  result = newResultOf(part, cell, chain);
  if (result.isOriginal && !cell.formula) part.results.delete(key);
  else part.results.set(key, result);
  return result;
}

/** The cells of an area of the source, as the part has them. */
function read(sheet: SheetInPart, area: Area, skipping: Skipping, chain: number): Grid {
  if (chain > DEEPEST_CALCULATION) throw new Unknown();
  const { frame, summary } = sheet.source;
  if (summary?.pivots.some((pivot) => overlaps({ ...pivot.area, top: 1 }, area))) rebuiltPivots(sheet, chain);
  return gridIn(sheet, area, skipping, (row, column) => {
    if (summary && !sheet.rows.cell(row, column)) return undefined;
    const cell = frame.cellAt(row, column);
    return sheet.results.get(cellKey(row, column)) ?? (cell && resultOf(sheet, cell, chain + 1));
  });
}

export const rebuiltPivots = (part: SheetInPart, chain = 0): readonly RebuiltPivot[] =>
  pivotsIn(part, (sheet, area) => read(sheet, area, 'nothing', chain + 1));

function surroundOf(part: SheetInPart, { row, column }: SourceCell, chain: number): Surround {
  const { names } = part.figures;
  const { id, workbook, frame } = part.source;
  const placeOf = (token: Token): [SheetInPart, Area] => {
    const found = names.areaOf(token, id, row);
    const target = found && part.neighbours.get(found.sheet);
    if (!target) throw new Unknown();
    return [target, found.area];
  };
  return {
    row: frame.isPinned(cellArea(row, column)) ? row : part.rows.countUpTo(row),
    column,
    dateShift: dateShiftOf(workbook),
    read: (token, skipping) => read(...placeOf(token), skipping, chain),
    meaningOf: (token) => (names.readsOf([token], id, row) ? names.meaningOf(token, id) : undefined),
    pivotFigure: (anchor, figure, criteria) => {
      const [target, area] = placeOf(anchor);
      const pivot = rebuiltPivots(target, chain).find((each) => overlaps(each.area, area));
      return pivot ? pivot.lookUp(figure, criteria) : WRONG_REFERENCE;
    },
  };
}

/** The part may not see the label of its row or column. */
const isOfAnother = (part: SheetInPart, item: CellItem | undefined): boolean =>
  !part.admits(item?.bearer) || !!item?.entries?.some(({ label, isNamed }) => isNamed && !part.admits(label));

function newResultOf(part: SheetInPart, cell: SourceCell, chain: number): CellResult {
  const { source, figures } = part;
  const item = part.items?.cells.get(cellKey(cell.row, cell.column));
  if (headsOthers(part, cell.row)) return WITHHELD;
  if (!part.admits(item)) return isOfAnother(part, item) ? ABSENT : WITHHELD;
  if (item?.shownIn) {
    if (item.figures === 'recomputed') source.warnAt('figures_summed', cell.row, cell.column);
    return { ...EMPTY, value: item.shownIn(part.part ?? 0) };
  }
  const original = { formula: '', value: cell.value, isOriginal: true };
  const { kind } = figures.treatmentOf(source, cell);
  // Only a value that the gate has seen may stay in place of its formula.
  const isSeen = !!item && !item.formula;
  if (kind === 'emptied' || (kind === 'unknown' && !isSeen)) return emptied(source, cell);
  if (kind === 'spilled') return PENDING;
  if (!cell.formula) return original;
  if (kind === 'frozen' || kind === 'unknown' || item?.doubt === 'unknown_formula') return frozen(source, cell);
  return formulaResult(part, cell, kind === 'live', chain);
}

/** As the tax does that is worked out from a typed discount. It would come out wrong. */
function readsWithheld(part: SheetInPart, { sheet, area }: Read, asksPivot: boolean, chain: number): boolean {
  const target = part.neighbours.get(sheet);
  if (!target || chain > DEEPEST_CALCULATION || part.figures.touchesData(target.source, area)) return false;
  const { frame, summary } = target.source;
  if (summary && isInPivot(target.source, area) && !keepsMeaning(area, target, rebuiltPivots(target, chain), asksPivot))
    return true;
  const isOneCell = area.top === area.bottom && area.left === area.right;
  const isThere = ({ row, column }: SourceCell): boolean =>
    area.left <= column && column <= area.right && !!target.rows.cell(row, column);
  const cells = summary
    ? frame.rowsIn(area, target.rows).flatMap((row) => row.cells.filter(isThere))
    : frame.cellsIn(area);
  return cells.some((cell) => {
    const result = resultOf(target, cell, chain + 1);
    return result === WITHHELD || (result === ABSENT && isOneCell);
  });
}

/** The title of the first section stands above the header, but is not for a part that has none of its rows. */
function headsOthers({ source: { table }, rows }: SheetInPart, row: number): boolean {
  const span = table && row < table.body.top ? table.spans.get(row) : undefined;
  return !!span && rows.countUpTo(span.bottom) === rows.countUpTo(span.top - 1);
}

/** A formula that gives "" shows nothing, but has its result. */
const hasResult = ({ shown, attributes }: SourceCell): boolean => !!shown || attributes.t === 'str';

export function frozen(sheet: CalculatedSheet, cell: SourceCell): CellResult {
  const { row, column, value } = cell;
  if (!hasResult(cell)) sheet.warnAt('formulas_without_values', row, column);
  sheet.warnAt('formulas_frozen', row, column);
  return { formula: '', value, isOriginal: true };
}

function emptied(sheet: CalculatedSheet, { row, column }: SourceCell): CellResult {
  sheet.warnAt('figures_emptied', row, column);
  return WITHHELD;
}

function formulaResult(part: SheetInPart, cell: SourceCell, isLive: boolean, chain: number): CellResult {
  const { source } = part;
  const { tokens: written = [], fills } = cell.formula ?? {};
  const tokens = withoutLostTerms(part, written);
  const formula = part.formulaXml(tokens, cell.row, fills);
  const reads = part.figures.names.readsOf(tokens, source.id, cell.row);
  if (formula === undefined) {
    // With a sheet for each key, a sheet that is kept whole has no one sheet to read, and its figures still hold.
    const holds = !isLive || (isKept(source) && reads?.areas.some(({ sheet }) => !part.neighbours.has(sheet)));
    return holds ? frozen(source, cell) : emptied(source, cell);
  }
  const asksPivot = tokens.some((token) => token.kind === 'function' && token.name === 'GETPIVOTDATA');
  if (isLive && reads?.areas.some((each) => readsWithheld(part, each, asksPivot, chain))) return emptied(source, cell);
  const isSubtotal = tokens.some((token) => token.kind === 'function' && /^(SUBTOTAL|AGGREGATE)$/.test(token.name));
  const original = { formula, value: cell.value, isOriginal: true, isSubtotal };
  if (!isLive && hasResult(cell)) return original;

  const fillsMore = !!fills && (fills.top < fills.bottom || fills.left < fills.right);
  const value = fillsMore ? undefined : evaluate(tokens, surroundOf(part, cell, chain), !!fills);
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
function withoutLostTerms(part: SheetInPart, tokens: readonly Token[]): readonly Token[] {
  const terms = tokens.filter((token) => token.kind === 'reference');
  const glue = tokens.map((token) => (token.kind === 'reference' || token.kind === 'space' ? '' : token.text)).join('');
  if (!/^(\++|SUM\([,+]+\))$/i.test(glue) || terms.some(({ qualifier }) => qualifier)) return tokens;
  const isThere = (area: Area): boolean => {
    const isOneCell = area.top === area.bottom && area.left === area.right;
    const item = isOneCell ? part.items?.cells.get(cellKey(area.top, area.left)) : undefined;
    return !!part.rows.area(area) && (part.admits(item) || !isOfAnother(part, item));
  };
  const kept = terms.filter(({ reference }) => isThere(reference)).map(({ text }) => text);
  if (kept.length === 0 || kept.length === terms.length) return tokens;
  return tokenize(glue.startsWith('+') ? kept.join('+') : `SUM(${kept.join(',')})`);
}
