import Papa from 'papaparse';
import { ask, type JobContext, text } from '#contract';
import type { Cell, Row } from '../cells/cell.js';
import { formatCellRef } from '../cells/references.js';
import type { Area } from '../formula/references.js';
import { cellTooLong, tooManyColumns, tooManyRows, unreadable } from '../errors.js';
import type { RowBatch, Sheet, SheetLayout } from '../input/sheet.js';
import { readText } from '../input/text-file.js';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_CSV_ROWS } from '../limits.js';
import type { Dialect } from './dialect.js';

export interface CsvFile {
  path: string;
  size: number;
  /** Undefined to detect it. */
  encoding: string | undefined;
  dialect: Dialect;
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
const LINE_BREAK = /[\r\n]/;
const QUOTE_OR_LONE_CR = /"|\r[^\n]/;
const UNDECODED = '\ufffd';
const ENCODINGS = {
  'utf-8': 'UTF-8',
  gb18030: 'GBK / GB18030 (简体中文)',
  big5: 'Big5 (繁體中文)',
  'windows-1252': 'Windows-1252 (Western European)',
  shift_jis: 'Shift JIS (日本語)',
  'euc-kr': 'EUC-KR (한국어)',
  'windows-1250': 'Windows-1250 (Central European)',
  'windows-1251': 'Windows-1251 (Кириллица)',
};

export class CsvSheet implements Sheet {
  readonly visible = true;
  private hasWarned = false;

  constructor(
    readonly name: string,
    private readonly file: CsvFile,
    private readonly warn: JobContext['warn'],
  ) {}

  /** The fields as they are, which is quicker than `rows`. */
  async *records(): AsyncGenerator<RecordBatch> {
    const { path, size, encoding, dialect } = this.file;
    let firstRow = 1;
    let pending: string | undefined;

    for await (const chunk of readText(path, encoding)) {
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

  layout(): Promise<SheetLayout> {
    return Promise.resolve({ widthOf: () => undefined, lookOf: () => ({}), declaredTables: [] });
  }

  private parse(source: string, firstRow: number, isLast: boolean): { records: string[][]; rest: string } {
    const { delimiter, newline } = this.file.dialect;
    const input = isLast ? source.replace(/"[ \r]+$/, '"') : source;
    const parsed = new Papa.Parser({ delimiter, newline }).parse(input, 0, !isLast) as Papa.ParseResult<string[]>;
    const records = parsed.data;
    const fault = parsed.errors.find(({ row = 0 }) => isLast || row < records.length);
    if (fault) throw unreadable(text('csv_unclosed_quote', { row: firstRow + (fault.row ?? 0) }));
    if (firstRow + records.length - 1 > MAX_CSV_ROWS) throw tooManyRows(MAX_CSV_ROWS);

    records.forEach((fields, at) => tidyRecord(fields, firstRow + at));
    if (this.file.encoding === undefined && source.includes(UNDECODED)) askEncoding(records, firstRow);
    const mayHoldBreaks = newline === '\r' || QUOTE_OR_LONE_CR.test(source);
    if (mayHoldBreaks && !this.hasWarned) this.warnOfSwallowedRows(records, firstRow);
    return { records, rest: source.slice(parsed.meta.cursor) };
  }

  /** A quote left open until a later `5"`, or one odd line ending, makes valid CSV of several rows in one. */
  private warnOfSwallowedRows(records: string[][], firstRow: number): void {
    const { delimiter } = this.file.dialect;
    const at = records.findIndex((fields, at) => {
      if (!fields.some((field) => LINE_BREAK.test(field))) return false;
      const lines = fields.join(delimiter).split(LINE_BREAK).filter(Boolean);
      const { length: width } = records[at - 1] ?? records[at + 1] ?? fields;
      return width > 1 && lines.length > 1 && lines.every((line) => line.split(delimiter).length === width);
    });
    if (at < 0) return;
    this.hasWarned = true;
    this.warn(text('csv_rows_in_cell', { row: firstRow + at }));
  }
}

export function rowOfRecord(fields: string[], number: number): Row {
  return {
    number,
    cells: fields.map((value): Cell | undefined => (value === '' ? undefined : { type: 'text', value })),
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

/** Bytes that the detected encoding has no character for would otherwise be lost without a word. */
function askEncoding(records: string[][], firstRow: number): void {
  const at = records.findIndex((fields) => fields.some((field) => field.includes(UNDECODED)));
  if (at < 0) return;
  const choices = Object.entries(ENCODINGS).map(([value, label]) => ({ value, label }));
  ask({ option: 'encoding', prompt: text('ask_encoding', { row: firstRow + at }), choices });
}
