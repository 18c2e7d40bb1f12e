import { type Area, cellArea, formatArea, LAST_ROW } from '#workbook';
import { cellKey } from '../privacy/outer-cells.js';
import { Unknown, type Value } from '../source/formulas/values.js';
import { HIDDEN } from '../source/source-row.js';
import type { Skipping } from './evaluate.js';
import { Grid, MOST_CELLS_READ } from './grid.js';
import type { CellResult, SheetInPart } from './sheet-in-part.js';

/** Ranges that differ from formula to formula, as those of a running sum do, are not worth remembering. */
const MOST_GRIDS_REMEMBERED = 200;

/** Works out a cell of the frame. Undefined where the part has none. */
type FrameReader = (row: number, column: number) => CellResult | undefined;

/** The values that a part has in an area of the source. */
export function gridIn(part: SheetInPart, area: Area, skipping: Skipping, resultAt: FrameReader): Grid {
  const { source, rows, grids } = part;
  const key = `${formatArea(area)} ${skipping}`;
  const known = grids.get(key);
  if (known) return known;
  const values = valuesIn(part, area, skipping, resultAt);
  const width = area.right - area.left + 1;
  const landed = rows.area(area);
  const height = landed && skipping === 'nothing' ? landed.bottom - landed.top + 1 : values.length / width;
  const grid = new Grid(values, width, height, null, { row: landed?.top ?? area.top, column: area.left });
  if (source.values.hasPassed(LAST_ROW) && values.length > 1 && grids.size < MOST_GRIDS_REMEMBERED)
    grids.set(key, grid);
  return grid;
}

function valuesIn(part: SheetInPart, area: Area, skipping: Skipping, resultAt: FrameReader): Value[] {
  const { source, rows } = part;
  const { frame, values, workbook } = source;
  const isPinned = frame.isPinned(area);
  const lastRow = Math.max(source.runs.lastRow, ...(part.pivots ?? []).map((pivot) => pivot.area.bottom));
  const bottom = Math.min(area.bottom, lastRow);
  const [from, to] = isPinned ? [area.top, bottom] : [rows.countUpTo(area.top - 1) + 1, rows.countUpTo(bottom)];
  if ((to - from + 1) * (area.right - area.left + 1) > MOST_CELLS_READ) throw new Unknown();
  const hasGaps = frame.cleared.length + frame.pinned.length > 0;
  const found: Value[] = [];

  const addResult = (result: CellResult | undefined): void => {
    if (result?.isSubtotal && skipping !== 'nothing') return;
    if (result && result.value === undefined) throw new Unknown();
    found.push(result?.value ?? null);
  };
  const addFramed = (row: number, column: number): void => addResult(resultAt(row, column));
  const addSubtotal = (row: number, column: number): void => {
    if (!values.hasPassed(row)) throw new Unknown();
    addResult(part.results.get(cellKey(row, column)));
  };
  const addData = (row: number, column: number): void => {
    if (hasGaps && frame.isPinned(cellArea(row, column))) throw new Unknown();
    found.push(hasGaps && !rows.holds(cellArea(row, column)) ? null : values.valueAt(row, column, workbook));
  };

  const isPlainColumn =
    area.left === area.right && !hasGaps && skipping === 'nothing' && source.table?.spans.size === 0;
  for (let at = from; at <= to; at++) {
    const nth = at - rows.first;
    if (isPlainColumn && nth >= 0 && nth < rows.rows.length) {
      const end = Math.min(rows.rows.length, to - rows.first + 1);
      for (let each = nth; each < end; each++) found.push(values.valueAt(rows.rows[each], area.left, workbook));
      at += end - nth - 1;
      continue;
    }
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
