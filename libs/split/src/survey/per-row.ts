/** A whole number for each row of a sheet, 0 until it is set. */
export class PerRow {
  private values = new Int32Array(1024);

  at(row: number): number {
    return row < this.values.length ? this.values[row] : 0;
  }

  set(row: number, value: number): void {
    if (row >= this.values.length) {
      const larger = new Int32Array(Math.max(row + 1, 4 * this.values.length));
      larger.set(this.values);
      this.values = larger;
    }
    this.values[row] = value;
  }
}
