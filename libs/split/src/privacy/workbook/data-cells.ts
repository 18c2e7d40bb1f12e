import { CellType, type RowValues, type Workbook } from '#workbook';
import type { FramedTable } from '../../plan/frame.js';
import type { DataCells } from '../tables.js';
import type { ColumnReader } from '../value-owners.js';

/** A sheet's data cells, as the gate reads them. */
export function dataCellsOf(sheet: FramedTable, partOf: DataCells['partOf']): DataCells {
  const { table, workbook, layout, frame } = sheet;
  const read: DataCells['read'] = (readers, wantsNumbers) => {
    const readCell = cellReaderOf(workbook, wantsNumbers);
    return layout.eachRow({ ...table.body, columns: (column) => !!readers[column] }, (row) => {
      const part = partOf(row.row);
      for (let cell = 0; part >= 0 && cell < row.cellCount; cell++) {
        const reader = readers[row.column[cell]];
        if (reader) readCell(row, cell, reader, part);
      }
    });
  };
  return { survey: table, partOf, holdsData: sheet.holdsData, dropped: frame.dropped, read };
}

type CellReader = (row: RowValues, cell: number, reader: ColumnReader, part: number) => void;

function cellReaderOf(workbook: Workbook, wantsNumbers: boolean): CellReader {
  /** By shared string: a column whose reader has no more use for it. Decoding is most of the work. */
  const ignoredIn = new Uint16Array(workbook.strings.count);
  return (row, cell, reader, part) => {
    const type = row.type[cell];
    if (type === CellType.SharedString) {
      const index = row.stringIndex[cell];
      if (ignoredIn[index] === row.column[cell]) return;
      const value = workbook.strings.text(index);
      if (value === '' || reader.ignores?.(value)) ignoredIn[index] = row.column[cell];
      else reader.text(value, part, row.row);
    } else if (type === CellType.Number) {
      const format = wantsNumbers ? workbook.styles.numberFormat(row.style[cell]) : undefined;
      // Hours are summed, but days are not.
      if (format && (!format.isDate || format.pattern.includes('[h'))) reader.number(row.number(cell), part, row.row);
    } else if (type !== CellType.Boolean) {
      const shown = workbook.cellAt(row, cell);
      if (shown?.type === 'text') reader.text(shown.value, part, row.row);
    }
  };
}
