import { type Area, cellArea } from '#workbook';
import { cellKey } from '../privacy/outer-cells.js';
import { Unknown, type Value } from '../source/formulas/values.js';
import { HIDDEN, type SourceCell } from '../source/source-row.js';
import type { Skipping } from './evaluate.js';
import type { CellResult, SheetInPart } from './sheet-in-part.js';

const MOST_CELLS_READ = 1 << 23;

/** The values that a part has in an area of the source, row by row. `resultOf` works out a cell of its frame. */
export function valuesIn(
  part: SheetInPart,
  area: Area,
  skipping: Skipping,
  resultOf: (cell: SourceCell) => CellResult,
): Value[] {
  const { source, rows } = part;
  const { frame, values, workbook } = source;
  const isPinned = frame.isPinned(area);
  const bottom = Math.min(area.bottom, source.runs.lastRow);
  const [from, to] = isPinned ? [area.top, bottom] : [rows.countUpTo(area.top - 1) + 1, rows.countUpTo(bottom)];
  if ((to - from + 1) * (area.right - area.left + 1) > MOST_CELLS_READ) throw new Unknown();
  const hasGaps = frame.cleared.length + frame.pinned.length > 0;
  const found: Value[] = [];

  const addResult = (result: CellResult | undefined): void => {
    if (result?.isSubtotal && skipping !== 'nothing') return;
    if (result && result.value === undefined) throw new Unknown();
    found.push(result?.value ?? null);
  };
  const addFramed = (row: number, column: number): void => {
    const cell = frame.cellAt(row, column);
    addResult(cell && resultOf(cell));
  };
  const addSubtotal = (row: number, column: number): void => {
    if (!values.hasPassed(row)) throw new Unknown();
    addResult(part.results.get(cellKey(row, column)));
  };
  const addData = (row: number, column: number): void => {
    if (hasGaps && frame.isPinned(cellArea(row, column))) throw new Unknown();
    found.push(hasGaps && !rows.holds(cellArea(row, column)) ? null : values.valueAt(row, column, workbook));
  };

  for (let at = from; at <= to; at++) {
    const row = isPinned ? at : rows.sourceOf(at);
    if (skipping !== 'nothing' && isSkipped(part, row, skipping)) continue;
    const isDealt = source.isCommon || (!isPinned && frame.dealt.first <= row && row <= frame.dealt.last);
    const add = !isDealt ? addFramed : source.table?.spans.has(row) ? addSubtotal : addData;
    for (let column = area.left; column <= area.right; column++) add(row, column);
  }
  return found;
}

/** Every SUBTOTAL passes over the rows that a filter hides, but only some over those that were hidden by hand. */
function isSkipped(part: SheetInPart, row: number, skipping: Skipping): boolean {
  const { frame, values, layout } = part.source;
  const isHidden = values.isHidden(row) || HIDDEN.test(frame.rows.get(row)?.attributes ?? '');
  if (!isHidden || part.unhides(row)) return false;
  return (
    skipping === 'subtotals and hidden rows' || layout.filtered.some(({ top, bottom }) => top <= row && row <= bottom)
  );
}
