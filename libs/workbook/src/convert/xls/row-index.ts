const XLS_ROWS = 2 ** 16;

/** Where the records of each row of an xls's sheet begin. Rows count from 0. Lists of numbers would take far more memory. */
export class RowIndex {
  /** One more than the last row that has a record. */
  rowCount = 0;
  /** For each record, in turn: where it begins, and the place here of its row's next. Place 0 stands for none. */
  private links = new Uint32Array(1 << 10);
  private used = 2;
  private readonly first = new Uint32Array(XLS_ROWS);
  private readonly last = new Uint32Array(XLS_ROWS);

  add(row: number, start: number): void {
    if (this.used === this.links.length) {
      const larger = new Uint32Array(2 * this.used);
      larger.set(this.links);
      this.links = larger;
    }
    if (this.last[row] > 0) this.links[this.last[row] + 1] = this.used;
    else this.first[row] = this.used;
    this.last[row] = this.used;
    this.links[this.used] = start;
    this.used += 2;
    this.rowCount = Math.max(this.rowCount, row + 1);
  }

  has(row: number): boolean {
    return this.first[row] > 0;
  }

  visit(row: number, visit: (start: number) => void): void {
    for (let at = this.first[row]; at > 0; at = this.links[at + 1]) visit(this.links[at]);
  }
}
