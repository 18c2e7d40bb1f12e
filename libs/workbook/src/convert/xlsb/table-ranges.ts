import { type Area, formatReference } from '../../formula/references.js';
import { bitsOf, type Cursor, hasBit } from '../binary/cursor.js';
import { sheetsQualifier } from '../formulas/names.js';
import { isOnSheet } from '../target/setup-xml.js';
import type { XlsbRecord } from './records.js';

const ROWS = { all: 0x01, headers: 0x02, data: 0x04, totals: 0x08, own: 0x10 };

/** The Excel tables of an xlsb. They become plain ranges, so a formula's `Sales[Amount]` becomes the cells that it means. */
export class TableRanges {
  private readonly tables = new Map<number, { sheet: string; area: Area; headers: number; totals: number }>();

  add(record: XlsbRecord, sheet: string): void {
    const area = record.area();
    const [, id, headers, totals] = [0, 1, 2, 3].map(() => record.u32());
    this.tables.set(id, { sheet, area, headers, totals });
  }

  /** Reads the rest of a structured reference's token. `row` is that of the formula. */
  rangeOf(token: Cursor, row: number): string | undefined {
    const [, flags, id, first, last] = [token.u16(), token.u16(), token.u32(), token.u16(), token.u16()];
    const table = this.tables.get(id);
    // It is marked as broken, or as in another workbook.
    if (!table || hasBit(flags, 12) || hasBit(flags, 13)) return undefined;
    const [columns, rows] = [bitsOf(flags, 0, 2), bitsOf(flags, 2, 5) || ROWS.data];
    const { area } = table;
    const [dataTop, dataBottom] = [area.top + table.headers, area.bottom - table.totals];
    const isOwnRow = rows === ROWS.own;
    if (isOwnRow && (row < dataTop || row > dataBottom)) return undefined;
    const range = {
      top: isOwnRow ? row : rows & (ROWS.all | ROWS.headers) ? area.top : rows & ROWS.data ? dataTop : dataBottom + 1,
      bottom: isOwnRow
        ? row
        : rows & (ROWS.all | ROWS.totals)
          ? area.bottom
          : rows & ROWS.data
            ? dataBottom
            : dataTop - 1,
      left: area.left + (columns > 0 ? first : 0),
      right: columns > 0 ? area.left + (columns === 1 ? first : last) : area.right,
    };
    if (!isOnSheet(range) || range.right > area.right) return undefined;
    const shape = range.top === range.bottom && range.left === range.right ? 'cell' : 'range';
    const fixed = { top: !isOwnRow, bottom: !isOwnRow, left: true, right: true };
    return sheetsQualifier(table.sheet) + formatReference({ ...range, shape, fixed });
  }
}
