import type { Role, TableMap } from '#table';
import type { Row } from '#workbook';
import { idOf, keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import type { CheckedRow } from './checked-row.js';
import type { FirstRows } from './first-rows.js';
import type { RowChecker } from './row-checker.js';

const ROWS_NAMED = 20;
const NO_RECORDS: Role[] = ['band', 'subtotal', 'furniture', 'total', 'note', 'other'];

/** The records that a file names in any row, whether or not that row is imported. */
export class FileKeys {
  /** The first rows that may be any record's. */
  readonly unreadable: number[] = [];

  /** `keys` gains those of the checked rows as their duplicates are sought. */
  constructor(
    private readonly dataset: Definition,
    private readonly keys: FirstRows,
  ) {}

  has(key: Value[]): boolean {
    return this.keys.holderOf(idOf(key)) !== undefined;
  }

  takeChecked({ row, values, errors }: CheckedRow): void {
    // In a row with an extra cell, the key's column may hold its neighbour's value.
    const hasMoved = errors?.some(({ field }) => field === null);
    if (hasMoved || keyOf(this.dataset, values).some((part) => part === null)) this.cannotRead(row);
  }

  /** Takes the rows that were skipped or lie outside the chosen ones. Only `isThorough` reads a plain table again. */
  async takeOthers(table: TableMap, checker: RowChecker, isThorough: boolean): Promise<void> {
    const { headerTop, headerRow, firstRow, lastRow = Infinity } = table;
    const take = (row: Row): void => {
      const { number } = row;
      const role = table.roleOf(number);
      const isChosen = number >= firstRow && number <= lastRow;
      if ((number >= headerTop && number <= headerRow) || (isChosen && !NO_RECORDS.includes(role))) return;
      const parts = checker.keyIn(row);
      const key = parts.map(({ value }) => value);
      if (key.every((part) => typeof part === 'string')) this.keys.claim(idOf(key), number);
      // A word such as “Total” is no mistyped key.
      else if (number > headerRow && !NO_RECORDS.includes(role) && parts.some(({ typed }) => /\d/.test(String(typed))))
        this.cannotRead(number);
    };

    const hasUnkeptRows = [...table.runs()].some(({ role }) => role === 'other' || role === 'furniture');
    const isNarrowed = lastRow < Infinity || firstRow > (table.numberingRow ?? headerRow) + 1 || headerRow < headerTop;
    if (!isNarrowed && !(isThorough && hasUnkeptRows)) return table.around.forEach(take);
    for await (const { rows } of table.sheet.rows()) rows.forEach(take);
  }

  private cannotRead(row: number): void {
    if (this.unreadable.length < ROWS_NAMED) this.unreadable.push(row);
  }
}
