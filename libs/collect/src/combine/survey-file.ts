/** The first pass over a file: where its table is, and which rows are records. It keeps nothing of the file's cells. */
import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { ID_TITLE, type JobContext, type TableOptions } from '#contract';
import {
  type Column,
  type ColumnFacts,
  comparableTitle,
  confirmHeader,
  confirmRows,
  findTable,
  mapTable,
  plausibleTables,
  RECORD_ROLES,
  rowsLeftOut,
  type Span,
  type Table,
  type TableMap,
} from '#table';
import { type Input, isBlank, openInput, type Row, shownText } from '#workbook';
import { type Habits, noteHabits } from '../typed-text.js';
import type { GatheredFile } from './gather-files.js';

const VALUES_SHOWN = 3;
/** Such as `007`, or a run of digits that is too long for an amount. */
const CODE = /^(0\d+|\d{11,})$/;

export interface FileColumn extends Column {
  kind: ColumnFacts['kind'];
  hidden: boolean;
  sample: string[];
  /** In a text file or a web page: most of its values look like numbers or dates, and none like a code. */
  isTyped: boolean;
  /** Its digits are text on purpose. */
  holdsCodes: boolean;
}

export interface SurveyedFile {
  readonly file: GatheredFile;
  readonly options: TableOptions;
  readonly sheet: string;
  readonly hasHeader: boolean;
  readonly firstRow: number;
  readonly columns: readonly FileColumn[];
  readonly records: readonly Span[];
  readonly rows: number;
  readonly rowsLeftOut: number;
  /** Only for a text file or a web page. */
  readonly habits: Habits | undefined;
  /** A cell of its records is merged over several rows. */
  readonly mergesDown: boolean;
  readonly hasMoreBeside: boolean;
  readonly hasMoreSheets: boolean;
  /** Equal for files that hold the same rows, even if they were saved again. It knows only their top and their sums. */
  readonly fingerprint: string;
}

/** Tells the records among rows that are asked for from the top down. */
export function recordTest(records: readonly Span[]): (row: number) => boolean {
  let next = 0;
  return (row) => {
    while (next < records.length && records[next].bottom < row) next++;
    return next < records.length && records[next].top <= row;
  };
}

export async function openFile(
  { path, name, workFolder }: GatheredFile,
  options: TableOptions,
  context: JobContext,
): Promise<Input> {
  await mkdir(workFolder, { recursive: true });
  return openInput(options, { ...context, input: { path, name }, workFolder });
}

/** Of several tables, the one on a sheet that is called as the first file's was. */
async function tableIn(input: Input, given: TableOptions, first: SurveyedFile | undefined): Promise<Table> {
  const titles = new Set(first?.columns.map(({ title }) => comparableTitle(title)));
  const isKnown = first && ((title: string): boolean => title !== '' && titles.has(comparableTitle(title)));
  const options = input.sheets.length === 1 ? { ...given, sheet: undefined } : given;
  const tables = await plausibleTables(input, options, isKnown);
  const table =
    (tables.length === 1 ? tables[0] : tables.find(({ sheet }) => sheet.name === first?.sheet)) ??
    (await findTable(input, options, isKnown));
  if (!table.columns.some(({ title }) => isKnown?.(title))) await confirmHeader(input, table, options);
  return table;
}

class TypedColumns {
  readonly habits: Habits = {};
  /** By column: how many more of its values are numbers or dates than are not. */
  readonly lead: number[] = [];
  readonly holdsCodes: boolean[] = [];

  take({ cells }: Row): void {
    for (let at = 0; at < cells.length; at++) {
      if (!cells[at] || this.holdsCodes[at + 1]) continue;
      const value = shownText(cells[at]);
      if (CODE.test(value)) this.holdsCodes[at + 1] = true;
      else this.lead[at + 1] = (this.lead[at + 1] ?? 0) + (noteHabits(this.habits, value, at + 1) ? 1 : -1);
    }
  }
}

