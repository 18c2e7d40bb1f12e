import type { Span } from '#table';
import { type Area, formatReference, LAST_ROW, type Token } from '#workbook';

/** Where one sheet gets new rows, and so where its own rows land. */
export class NewRows {
  /** Ascending. */
  private readonly places: number[];
  /** How many new rows stand above the row after each place. */
  private readonly sums = [0];

  /** `counts` says how many come after which row. */
  constructor(
    private readonly counts: ReadonlyMap<number, number>,
    readonly body: Span,
  ) {
    this.places = [...counts.keys()].sort((one, other) => one - other);
    for (const place of this.places) this.sums.push(this.sums[this.sums.length - 1] + this.after(place));
  }

  after(row: number): number {
    return this.counts.get(row) ?? 0;
  }

  rowOf(row: number): number {
    let low = 0;
    for (let high = this.places.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.places[middle] < row) low = middle + 1;
      else high = middle;
    }
    return row + this.sums[low];
  }

  /** With `grows`, an area also takes in the new rows that follow its last one. */
  areaOf<Shape extends Area>(area: Shape, grows: boolean): Shape {
    const bottom = this.rowOf(area.bottom) + (grows ? this.after(area.bottom) : 0);
    return { ...area, top: Math.min(LAST_ROW, this.rowOf(area.top)), bottom: Math.min(LAST_ROW, bottom) };
  }
}

/** By a sheet's name in lower case. */
export type NewRowsBySheet = ReadonlyMap<string, NewRows>;

/**
 * A formula's token once the rows are in. A total's range grows over them, but not one that a data row measures from
 * itself, such as a running sum's. `ownRow` is the formula's row, if it stands in a cell.
 */
export function movedToken(token: Token, bySheet: NewRowsBySheet, ownSheet: string, ownRow = 0): Token {
  if (token.kind !== 'reference' || token.qualifier?.foreign) return token;
  const sheet = token.qualifier?.sheet.toLowerCase() ?? ownSheet;
  const rows = bySheet.get(sheet);
  if (!rows || token.reference.shape === 'columns') return token;
  const { shape, fixed, top, left, bottom, right } = token.reference;
  const isOfDataRow = sheet === ownSheet && rows.body.top <= ownRow && ownRow <= bottom && !fixed.bottom;
  const reference = rows.areaOf(token.reference, shape !== 'cell' && (top < bottom || left === right) && !isOfDataRow);
  return { ...token, reference, text: (token.qualifier?.text ?? '') + formatReference(reference) };
}
