import { columnLetters } from '../formula/references.js';
import type { EntryWriter } from '../write/entry-writer.js';
import { encodeCellText, escapeText } from '../xml/escapes.js';
import { child, childrenOf, type XmlElement } from '../xml/tree.js';
import type { RowScanner } from '../xlsx/row-scanner.js';

/** A whole `<c>` element, to stand in place of the column's own. */
export interface EditedCell {
  column: number;
  xml: string;
}

/** An `Error` is a result such as `#N/A`. Null and undefined leave the cell without a value. */
export type StoredValue = string | number | boolean | Error | null | undefined;

const SLASH = 0x2f;
const ROW_STYLE = / s="(\d+)"/;

/** `formula` is a whole `<f>` element, and `more` are further attributes. A text is always written as text. */
export function editedCell(
  row: number,
  column: number,
  style: number,
  value: StoredValue,
  formula = '',
  more = '',
): EditedCell {
  const start = `<c r="${columnLetters(column)}${row}"${style > 0 ? ` s="${style}"` : ''}${more}`;
  const stored = (type: string, content: string | number): EditedCell => ({
    column,
    xml: `${start}${type}>${formula}<v>${content}</v></c>`,
  });
  if (typeof value === 'number') return stored('', value);
  if (typeof value === 'boolean') return stored(' t="b"', Number(value));
  if (value instanceof Error) return stored(' t="e"', escapeText(value.message));
  if (typeof value !== 'string') return { column, xml: formula ? `${start}>${formula}</c>` : `${start}/>` };
  const text = escapeText(encodeCellText(value));
  if (formula) return stored(' t="str"', text);
  return { column, xml: `${start} t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>` };
}

/** Writes the scanner's row with some cells replaced or added. They must be in the order of their columns. */
export function writeEditedRow(scanner: RowScanner, edited: readonly EditedCell[], out: EntryWriter): void {
  const { bytes, cellCount, column, cellStart, cellEnd } = scanner;
  if (edited.length === 0) return void out.copy(bytes, scanner.rowStart, scanner.rowEnd);
  out.write(`<row r="${scanner.row}"${scanner.attributes()}>`);
  let next = 0;
  for (const cell of edited) {
    const first = next;
    while (next < cellCount && column[next] < cell.column) next++;
    if (next > first) out.copy(bytes, cellStart[first], cellEnd[next - 1]);
    if (next < cellCount && column[next] === cell.column) next++;
    out.write(cell.xml);
  }
  if (next < cellCount) out.copy(bytes, cellStart[next], cellEnd[cellCount - 1]);
  out.write('</row>');
}

/** One of the scanner's cells in another style. */
export function restyledCell(scanner: RowScanner, at: number, style: number): EditedCell {
  const { bytes } = scanner;
  const tagEnd = scanner.tagEnd[at] - (bytes[scanner.tagEnd[at] - 2] === SLASH ? 2 : 1);
  const tag = bytes.toString('utf8', scanner.cellStart[at], tagEnd).replace(ROW_STYLE, '');
  return {
    column: scanner.column[at],
    xml: `${tag} s="${style}"${bytes.toString('utf8', tagEnd, scanner.cellEnd[at])}`,
  };
}

/** The style that a cell has, or would get from its row or its column if it were typed into. `head` is the sheet's. */
export function styleAt(scanner: RowScanner, column: number, head: XmlElement): number {
  const at = scanner.find(column);
  if (at >= 0) return scanner.style[at];
  const settings = scanner.attributes();
  if (/ customFormat="(1|true)"/.test(settings)) return Number(ROW_STYLE.exec(settings)?.[1] ?? 0);
  const range = childrenOf(child(head, 'cols')).find(
    ({ attributes }) => +attributes.min <= column && column <= +attributes.max,
  );
  return Number(range?.attributes.style ?? 0);
}
