import type { RowScanner, Workbook } from '#workbook';

/** A cell that shows one of the pictures that WPS keeps in a list. */
export interface PictureCall {
  row: number;
  column: number;
  name: string;
}

/** The call is in the cell's formula, and again in its stored value, which is all that a cell with a lookup has. */
const CALL = /DISPIMG\((?:"|&quot;)([^"&]+)/g;

export function pictureCallsAt(scanner: RowScanner, workbook: Workbook): PictureCall[] {
  const calls: PictureCall[] = [];
  for (let at = 0; at < scanner.cellCount; at++) {
    const cell = workbook.cellAt(scanner, at);
    for (const text of [scanner.formulaText(at), cell?.type === 'text' ? cell.value : '']) {
      if (!text.includes('DISPIMG')) continue;
      for (const [, name] of text.matchAll(CALL)) calls.push({ row: scanner.row, column: scanner.column[at], name });
    }
  }
  return calls;
}
