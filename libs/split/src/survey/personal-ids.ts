import { cellKind, type Column, formOf, namesPeople, namesPersonalIds, type Table } from '#table';
import { keyOf, type Row, shownText } from '#workbook';

const PERSONS_NAME =
  /^(?:\p{Lu}[\p{L}\p{M}.'’-]*,?(?: \p{L}[\p{L}\p{M}.'’-]*,?){1,4}|[\p{sc=Han}\p{sc=Hang}]{2,4}|\p{Lo}+(?: [\p{Lo}\p{M}]+){1,3})$/u;

const textAt = ({ cells }: Row, { column }: Column): string => keyOf(shownText(cells[column - 1]));

/** The columns that may tell two people of one name apart: by their titles, or else as codes that go with the names. */
export function personalIdsOf(table: Table, keys: readonly Column[]): Column[] {
  const titled = table.columns.filter(({ title }) => namesPersonalIds(title));
  if (titled.length > 0 && keys.some(({ title }) => namesPeople(title))) return titled;
  if (keys.length !== 1) return [];

  const rows = table.sample.filter((row) => row.number >= table.firstRow && textAt(row, keys[0]) !== '');
  const names = new Set(rows.map((row) => textAt(row, keys[0])));
  if ([...names].filter((name) => PERSONS_NAME.test(name)).length < 0.7 * names.size) return [];
  return table.columns.filter((column) => {
    const filled = rows.filter(
      (row) => textAt(row, column) !== '' && cellKind(row.cells[column.column - 1]) !== 'date',
    );
    const ids = [...new Set(filled.map((row) => textAt(row, column)))];
    const isCode = (id: string): boolean =>
      /^\d{4,}$|^(?=.*\p{L})\S*\d\d\S*$/u.test(id) && formOf(id) === formOf(ids[0]);
    const goesWithNames = ids.length >= names.size - 1 && ids.length <= 1.5 * names.size;
    return column !== keys[0] && goesWithNames && ids.length > 2 && ids.filter(isCode).length >= 0.9 * ids.length;
  });
}
