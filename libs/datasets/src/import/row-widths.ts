const ROWS_NAMED = 20;

/**
 * Finds the rows of a CSV that have more separators than most. Where the last column is blank, a stray one moves
 * values to the right without pushing any past the header. That looks the same as a harmless separator at the end.
 */
export class RowWidths {
  private readonly byWidth = new Map<number, { count: number; rows: number[] }>();

  add(row: number, width: number): void {
    let alike = this.byWidth.get(width);
    if (!alike) this.byWidth.set(width, (alike = { count: 0, rows: [] }));
    if (alike.count++ < ROWS_NAMED) alike.rows.push(row);
  }

  /** The rows that are wider than both the header and the usual row. */
  widerThan(headerWidth: number): { rows: number[]; more: number } {
    const commonestFirst = [...this.byWidth].sort(([a, one], [b, other]) => other.count - one.count || a - b);
    const usual = Math.max(headerWidth, commonestFirst.at(0)?.[0] ?? 0);
    const wider = commonestFirst.flatMap(([width, alike]) => (width > usual ? alike : []));
    const rows = wider
      .flatMap((alike) => alike.rows)
      .sort((a, b) => a - b)
      .slice(0, ROWS_NAMED);
    return { rows, more: wider.reduce((sum, { count }) => sum + count, 0) - rows.length };
  }
}
