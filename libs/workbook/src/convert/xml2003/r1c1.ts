/** The formulas of Excel 2003's XML, in which `R[-1]C2` is the cell of column B in the row above. */
import type { CellRef } from '../../cells/references.js';
import { columnLetters, LAST_COLUMN, LAST_ROW } from '../../formula/references.js';
import { sheetsQualifier } from '../formulas/names.js';
import { type Grammar, respelled } from '../formulas/typed-formula.js';
import { LOST_FORMULA } from '../target/content.js';

const PLACE = String.raw`(?:\[[+-]?\d{1,7}\]|\d{1,7})?`;
const CORNER = `(?:R${PLACE}(?:C${PLACE})?|C${PLACE})`;
const SHEET = String.raw`'(?:[^']|'')+'|[\p{L}\p{N}_.]+`;
const REFERENCE = new RegExp(String.raw`(?:(${SHEET})!)?(${CORNER})(?::(${CORNER}))?(?![\p{L}\p{N}_.(!\[])`, 'iuy');

/** `spell` gives the edge's letters or digits. Undefined where it lies off the sheet. */
function edgeOf(given: string, own: number, last: number, spell: (at: number) => string): string | undefined {
  if (given === '' || given.startsWith('['))
    return spell(((own - 1 + (Number(given.slice(1, -1)) % last) + last) % last) + 1);
  return Number(given) >= 1 && Number(given) <= last ? `$${spell(Number(given))}` : undefined;
}

/** The cells that `R1C1`, `R1C1:R9C2`, `R1` or `C1:C2` mean, as seen from a cell. */
function rangeOf(from: string, to: string | undefined, { row, column }: CellRef): string | undefined {
  const corners = [from, to ?? from].map(
    (corner) => /^(?:R([^C]*))?(?:C(.*))?$/i.exec(corner)?.slice(1) as (string | undefined)[],
  );
  const [[firstRow, firstColumn], [lastRow, lastColumn]] = corners;
  if (typeof firstRow !== typeof lastRow || typeof firstColumn !== typeof lastColumn) return undefined;
  const edges = corners.map(([down, across]) => [
    across === undefined ? '' : edgeOf(across, column, LAST_COLUMN, columnLetters),
    down === undefined ? '' : edgeOf(down, row, LAST_ROW, String),
  ]);
  if (edges.flat().includes(undefined)) return undefined;
  const isCell = to === undefined && firstRow !== undefined && firstColumn !== undefined;
  return isCell ? edges[0].join('') : edges.map((corner) => corner.join('')).join(':');
}

/** The formula of the cell at `place` as an xlsx spells it, or `LOST_FORMULA`. */
export function fromR1C1(formula: string, place: CellRef, sheetNameOf: (given: string) => string): string {
  const spell: Grammar['spell'] = ([, sheet = '', from, to]) => {
    const name = sheet.startsWith("'") ? sheet.slice(1, -1).replaceAll("''", "'") : sheet;
    // Another workbook.
    if (/[[\\/]/.test(name)) return undefined;
    const [first, last] = name ? name.split(':').map(sheetNameOf) : [];
    const range = rangeOf(from, to, place);
    return range && (first ? sheetsQualifier(first, last) : '') + range;
  };
  return (
    respelled(formula.replace(/^(of:)?=/, ''), { reference: REFERENCE, spell, separators: [',', ';'] }) ?? LOST_FORMULA
  );
}
