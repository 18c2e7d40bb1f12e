import {
  type CellStyle,
  MAX_CELL_CHARACTERS,
  MAX_ROWS,
  type NewRow,
  type NewSheet,
  type NewValue,
  workbookChunks,
} from '#workbook';
import { sheetName, STYLES } from './styles.js';

export interface TableColumn {
  title: string;
  width: number;
  style: CellStyle;
  headerStyle?: CellStyle;
}

export interface TableToWrite {
  name: string;
  columns: TableColumn[];
  /** In batches. */
  rows: AsyncIterable<NewRow[]>;
  /** For the workbook's properties. */
  keywords?: string;
}

const isTooLong = (value: NewValue): value is string => typeof value === 'string' && value.length > MAX_CELL_CHARACTERS;

const fitted = (row: NewRow): NewRow =>
  row.values.some(isTooLong)
    ? { ...row, values: row.values.map((value) => (isTooLong(value) ? value.slice(0, MAX_CELL_CHARACTERS) : value)) }
    : row;

/** The rows that a sheet cannot hold go on to another, under the same header. */
export async function* sheetsOf({ name, columns, rows }: TableToWrite, most = MAX_ROWS): AsyncGenerator<NewSheet> {
  const header = {
    values: columns.map(({ title }) => title || null),
    styles: columns.map(({ headerStyle }) => headerStyle ?? STYLES.header),
  };
  const batches = rows[Symbol.asyncIterator]();
  let waiting: NewRow[] = [];
  const hasMore = async (): Promise<boolean> => {
    while (waiting.length === 0) {
      const next = await batches.next();
      if (next.done) return false;
      waiting = next.value.map(fitted);
    }
    return true;
  };
  async function* sheetRows(): AsyncGenerator<NewRow[]> {
    yield [fitted(header)];
    for (let room = most - 1; room > 0 && (await hasMore());) {
      const batch = waiting.splice(0, room);
      room -= batch.length;
      yield batch;
    }
  }

  try {
    for (let number = 1; number === 1 || (await hasMore()); number++) {
      yield {
        name: sheetName(name) + (number > 1 ? ` ${number}` : ''),
        columns,
        frozenHeader: true,
        rows: sheetRows(),
      };
    }
  } finally {
    await batches.return?.();
  }
}

/** The bytes of a workbook that holds the table. Without a scratch file they are gathered in memory, deflated. */
export const tableChunks = (table: TableToWrite, scratchPath?: string): AsyncGenerator<Uint8Array> =>
  workbookChunks({ sheets: sheetsOf(table), keywords: table.keywords, scratchPath });
