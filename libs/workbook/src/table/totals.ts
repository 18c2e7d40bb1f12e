import { type Cell, isBlank, type Row } from '../cells/cell.js';
import { isFigureText } from '../cells/typed-text.js';

const GRAND =
  /^(?:(?:grand|sub|overall)[ -]?)?totals?$|^(?:sum|summe|gesamt|gesamtergebnis|total général|total general)$/i;
const GRAND_CJK = /^(?:本页|本頁|全部)?(?:[合总總小共累][计計]|汇总|彙總|匯總|总合计|総計|集計|합계|총계)(?:\(.*\))?$/;
const OF_GROUP = /^(.+?)(?:\s(?:sub-?)?total|\s?(?:汇总|彙總|匯總|[小合][计計]|集計))$/i;
const LONGEST_LABEL = 120;

const AGGREGATE =
  /\b(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?|MIN|MAX)\((?:\d+,)*\$?([A-Z]{1,3})\$?(\d+):\$?\1\$?(\d+)\)/i;
const TABLE_AGGREGATE = /^SUBTOTAL\(10\d,[^,@#]*\[[^@#]*\]\)$/i;
const PLACEHOLDER = /^[\s\-—–/\\*]*$/;

/**
 * Reads a label such as `Total:`, `合 计`, `North Total` or `华东 汇总`. `group` is what it is the total of, and empty
 * where it does not say. Only rows of that group above it show that "Acme Total" is not simply a name.
 */
export function totalLabelOf(label: string): { group: string } | undefined {
  if (label.length > LONGEST_LABEL) return undefined;
  const words = label.trim().replace(/\s?[:：]$/, '');
  if (GRAND.test(words) || GRAND_CJK.test(words.normalize('NFKC').replace(/\s/g, ''))) return { group: '' };
  const group = OF_GROUP.exec(words)?.[1].trim();
  return group ? { group } : undefined;
}

/** A number, or text that is one, as every number in a CSV is. */
export const isFigure = (cell: Cell | undefined): boolean =>
  cell?.type === 'number' || (cell?.type === 'text' && isFigureText(cell.value));

/**
 * Whether a row sums up others: it holds only figures beside one label that says so, or beside a formula over the
 * rows above. A customer called Total has more words in its row.
 */
export function isTotalRow({ number, cells }: Row): boolean {
  let label: string | undefined;
  for (const cell of cells) {
    if (cell?.type === 'date' && cell.formula === undefined) return false;
    if (cell?.type !== 'text' || isBlank(cell) || isFigure(cell) || PLACEHOLDER.test(cell.value)) continue;
    if (label !== undefined && label !== cell.value) return false;
    label = cell.value;
  }
  if (label !== undefined && totalLabelOf(label)?.group === '') return true;
  return cells.some((cell) => cell?.formula && sumsRowsAbove(cell.formula, number));
}

/** A running sum reaches down to its own row, and so does not count. */
function sumsRowsAbove(formula: string, row: number): boolean {
  const match = AGGREGATE.exec(formula);
  return match ? Number(match[3]) < row && match[0] === formula.replace(/^\+/, '') : TABLE_AGGREGATE.test(formula);
}
