/** What a split with `fill_in` keeps of each part, so that a returned file is trusted for nothing but its answers. */

/** A sheet of a part that has cells to fill in. Its columns are numbered as in the source. */
export interface FormSheet {
  /** Its name in the part, and in the source. */
  name: string;
  source: string;
  /** The header's rows in the part. Without a header, `bottom` is above `top`. */
  header: { top: number; bottom: number };
  idColumn: number;
  asked: number[];
  /** The columns that the sheet was split by. */
  keys: number[];
  /** The source row of each row that has an id, from the top down. */
  rows: number[];
  /** Asked cells that a merge covers in the source, with the row that holds the merge's value. */
  covered: [row: number, column: number, top: number][];
  /** In the source: the table’s rows, and the data row after which this part’s added rows go. */
  body: { top: number; bottom: number };
  addAfter: number;
}

export interface Form {
  /** What all the ids of this part begin with. */
  tag: string;
  sheets: FormSheet[];
}

/** A row of the source that sums up the rows from `top` to `bottom`. */
export type TotalRow = [row: number, top: number, bottom: number];

/** An item of a split's list `totals`, for a sheet that has typed ones. */
export interface SheetTotals {
  sheet: string;
  rows: TotalRow[];
}

/** The same in every language, since a file may be filled in under another than it was split in. */
export const ID_TITLE = 'Sheetmill ID';

/** No digits, so that no program takes an id for a number or counts it up when it is dragged. */
export const ID_LETTERS = 'bcdfghjkmnpqrstv';
export const TAG_LENGTH = 10;
export const SERIAL_LENGTH = 8;
const ROW_ID = new RegExp(`^[${ID_LETTERS}]{${TAG_LENGTH}}-[${ID_LETTERS}]{${SERIAL_LENGTH}}$`);

export const isRowId = (text: string): boolean => text.length === TAG_LENGTH + SERIAL_LENGTH + 1 && ROW_ID.test(text);

/** A return is checked in memory, beside the part that was sent. */
export const MOST_FORM_CELLS = 2_000_000;

const DAY_MS = 86_400_000;
export const DAYS_KEPT = { afterDueDate: 30, withoutDueDate: 60 };
export const FURTHEST_DUE_DAYS = 366;

export const isTooFarOff = (dueDate: string): boolean => Date.parse(dueDate) > Date.now() + FURTHEST_DUE_DAYS * DAY_MS;

/** Until when a round that begins, or is extended, now keeps its files. */
export function roundKeptUntil(dueDate: string | null | undefined): string {
  const from = dueDate ? Math.max(Date.now(), Date.parse(dueDate) + DAY_MS) : Date.now();
  return new Date(from + DAYS_KEPT[dueDate ? 'afterDueDate' : 'withoutDueDate'] * DAY_MS).toISOString();
}

/** The one item of a split's list `round`. */
export interface StoredRound {
  due_date: string | null;
  /** The end of that day by the server's clock. */
  due_at: string | null;
  closed: boolean;
}

export const roundDue = (dueDate: string | undefined): Omit<StoredRound, 'closed'> => ({
  due_date: dueDate ?? null,
  due_at: dueDate ? new Date(`${dueDate}T23:59:59.999`).toISOString() : null,
});
