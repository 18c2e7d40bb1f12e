import { type RowScanner, rowScannerFor } from '#workbook';

/** Takes cells out of a data row, which can then be copied as quickly as any other. */
export class CellStripper {
  private readonly stripped: RowScanner;
  private bytes = Buffer.alloc(0);

  constructor(
    sheetPath: string,
    private readonly isGone: (row: number, column: number) => boolean,
  ) {
    this.stripped = rowScannerFor(sheetPath);
  }

  /** Only valid until the next call. */
  strip(scanner: RowScanner): RowScanner {
    const { bytes, row, rowStart, rowEnd, cellCount, column, cellStart, cellEnd } = scanner;
    if (this.bytes.length < rowEnd - rowStart) this.bytes = Buffer.allocUnsafe(2 * (rowEnd - rowStart));
    let [from, length] = [rowStart, 0];
    for (let cell = 0; cell < cellCount; cell++) {
      if (!this.isGone(row, column[cell])) continue;
      length += bytes.copy(this.bytes, length, from, cellStart[cell]);
      from = cellEnd[cell];
    }
    if (from === rowStart) return scanner;
    length += bytes.copy(this.bytes, length, from, rowEnd);
    this.stripped.row = 0;
    this.stripped.load(this.bytes.subarray(0, length));
    this.stripped.next();
    return this.stripped;
  }
}
