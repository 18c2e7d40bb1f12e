import { type Cell, isBlank, type Row } from '../cells/cell.js';
import { isFigureText } from '../cells/typed-text.js';

const TOTAL = String.raw`(?:grand|sub|overall)?[ -]?totals?|total g[ée]n[ée]ral|totale|totaal|summe|gesamt(?:summe)?|(?:gesamt)?ergebnis|итого|всего`;
const CJK_TOTAL = String.raw`[合总總総小共累]\s*[计計]|[汇匯彙]\s*[总總]|集計|합\s*계|소\s*계|총\s*계`;
const ASIDE = String.raw`\s*(?:[(（].*[)）])?\s*[:：]?`;

const PLAIN_TOTAL = new RegExp(String.raw`^(?:${TOTAL}|sum|(?:本[页頁]|全部|总)?(?:${CJK_TOTAL}))${ASIDE}$`, 'iu');
const GROUP_BEFORE = new RegExp(String.raw`^(.+?)(?:[\s:–-]+(?:${TOTAL})|\s*(?:${CJK_TOTAL}))${ASIDE}$`, 'iu');
const GROUP_AFTER = new RegExp(String.raw`^(?:(?:${TOTAL})(?: for| of)?[\s:–-]+|(?:${CJK_TOTAL})[\s:：]*)(.+)$`, 'iu');
const HINT = /total|totaal|sum|gesamt|ergebnis|итого|всего|[计計总總계]/i;
const LONGEST_LABEL = 100;

const AGGREGATE =
  /\b(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?|MIN|MAX)\((?:\d+,)*\$?([A-Z]{1,3})\$?(\d+):\$?\1\$?(\d+)\)/i;
const TABLE_AGGREGATE = /^SUBTOTAL\(10\d,[^,@#]*\[[^@#]*\]\)$/i;
const PLACEHOLDER = /^[\s\-—–/\\*]*$/;

/**
 * Reads a label such as `Total:`, `合 计`, `North Total` or `华东 汇总`. `group` is what it is the total of, and empty
 * where it does not say. Only rows of that group above it show that "Acme Total" is not simply a name.
 */
export function totalLabelOf(label: string): { group: string } | undefined {
  if (label.length > LONGEST_LABEL || !HINT.test(label)) return undefined;
  const words = label.trim();
  if (PLAIN_TOTAL.test(words)) return { group: '' };
  const group = (GROUP_BEFORE.exec(words) ?? GROUP_AFTER.exec(words))?.[1];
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
