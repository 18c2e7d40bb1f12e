import Papa from 'papaparse';
import { ask, type JobContext, type TableOptions, text } from '#contract';
import type { Cell, Row } from '../cells/cell.js';
import { formatCellRef } from '../cells/references.js';
import type { Area } from '../formula/references.js';
import { cellTooLong, tooManyColumns, tooManyRows, unreadable } from '../errors.js';
import type { RowBatch, Sheet, SheetLook } from '../input/sheet.js';
import type { TextFile } from '../input/text-file.js';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_CSV_ROWS } from '../limits.js';
import type { Dialect } from './dialect.js';
import { rowsWithin } from './stray-quotes.js';
import { valuesOfRecord } from './text-guards.js';

export interface CsvFile {
  source: TextFile;
  dialect: Dialect;
  rowsInCells: TableOptions['rows_in_cells'];
}

export interface RecordBatch {
  /** One for each row, also an empty one. */
  records: string[][];
  /** The number of the first. */
  firstRow: number;
  bytesRead: number;
  bytesTotal: number;
}

const MAX_RECORD_CHARACTERS = 2_000_000;
const QUOTE_OR_LONE_CR = /"|\r[^\n]/;
const SAMPLE_CHARACTERS = 60;

export class CsvSheet implements Sheet {
  readonly visible = true;
  private hasWarned = false;

  constructor(
    readonly name: string,
    private readonly file: CsvFile,
    private readonly warn: JobContext['warn'],
  ) {}

  /** It begins with a line such as `sep=|`, without which Excel might not divide it. */
  get declaresDelimiter(): boolean {
    return this.file.dialect.skip > 0;
  }

  get encoding(): string {
    return this.file.source.encoding;
  }

  /** The fields as the file spells them, which is quicker than `rows`. `valuesOfRecord` gives what they stand for. */
  async *records(): AsyncGenerator<RecordBatch> {
    const { source, dialect } = this.file;
    const { size } = source;
    let firstRow = 1;
    let pending: string | undefined;

    for await (const chunk of source.chunks()) {
      pending = pending === undefined ? chunk.text.slice(dialect.skip) : pending + chunk.text;
      const { records, rest } = this.parse(pending, firstRow, false);
      yield { records, firstRow, bytesRead: chunk.bytesRead, bytesTotal: size };
      firstRow += records.length;
      pending = rest;
      // No row is this long, so parsing it as the last one names what is wrong with it.
      if (pending.length > MAX_RECORD_CHARACTERS) {
        this.parse(pending, firstRow, true);
        throw cellTooLong(`${firstRow}:${firstRow}`);
      }
    }
    // Old DOS programs end a file with Ctrl-Z.
    if (pending && pending !== '\x1a') {
      yield { records: this.parse(pending, firstRow, true).records, firstRow, bytesRead: size, bytesTotal: size };
    }
  }

  async *rows(): AsyncGenerator<RowBatch> {
    for await (const { records, firstRow, bytesRead, bytesTotal } of this.records()) {
      const rows = records.map((fields, at) => rowOfRecord(fields, firstRow + at));
      yield { rows: rows.filter(({ cells }) => cells.some(Boolean)), bytesRead, bytesTotal };
    }
  }

  merges(): Promise<Area[]> {
    return Promise.resolve([]);
  }

  layout(): Promise<SheetLook> {
    return Promise.resolve({
      widthOf: () => undefined,
      hides: () => false,
      lookOf: () => ({}),
      declaredTables: [],
      pivots: [],
    });
  }

  private parse(source: string, firstRow: number, isLast: boolean): { records: string[][]; rest: string } {
    const { delimiter, newline } = this.file.dialect;
    const input = isLast ? source.replace(/"[ \r]+$/, '"') : source;
    const parsed = new Papa.Parser({ delimiter, newline }).parse(input, 0, !isLast) as Papa.ParseResult<string[]>;
    const fault = parsed.errors.find(({ row = 0 }) => isLast || row < parsed.data.length);
    if (fault) throw unreadable(text('csv_unclosed_quote', { row: firstRow + (fault.row ?? 0) }));
    parsed.data.forEach((fields, at) => tidyRecord(fields, firstRow + at));
    const mayHideRows = newline === '\r' || QUOTE_OR_LONE_CR.test(source);
    const records = mayHideRows ? this.withHiddenRows(parsed.data, firstRow) : parsed.data;
    if (firstRow + records.length - 1 > MAX_CSV_ROWS) throw tooManyRows(MAX_CSV_ROWS);
    return { records, rest: source.slice(parsed.meta.cursor) };
  }

  private withHiddenRows(parsed: string[][], firstRow: number): string[][] {
    const { dialect, rowsInCells } = this.file;
    const records: string[][] = [];
    for (const fields of parsed) {
      const within = rowsWithin(fields, dialect);
      const row = firstRow + records.length;
      if (within && !rowsInCells) askAboutRows(fields, row, dialect);
      if (within && rowsInCells === 'keep' && !this.hasWarned) {
        this.hasWarned = true;
        this.warn(text('csv_rows_in_cell', { row }));
      }
      if (within && rowsInCells === 'separate') records.push(...within);
      else records.push(fields);
    }
    return records;
  }
}

function askAboutRows(fields: string[], row: number, { delimiter }: Dialect): never {
  const cell = fields.find((field) => /[\r\n]/.test(field)) ?? fields.join(delimiter);
  const sample = cell
    .slice(0, SAMPLE_CHARACTERS)
    .toWellFormed()
    .replace(/[\r\n]+/g, ' ↵ ')
    .trim();
  const choices = (['separate', 'keep'] as const).map((value) => ({ value, label: text(`rows_in_cells_${value}`) }));
  return ask({ option: 'rows_in_cells', prompt: text('ask_rows_in_cells', { row, sample }), choices });
}

export function rowOfRecord(fields: string[], number: number): Row {
  return {
    number,
    cells: valuesOfRecord(fields).map((value): Cell | undefined =>
      value === '' ? undefined : { type: 'text', value },
    ),
  };
}

function tidyRecord(fields: string[], row: number): void {
  if (fields.length > MAX_COLUMNS) throw tooManyColumns(row);
  const last = fields.length - 1;
  if (fields[last].endsWith('\r')) fields[last] = fields[last].slice(0, -1);
  for (let at = 0; at <= last; at++) {
    if (fields[at].length > MAX_CELL_CHARACTERS) throw cellTooLong(formatCellRef(row, at + 1));
  }
}
