import { type Cell, DAYS_FROM_1900_TO_1904, GENERAL, shownText } from '#workbook';
import type { Field } from '../schema/definition.js';
import { fromSerial } from './dates.js';
import { fromFloat } from './numbers.js';
import { type Entry, LIKELY_SERIAL, NOT_CALCULATED } from './value-reader.js';

/** A date in the spelling that cannot be misread, whatever its format hides. A time of day stays as shown. */
function dateText(cell: Cell & { type: 'date' }): string {
  const precisionMs = /s\.0/i.test(cell.format.pattern) ? 1 : 1000;
  return fromSerial(cell.value, precisionMs)?.replace('T00:00:00', '').replace('T', ' ') ?? shownText(cell);
}

/** As text a number is what the cell shows, such as 00123, unless that hides digits. */
function numberAsText(cell: Cell & { type: 'number' }, { format }: Field): Entry {
  if (Math.abs(cell.value) >= 1e15) return cell.value;
  const allDigits = format !== undefined || cell.format === GENERAL || /E[+-]/i.test(cell.format.pattern);
  return allDigits ? fromFloat(cell.value) : shownText(cell);
}

/** What a cell says to a field. */
export function entryOf(cell: Cell | undefined, field: Field, date1904: boolean): Entry {
  if (!cell) return '';
  switch (cell.type) {
    case 'text':
    case 'error':
      return cell.value;
    case 'uncalculated':
      return NOT_CALCULATED;
    case 'boolean': {
      const ownWords = cell.value ? field.trueValues : field.falseValues;
      return ownWords?.at(0) ?? shownText(cell);
    }
    case 'date':
      return field.type === 'string' ? shownText(cell) : dateText(cell);
    case 'number': {
      if (field.type === 'string') return numberAsText(cell, field);
      const isSerial = field.type.startsWith('date') && LIKELY_SERIAL.test(String(cell.value));
      return isSerial && date1904 ? cell.value + DAYS_FROM_1900_TO_1904 : cell.value;
    }
  }
}