async function columnsOf(
  map: TableMap,
  records: readonly Row[],
  typed: TypedColumns | undefined,
): Promise<FileColumn[]> {
  const { hides } = await map.sheet.layout();
  const beside = map.blocks.filter(({ kind }) => kind === 'columns').map(({ area }) => area);
  const own = new Map(map.columns.map((column) => [column.column, column]));
  const isInside = (column: number): boolean =>
    [map, ...beside].some(({ left, right }) => left <= column && column <= right);
  // A column without a title may have its first value far down.
  for (const { left, right } of [map, ...beside]) {
    for (let column = left; column <= right; column++)
      if (!own.has(column) && map.facts.get(column)?.kind !== 'empty')
        own.set(column, { column, letter: '', title: '', value: '' });
  }
  return [...own.values()]
    .filter(({ column, title }) => isInside(column) && title !== ID_TITLE)
    .sort((one, other) => one.column - other.column)
    .map((column) => {
      const cells = records.flatMap((row) =>
        isBlank(row.cells[column.column - 1]) ? [] : (row.cells[column.column - 1] ?? []),
      );
      const areTexts = cells.length > 0 && cells.every(({ type }) => type === 'text');
      return {
        ...column,
        kind: cells.length === 0 ? 'empty' : (map.facts.get(column.column)?.kind ?? 'empty'),
        hidden: hides(column.column),
        sample: [...new Set(cells.map((cell) => shownText(cell).slice(0, 40).toWellFormed()))].slice(0, VALUES_SHOWN),
        isTyped: !!typed && typed.lead[column.column] >= 0,
        holdsCodes: typed
          ? !!typed.holdsCodes[column.column]
          : areTexts && cells.some(({ value }) => CODE.test(String(value))),
      };
    });
}

function fingerprintOf(map: TableMap, rows: number, records: readonly Row[]): string {
  const sums = [...map.facts.values()].map(({ sum }) => sum.point.toPrecision(12));
  const shown = records.map(({ cells }) =>
    cells
      .slice(map.left - 1, map.right)
      .map(shownText)
      .join('\t')
      .trimEnd(),
  );
  return createHash('sha256')
    .update(JSON.stringify([rows, sums, shown]))
    .digest('hex');
}

/** Of all of a file's records. It takes a pass of its own, so it is only for files with one fingerprint. */
export async function digestOf({ sheets }: Input, surveyed: SurveyedFile, signal: AbortSignal): Promise<string> {
  const { records, columns } = surveyed;
  const [hash, isRecord] = [createHash('sha256'), recordTest(records)];
  for await (const { rows } of (sheets.find(({ name }) => name === surveyed.sheet) ?? sheets[0]).rows()) {
    for (const { cells } of rows.filter(({ number }) => isRecord(number)))
      hash.update(JSON.stringify(columns.map(({ column }) => shownText(cells[column - 1]).trimEnd())));
    signal.throwIfAborted();
  }
  return hash.digest('hex');
}

export async function surveyFile(
  input: Input,
  file: GatheredFile,
  options: TableOptions,
  first: SurveyedFile | undefined,
  signal: AbortSignal,
): Promise<{ surveyed: SurveyedFile; map: TableMap }> {
  const table = await tableIn(input, options, first);
  const typed = input.format === 'csv' || input.convertedFrom === 'HTML' ? new TypedColumns() : undefined;
  const map = await mapTable(table, {
    onProgress: () => signal.throwIfAborted(),
    onRow: typed && ((row) => row.number >= table.firstRow && typed.take(row)),
  });
  await confirmRows(input, map);

  const { firstRow, lastRow = Infinity } = map;
  const records = [...map.runs()]
    .filter(({ role }) => RECORD_ROLES.includes(role))
    .map(({ top, bottom }) => ({ top: Math.max(top, firstRow), bottom: Math.min(bottom, lastRow) }))
    .filter(({ top, bottom }) => top <= bottom);
  const rows = records.reduce((sum, { top, bottom }) => sum + bottom - top + 1, 0);
  const sample = map.sample.filter(
    ({ number }) => number >= firstRow && number <= lastRow && RECORD_ROLES.includes(map.roleOf(number)),
  );
  const leftOut = rowsLeftOut(map);
  const others = input.sheets.filter((sheet) => sheet.visible && sheet !== table.sheet);
  const surveyed: SurveyedFile = {
    ...{ file, options, firstRow, records, rows },
    sheet: table.sheet.name,
    hasHeader: map.headerRow >= map.headerTop,
    columns: await columnsOf(map, sample, typed),
    rowsLeftOut: leftOut.rows.length + leftOut.more,
    habits: typed?.habits,
    mergesDown: (await table.sheet.merges()).some(({ top, bottom }) => bottom > top && top >= firstRow),
    hasMoreBeside: map.blocks.some(({ isBeside, kind }) => isBeside && kind !== 'columns'),
    hasMoreSheets: await holdsAnything(others),
    fingerprint: fingerprintOf(map, rows, sample),
  };
  return { surveyed, map };
}

async function holdsAnything(sheets: readonly Table['sheet'][]): Promise<boolean> {
  for (const sheet of sheets) for await (const { rows } of sheet.rows()) if (rows.length > 0) return true;
  return false;
}
