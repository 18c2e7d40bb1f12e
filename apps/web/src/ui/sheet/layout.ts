import type { Preview, PreviewCell } from '#contract';

type PreviewRow = Preview['rows'][number];

export interface GridCell extends PreviewCell {
  /** Counted from 0. */
  column: number;
  columnSpan: number;
  rowSpan: number;
}

export interface GridRow extends Omit<PreviewRow, 'cells'> {
  cells: GridCell[];
  /** Rows before this one are not in the preview. */
  afterGap: boolean;
}

/** Turns a preview into an HTML table's rows: merges become spans, and a title runs on over the empty cells beside it. */
export function layOut({ rows, columns, merges }: Preview): GridRow[] {
  const mergeAt = (row: number, column: number): Preview['merges'][number] | undefined =>
    merges.find(({ top, bottom, left, right }) => row >= top && row <= bottom && column >= left - 1 && column < right);

  return rows.map(({ row, role, cells }, index) => {
    const afterGap = index > 0 && rows[index - 1].row !== row - 1;
    const isFree = (column: number): boolean =>
      column < columns.length && !cells[column]?.text && !cells[column]?.fill && !mergeAt(row, column);

    const laid: GridCell[] = [];
    for (let column = 0; column < columns.length;) {
      const cell: GridCell = { ...(cells[column] ?? { text: '' }), column, columnSpan: 1, rowSpan: 1 };
      const merge = mergeAt(row, column);
      if (merge) {
        cell.columnSpan = Math.min(merge.right, columns.length) - column;
        while (row + cell.rowSpan <= merge.bottom && rows[index + cell.rowSpan]?.row === row + cell.rowSpan) {
          cell.rowSpan++;
        }
      } else if (role !== 'data' && role !== 'header' && cell.text && !cell.fill && (cell.align ?? 'left') === 'left') {
        while (isFree(column + cell.columnSpan)) cell.columnSpan++;
      }
      const coveredFromAbove = merge && merge.top < row && index > 0 && !afterGap;
      if (!coveredFromAbove) laid.push(cell);
      column += cell.columnSpan;
    }
    return { row, role, cells: laid, afterGap };
  });
}

/** The numbers of the rows that have one of these roles, as runs: `['1–3', '1204']`. */
export function rowRuns({ rows }: Preview, roles: PreviewRow['role'][]): string[] {
  const runs: [first: number, last: number][] = [];
  for (const { row } of rows.filter(({ role }) => roles.includes(role))) {
    const run = runs.at(-1);
    if (run?.[1] === row - 1) run[1] = row;
    else runs.push([row, row]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
}
