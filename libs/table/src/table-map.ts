import { type Area, encloses, cellArea, type Row, type RowView, type Sheet, XlsxSheet } from '#workbook';
import { assignRoles } from './rows/assign-roles.js';
import { blocksAround, blocksBeside } from './rows/blocks.js';
import { RowLog } from './rows/row-log.js';
import type { Block, ColumnFacts, Span, Spot, Table, TableMap } from './table.js';

export interface Reading {
  /** Rows that may be records are data, also under a second header that has the columns in another order. */
  takesStrays?: boolean;
}

export interface Ending {
  isPartial?: boolean;
  /** For a caller that groups the rows: a block that names one of its groups is a table about them. */
  groupTest?: (body: Span, isData: (row: number) => boolean) => (spot: Spot) => boolean;
}

/** Makes a `TableMap` from a sheet's rows, for a caller that has more to do with each row on the same pass. */
export class TableReader<Source extends Sheet> {
  private readonly log: RowLog;

  constructor(
    private readonly table: Table<Source>,
    private readonly reading: Reading = {},
  ) {
    this.log = new RowLog(table);
  }

  takeCells(row: Row): void {
    this.log.shape.takeCells(row);
    this.log.add();
  }

  /** For a sheet of a workbook, whose strings must be loaded. */
  takeScanned(view: RowView, sheet: XlsxSheet): void {
    if (view.filledCount + view.formulaCount === 0) return;
    this.log.addScanned(view, sheet.workbook);
  }

  /** Where the row just taken has one of the table's columns, or 0. It differs under a second header in another order. */
  placeOf(column: number): number {
    return this.log.moves?.get(column) ?? column;
  }

  finish(merges: readonly Area[], { isPartial = false, groupTest }: Ending = {}): TableMap<Source> {
    const { log, table } = this;
    const { roles } = log;
    const takesStrays = this.reading.takesStrays ?? false;
    if (takesStrays) this.takeStrays();
    const { body, spans } = assignRoles(log, { table, merges, takesStrays });
    for (const top of takesStrays ? log.reorderedAt : []) spans.set(top, { top, bottom: body.bottom });
    const setting = { log, table, body, spans, namesGroup: groupTest?.(body, (row) => roles.at(row) === 'data') };
    const beside = blocksBeside(setting);
    this.placeRowsBeside(beside, body);
    const blocks = [...beside, ...blocksAround(setting, beside)];

    const runs = roles.toRuns();
    let rows = 0;
    for (const { top, bottom, role } of runs.all()) if (role === 'data') rows += bottom - top + 1;
    const kept = [...log.outside.values(), ...log.odd.map(({ source }) => source)].sort(
      (one, other) => one.number - other.number,
    );
    const around = kept.filter(({ number }) => !['data', 'other', 'stray', 'furniture'].includes(roles.at(number)));
    return {
      ...table,
      runs: () => runs.all(),
      roleOf: (row) => runs.at(row),
      body,
      rows,
      spans: new Map([...spans].sort(([one], [other]) => one - other)),
      facts: this.facts(),
      around: new Map(around.map((row) => [row.number, row])),
      blocks,
      isPartial,
    };
  }

  /** Those past `last_row`, and the list under a second header, which then heads them as a band does. */
  private takeStrays(): void {
    const { roles, reorderedAt } = this.log;
    for (let row = this.table.firstRow, isList = false; row <= roles.last; row++) {
      const role = roles.at(row);
      isList = reorderedAt.has(row) || (isList && (role === 'other' || role === 'empty'));
      if (role === 'stray' || (isList && role === 'other')) roles.set(row, reorderedAt.has(row) ? 'band' : 'data');
    }
  }

  /** A row with nothing but a remark beside the table is one of its rows, or else a note. */
  private placeRowsBeside(beside: readonly Block[], body: Span): void {
    for (const [row, column] of this.log.onlyBeside) {
      const block = beside.find(({ area }) => encloses(area, cellArea(row, column)));
      if (this.log.roles.at(row) !== 'empty' || (block && block.kind !== 'columns')) continue;
      this.log.roles.set(row, body.top <= row && row <= body.bottom ? 'data' : 'note');
    }
  }

  private facts(): Map<number, ColumnFacts> {
    const { usual, sums } = this.log;
    const { left, right } = this.table;
    const columns = Array.from({ length: right - left + 1 }, (_, at) => left + at);
    return new Map(columns.map((column) => [column, { kind: usual.kindOf(column), ...sums.totalOf(column) }]));
  }
}

export interface Mapping extends Reading {
  /** Called for each batch of rows. It may throw, to stop. */
  onProgress?: (bytesRead: number, bytesTotal: number) => void;
  /** Called for each row that has a value, after the reader has seen it. */
  onRow?: (row: Row, placeOf: (column: number) => number) => void;
  /** Read no further than this. */
  mostCells?: number;
}

/** Reads a table to its end, and tells what each of its rows is. */
export async function mapTable<Source extends Sheet>(
  table: Table<Source>,
  mapping: Mapping = {},
): Promise<TableMap<Source>> {
  const { sheet } = table;
  const { onProgress, onRow, mostCells = Infinity } = mapping;
  const reader = new TableReader(table, mapping);
  if (sheet instanceof XlsxSheet && !onRow && mostCells === Infinity) {
    await sheet.scan((view) => reader.takeScanned(view, sheet), onProgress);
    return reader.finish(await sheet.merges());
  }
  const placeOf = (column: number): number => reader.placeOf(column);
  let cells = 0;
  for await (const { rows, bytesRead, bytesTotal } of sheet.rows()) {
    for (const row of rows) {
      if (row.number >= table.firstRow && (cells += row.cells.length) > mostCells)
        return reader.finish(await sheet.merges(), { isPartial: true });
      reader.takeCells(row);
      onRow?.(row, placeOf);
    }
    onProgress?.(bytesRead, bytesTotal);
  }
  return reader.finish(await sheet.merges());
}
