import { LAST_COLUMN } from '../formula/references.js';

/** Some of a sheet's cells. Rows and columns count from 1. */
export class CellSet {
  private readonly places = new Set<number>();

  add(row: number, column: number): void {
    this.places.add(row * LAST_COLUMN + column);
  }

  has(row: number, column: number): boolean {
    return this.places.has(row * LAST_COLUMN + column);
  }
}
