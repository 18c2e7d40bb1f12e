import type { Area } from '../formula/references.js';

/** Some of a sheet's cells, as runs down each column. Rows and columns count from 1. */
export class CellSet {
  /** By column: the first and the last row of each run, in turn. */
  private readonly runs = new Map<number, number[]>();

  /** Areas are added from the top down. */
  add({ top, left, bottom, right }: Area): void {
    for (let column = left; column <= right; column++) {
      const runs = this.runs.get(column);
      if (!runs) this.runs.set(column, [top, bottom]);
      else if (top > runs[runs.length - 1] + 1) runs.push(top, bottom);
      else runs[runs.length - 1] = Math.max(bottom, runs[runs.length - 1]);
    }
  }

  has(row: number, column: number): boolean {
    const runs = this.runs.get(column);
    if (!runs) return false;
    let [low, high] = [0, runs.length / 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (runs[2 * middle + 1] < row) low = middle + 1;
      else high = middle;
    }
    return 2 * low < runs.length && runs[2 * low] <= row;
  }
}
