import { JobError, text } from '#contract';
import { namesFigure, type TableMap } from '#table';
import type { Area } from '#workbook';
import type { Surroundings } from '../plan/surroundings.js';
import type { CsvSplit } from './csv-split.js';
import { isFigureText, isFilled } from './lines.js';

const MAX_FRAME_CELLS = 200_000;

export interface FrameRow {
  row: number;
  fields: string[];
  /** All the figures of a `total` are the whole table's, and those of a `title` may be. A `fixed` row never changes. */
  role: 'total' | 'title' | 'fixed';
}

/** What every part has around its own rows. */
export interface Frame {
  above: FrameRow[];
  below: FrameRow[];
  /** A row without the surroundings that stand in it or beside it. */
  ownFields: (row: number, fields: string[]) => string[];
}

const crosses = ({ top, bottom }: Area, row: number): boolean => top <= row && row <= bottom;

function picked(fields: string[], stays: (column: number) => boolean): string[] {
  const left = fields.map((field, at) => (stays(at + 1) ? field : ''));
  return left.slice(0, left.findLastIndex((field, at) => stays(at + 1) && field !== '') + 1);
}

/** Gathers the titles, the header and the footer. */
export async function readFrame(
  split: CsvSplit,
  table: TableMap,
  { cleared, kept, pinned }: Surroundings,
): Promise<Frame> {
  const { body } = table;
  const apart = [...cleared, ...pinned];
  const ownFields = (row: number, fields: string[]): string[] => {
    const areas = apart.filter((area) => crosses(area, row));
    if (areas.length === 0) return fields;
    const own = picked(fields, (column) => !areas.some(({ left, right }) => left <= column && column <= right));
    while (own.length < Math.min(table.right, fields.length) && own.length > 0) own.push('');
    return own;
  };
  const roleOf = (row: number, fields: string[]): FrameRow['role'] => {
    if (table.roleOf(row) === 'header' || kept.some((area) => !pinned.includes(area) && crosses(area, row)))
      return 'fixed';
    return row > table.headerRow || labelsFigure(fields) ? 'total' : 'title';
  };

  const end = split.options.footer === 'drop' ? 0 : ([...table.runs()].at(-1)?.bottom ?? 0);
  const last = Math.max(body.top - 1, end > body.bottom ? end : 0, ...pinned.map(({ bottom }) => bottom));
  const frame: Frame = { above: [], below: [], ownFields };
  const beside: FrameRow[] = [];
  let cells = 0;
  for await (const { records, firstRow } of split.input.sheets[0].records()) {
    for (const [at, all] of records.slice(0, Math.max(0, last - firstRow + 1)).entries()) {
      const row = firstRow + at;
      for (const area of pinned.filter((each) => crosses(each, row))) {
        const fields = picked(all, (column) => area.left <= column && column <= area.right);
        beside.push({ row, fields, role: kept.includes(area) ? 'fixed' : 'total' });
        cells += fields.length;
      }
      if (row >= body.top && (row <= body.bottom || row > end)) continue;
      const fields = ownFields(row, all);
      if (!fields.some(isFilled) && all.some(isFilled)) continue;
      frame[row < body.top ? 'above' : 'below'].push({ row, fields, role: roleOf(row, fields) });
      cells += fields.length;
    }
    if (cells > MAX_FRAME_CELLS)
      throw new JobError(
        'limit_exceeded',
        text('limit_surroundings', { sheet: table.sheet.name, cells: MAX_FRAME_CELLS }),
      );
    if (firstRow + records.length > last) break;
  }
  const { below } = frame;
  while (below.length > 0 && !below[below.length - 1].fields.some(isFilled)) below.pop();
  // A part is too short to have them beside it.
  if (beside.length > 0) frame.below = [...below, { row: 0, fields: [], role: 'fixed' }, ...beside];
  return frame;
}

/** As in `Average:,105`. */
const labelsFigure = (fields: string[]): boolean =>
  fields.some((field, at) => namesFigure(field) && isFigureText(fields.at(at + 1) ?? ''));
