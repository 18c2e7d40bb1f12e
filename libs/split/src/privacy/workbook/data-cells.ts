import { CellType, type RowScanner, type Workbook } from '#workbook';
import type { FramedTable } from '../../plan/frame.js';
import type { DataCells } from '../tables.js';
import type { ColumnReader } from '../value-owners.js';

type Readers = Parameters<DataCells['read']>[0];

/** A sheet's data cells, as the gate reads them. */
export function dataCellsOf(sheet: FramedTable, partOf: DataCells['partOf']): DataCells {
  const { table, workbook, log, runs, frame } = sheet;
  const read: DataCells['read'] = async (readers, wantsNumbers) => {
    const { strings } = log;
    const isLogged = readers.every((_, column) => (log.firstUnlogged[column] ?? Infinity) > table.body.bottom);
    if (wantsNumbers || !strings || !isLogged) {
      return runs.passOver([table.body], (scanner) => {
        while (scanner.next()) readRow(scanner, partOf(scanner.row), readers, wantsNumbers, workbook);
      });
    }
    for (const [column, reader] of readers.entries()) {
      const indexes = strings[column];
      for (let row = table.body.top; reader && indexes && row <= table.body.bottom; row++) {
        const part = indexes.at(row) > 0 ? partOf(row) : -1;
        if (part >= 0) reader.text(workbook.strings.text(indexes.at(row) - 1), part, row);
      }
    }
  };
  return { survey: table, partOf, holdsData: sheet.holdsData, dropped: frame.dropped, read };
}

function readRow(scanner: RowScanner, part: number, readers: Readers, wantsNumbers: boolean, workbook: Workbook): void {
  const { row, cellCount, column, type, style } = scanner;
  for (let cell = 0; part >= 0 && cell < cellCount; cell++) {
    const reader: ColumnReader | undefined = readers[column[cell]];
    if (!reader) continue;
    if (type[cell] === CellType.Number) {
      const format = wantsNumbers ? workbook.styles.numberFormat(style[cell]) : undefined;
      // Hours are summed, but days are not.
      if (format && (!format.isDate || format.pattern.includes('[h'))) reader.number(scanner.number(cell), part, row);
      continue;
    }
    const shown = workbook.cellAt(scanner, cell);
    if (shown?.type === 'text') reader.text(shown.value, part, row);
  }
}
