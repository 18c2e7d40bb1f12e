import { text } from '#contract';
import { isFigureText, isTypedDate, shownText, type Table } from '#workbook';
import { KEYS_PER_PART, tooManyParts } from '../plan/plan.js';
import { Body } from '../survey/body.js';
import { KeyColumn } from '../survey/key-column.js';
import { RowLog } from '../survey/row-log.js';
import { ColumnSums } from './column-sums.js';
import type { CsvSplit } from './index.js';
import { isFilled } from './lines.js';

/** More cells than this beside a table are no summary of it, but belong to their rows. */
const MAX_CELLS_BESIDE = 100_000;

export interface CsvRow {
  row: number;
  fields: string[];
}

/** The table's fields in a record: from `start`, up to but without `end`. */
export interface FieldSpan {
  start: number;
  end: number;
}

export interface CsvSurvey {
  body: Body;
  span: FieldSpan;
  /** The rows from the header down that have something past an empty column, with only that left in them. */
  beside: CsvRow[];
}

/** Reads every row once, for its keys and for what tells data from totals and notes. */
export async function surveyCsv(split: CsvSplit): Promise<CsvSurvey> {
  const { input, table, columns, options, context } = split;
  const span = spanAround(
    table,
    columns.map(({ column }) => column),
  );
  const keys = columns.map(({ column, title }) => new KeyColumn(column, title));
  const header = table.sample.find(({ number }) => number === table.headerRow)?.cells ?? [];
  const titles = header.slice(span.start, span.end).map((cell) => shownText(cell).trim());
  const log = new RowLog(keys, titles.filter(isFilled));
  const beside: CsvRow[] = [];
  let cellsBeside = 0;
  let lastFigures: CsvRow | undefined;
  const phase = text('split_reading', { sheet: table.sheet.name });

  for await (const { records, firstRow, bytesRead, bytesTotal } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries()) {
      const row = firstRow + at;
      if (row < table.headerTop) continue;
      const end = endOfTable(fields, span);
      const outside =
        (span.start > 0 || end < fields.length) &&
        fields.some((field, index) => (index < span.start || index >= end) && isFilled(field));
      if (outside && (cellsBeside += fields.length) <= MAX_CELLS_BESIDE) {
        beside.push({ row, fields: [...fields].fill('', span.start, end) });
      }
      if (row < table.firstRow) continue;

      const texts: string[] = [];
      let numbers = 0;
      for (let index = span.start; index < end; index++) {
        const field = fields[index];
        if (isFigureText(field) || isTypedDate(field)) numbers++;
        else if (isFilled(field)) texts.push(field);
      }
      const filled = numbers + texts.length;
      if (filled === 0 && !outside) continue;
      if (row <= (table.lastRow ?? row))
        for (const key of keys) key.put(row, key.idOf(fields.at(key.column - 1) ?? ''));
      log.add({ row, filled, numbers, texts: texts.length, text: (nth) => texts[nth], outside: outside ? end + 1 : 0 });
      if (numbers === 0) continue;
      const mayBeTotal = texts.length <= 1 && filled < titles.length && !log.hasCommonKey(row);
      lastFigures = mayBeTotal ? { row, fields } : undefined;
    }
    const { parts } = context.limits;
    if (keys.some((key) => key.texts.length > KEYS_PER_PART * parts)) throw tooManyParts(parts, options);
    context.progress({ step: 'reading', phase, unit: 'bytes', done: bytesRead, total: bytesTotal });
    context.signal.throwIfAborted();
  }
  if (
    lastFigures &&
    !table.lastRow &&
    !log.totalClues.has(lastFigures.row) &&
    (await repeatsSums(lastFigures, split))
  ) {
    const { row } = lastFigures;
    log.totalClues.set(row, {
      summed: { top: table.firstRow, bottom: row - 1 },
      labelComesFirst: false,
      otherTexts: 0,
    });
  }
  const body = new Body(log, { first: table.firstRow, last: table.lastRow });
  return { body, span, beside: cellsBeside > MAX_CELLS_BESIDE ? [] : beside };
}

/** Whether a last row with no word for a total is one all the same. Only such a row costs this further pass. */
async function repeatsSums(last: CsvRow, { input, table, context }: CsvSplit): Promise<boolean> {
  const figures = last.fields.flatMap((content, field) => (isFigureText(content) ? field : []));
  const sums = new ColumnSums(figures, 1);
  for await (const { records, firstRow } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries())
      if (table.firstRow <= firstRow + at && firstRow + at < last.row) sums.add(0, fields);
    context.signal.throwIfAborted();
  }
  const terms = figures.map((field) => sums.shownBy(last.fields[field], field)?.terms ?? 0);
  return terms.reduce((sum, count) => sum + (count > 1 ? count : 0), 0) >= 4;
}

/** The table's widest run of columns, grown to take in the keys. */
function spanAround({ left, right, columns }: Table, keys: number[]): FieldSpan {
  const used = new Set(columns.map(({ column }) => column));
  let [first, last] = [Math.min(left, ...keys), Math.max(right, ...keys)];
  while (used.has(first - 1)) first--;
  while (used.has(last + 1)) last++;
  return { start: first - 1, end: last };
}

/** A row may run on past the last title. Only an empty field sets something apart from it. */
export function endOfTable(fields: string[], span: FieldSpan): number {
  let end = Math.min(span.end, fields.length);
  while (end < fields.length && isFilled(fields[end])) end++;
  return end;
}
