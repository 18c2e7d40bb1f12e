/** From one row to another, both included. */
export type RowRange = [first: number, last: number];

/** Whether a row lies in any of the ranges. */
export function memberOf(ranges: RowRange[]): (row: number) => boolean {
  const members = new Uint8Array(ranges.reduce((highest, [, last]) => Math.max(highest, last), 0) + 1);
  for (const [first, last] of ranges) members.fill(1, first, last + 1);
  return (row) => members[row] === 1;
}

/** The ranges, less some rows that ascend. */
export function without(ranges: RowRange[], rows: number[]): RowRange[] {
  return ranges.flatMap(([first, last]) => {
    const cuts = [first - 1, ...rows.filter((row) => row >= first && row <= last), last + 1];
    const pieces = cuts.slice(1).map((cut, at): RowRange => [cuts[at] + 1, cut - 1]);
    return pieces.filter(([from, to]) => from <= to);
  });
}

/** Rows that ascend, as ranges. */
export function rangesOf(rows: number[]): RowRange[] {
  const ranges: RowRange[] = [];
  for (const row of rows) {
    const last = ranges.at(-1);
    if (last?.[1] === row - 1) last[1] = row;
    else ranges.push([row, row]);
  }
  return ranges;
}

export const rowsOf = (ranges: RowRange[]): number[] =>
  ranges.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
