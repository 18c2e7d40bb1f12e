/** The second pass over a file: copies its records into the result. */
import { type JobContext, text } from '#contract';
import { dataRows, type Role, type Span } from '#table';
import {
  type Area,
  type Cell,
  CellType,
  formatCellRef,
  type ListWriter,
  type NumberFormat,
  numberFormatOf,
  type RowScanner,
  rowScannerFor,
  type Sheet,
  withoutResult,
  XlsxSheet,
} from '#workbook';
import { readTyped } from '../typed-text.js';
import type { ColumnLook, Looks } from './looks.js';
import { type FileColumn, recordTest, type SurveyedFile } from './survey-file.js';

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

/** One column of the result, and where this file has it. */
export interface Route {
  to: number;
  from: FileColumn | undefined;
  look: ColumnLook;
  /** A text file's digits become numbers here. */
  readsTyped: boolean;
}

export interface Copying {
  writer: ListWriter;
  looks: Looks;
  routes: readonly Route[];
  /** The last column, for the file's name. */
  source: Route;
  /** Its cells keep their own styles. */
  isModel: boolean;
  /** The result's row above this file's first, and the list that takes its merged cells. */
  rowAbove: number;
  merges: Area[];
  onRows: (copied: number) => void;
  warn: JobContext['warn'];
}

export class FileCopy {
  private rows = 0;
  private readonly nameIndex: number;
  /** By route: the result's style for each number format. */
  private readonly styles: Map<NumberFormat, number>[];
  private readonly formats = new Map<string, NumberFormat>();
  private readonly warned = new Set<string>();

  constructor(
    private readonly surveyed: SurveyedFile,
    private readonly copying: Copying,
  ) {
    this.nameIndex = copying.writer.addText(surveyed.file.name);
    this.styles = copying.routes.map(() => new Map<NumberFormat, number>());
  }

  /** Gives how many rows it copied. */
  async run(sheet: Sheet): Promise<number> {
    const { mergesDown, habits } = this.surveyed;
    if (sheet instanceof XlsxSheet && !mergesDown && !habits) await this.copyStored(sheet);
    else await this.copyCells(sheet);
    return this.rows;
  }

  /** The quick way: numbers and strings are copied as they are stored. */
  private async copyStored(sheet: XlsxSheet): Promise<void> {
    const { writer, routes, isModel, onRows } = this.copying;
    const { workbook } = sheet;
    const { strings, styles, date1904 } = workbook;
    await strings.load();
    const newIndexes = new Int32Array(strings.count);
    const numberStyles = routes.map((): number[] => []);
    const columns = routes.map(({ from }) => from?.column ?? 0);
    const isRecord = recordTest(this.surveyed.records);
    const scanner = rowScannerFor(sheet.entry.path);

    for await (const run of sheet.stream()) {
      for (scanner.load(run); scanner.next();) {
        if (!isRecord(scanner.row)) continue;
        const { type, style, stringIndex } = scanner;
        if (scanner.formulaCount > 0) this.noteFormulas(scanner, columns);
        writer.beginRow();
        for (let nth = 0; nth < routes.length; nth++) {
          const { to, look } = routes[nth];
          const at = scanner.find(columns[nth]);
          if (at >= 0 && type[at] === CellType.SharedString) {
            const index = (newIndexes[stringIndex[at]] ||= writer.addString(strings, stringIndex[at]) + 1) - 1;
            writer.shared(to, isModel ? style[at] : look.style, index);
          } else if (at >= 0 && type[at] === CellType.Number && !date1904) {
            const own = isModel
              ? style[at]
              : (numberStyles[nth][style[at]] ??= this.styleOf(nth, styles.numberFormat(style[at])));
            writer.number(to, own, scanner, at);
          } else this.writeCell(nth, at < 0 ? undefined : workbook.cellAt(scanner, at));
        }
        this.endRow();
      }
      await writer.keepUp();
      onRows(this.rows);
    }
  }

  /** For values that are spelled out, and for cells that are merged down, which count for each row unless they are numbers. */
  private async copyCells(sheet: Sheet): Promise<void> {
    const { writer, routes, onRows } = this.copying;
    const { records, firstRow } = this.surveyed;
    const isRecord = recordTest(records);
    const roleOf = (row: number): Role => (isRecord(row) ? 'data' : 'other');
    const runs = (): (Span & { role: Role })[] => records.map((span) => ({ ...span, role: 'data' }));
    const isPage = sheet instanceof XlsxSheet;
    const above: ({ cell: Cell; merge?: Area } | undefined)[] = [];
    for await (const { rows } of dataRows({ sheet, firstRow, roleOf, runs })) {
      for (const { number, cells } of rows) {
        writer.beginRow();
        for (let nth = 0; nth < routes.length; nth++) {
          const column = routes[nth].from?.column ?? 0;
          const cell = column > 0 ? cells[column - 1] : undefined;
          if (cell?.formula !== undefined) this.noteFormula(cell.type === 'uncalculated', number, column);
          // An amount that was repeated would be added up twice, so it stays one merged cell.
          const earlier = above[nth];
          if (earlier && earlier.cell === cell) {
            earlier.merge = this.mergeUp(routes[nth].to, earlier.merge);
            this.writeCell(nth, undefined);
            continue;
          }
          // A web page's plain numbers are numbers already, except those that it marks as text.
          const isSpelled =
            routes[nth].readsTyped && cell?.type === 'text' && !(isPage && PLAIN_NUMBER.test(cell.value));
          const read = isSpelled ? this.typed(cell, routes[nth]) : cell;
          above[nth] = cell && read?.type === 'number' ? { cell } : undefined;
          this.writeCell(nth, read);
        }
        this.endRow();
      }
      await writer.keepUp();
      onRows(this.rows);
    }
  }

  /** Joins the current row's cell to the one above it, which may be in a merge already. */
  private mergeUp(column: number, merge: Area | undefined): Area {
    const { rowAbove, merges } = this.copying;
    const bottom = rowAbove + this.rows + 1;
    if (merge) return Object.assign(merge, { bottom });
    return merges[merges.push({ top: bottom - 1, left: column, bottom, right: column }) - 1];
  }

  private endRow(): void {
    const { writer, source } = this.copying;
    writer.shared(source.to, source.look.style, this.nameIndex);
    this.rows++;
  }

  private writeCell(nth: number, cell: Cell | undefined): void {
    const { writer, routes, isModel } = this.copying;
    const { to, look } = routes[nth];
    if (!cell || cell.type === 'uncalculated') return look.isDrawn ? writer.value(to, look.style, null) : undefined;
    const shown = cell.type === 'number' || cell.type === 'date' ? this.styleOf(nth, cell.format) : look.style;
    const style = isModel && cell.type !== 'date' ? (cell.style ?? shown) : shown;
    writer.value(to, style, cell.type === 'error' ? new Error(cell.value) : cell.value);
  }

  private styleOf(nth: number, format: NumberFormat): number {
    const style = this.styles[nth].get(format) ?? this.copying.looks.styleFor(this.copying.routes[nth].look, format);
    this.styles[nth].set(format, style);
    return style;
  }

  private typed(cell: Cell, { from }: Route): Cell {
    const [value, { habits = {}, file }] = [String(cell.value), this.surveyed];
    const typed = readTyped(value, habits, from?.column);
    if (typed === 'unclear' && this.isNews('unclear'))
      this.copying.warn(text('combine_left_as_text', { file: file.name, title: from?.title ?? '', value }));
    if (typeof typed !== 'object') return cell;
    const format = this.formats.get(typed.pattern) ?? numberFormatOf(typed.pattern);
    this.formats.set(typed.pattern, format);
    return { type: typed.isDate ? 'date' : 'number', value: typed.value, format };
  }

  private noteFormulas(scanner: RowScanner, columns: readonly number[]): void {
    const { row, cellCount, type, column, formulaStart, formulaEnd } = scanner;
    for (let at = 0; at < cellCount; at++) {
      if (formulaEnd[at] === formulaStart[at] || !columns.includes(column[at])) continue;
      this.noteFormula(type[at] === CellType.Blank && !!withoutResult(scanner, at), row, column[at]);
    }
  }

  private noteFormula(lacksResult: boolean, row: number, column: number): void {
    const file = this.surveyed.file.name;
    if (this.isNews('formula')) this.copying.warn(text('combine_formulas', { file }));
    if (lacksResult && this.isNews('uncalculated'))
      this.copying.warn(text('combine_uncalculated', { file, cell: formatCellRef(row, column) }));
  }

  private isNews(matter: string): boolean {
    return !this.warned.has(matter) && !!this.warned.add(matter);
  }
}
