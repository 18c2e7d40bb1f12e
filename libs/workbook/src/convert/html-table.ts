import { Parser } from 'htmlparser2';
import { nestedTooDeep, tooManyColumns, tooManyRows } from '../errors.js';
import type { Area } from '../formula/references.js';
import { MAX_COLUMNS, MAX_ROWS, MAX_XML_DEPTH } from '../limits.js';
import { HiddenInPage } from './html-hidden.js';
import type { Hidden } from './ods.js';

export interface HtmlTable {
  /** Sparse, from row 1 and column A. */
  rows: string[][];
  merges: Area[];
  hidden: Hidden;
}

const UNSEEN_TAGS = new Set(['title', 'script', 'style', 'xml']);
const BLOCKS = /^(br|p|div|li|h\d|caption)$/;
const BREAK_MARK = '\0';
/** Old pages leave tags such as `<font>` open, so they nest deeper than any XML. */
const MAX_DEPTH = 50 * MAX_XML_DEPTH;

const cellsSpanned = (given: string | undefined): number => Math.max(1, parseInt(given ?? '') || 1);

/** A web page's tables, one below the other as Excel opens them. Text between them gets rows of its own. */
export function tablesIn(html: string): HtmlTable | undefined {
  const rows: string[][] = [];
  const merges: Area[] = [];
  /** For each column, the last row that a cell from above covers. */
  let coveredTo: number[] = [];
  let firstOpenMerge = 0;
  let nextColumn = 1;
  let cell: { row: string[]; column: number } | undefined;
  let text = '';
  /** The open element whose text is not shown. */
  let unseen: string | undefined;
  let styles = '';
  const hidden = new HiddenInPage();
  let depth = 0;

  const addRow = (): string[] => {
    if (rows.push([]) > MAX_ROWS) throw tooManyRows(MAX_ROWS);
    nextColumn = 1;
    return rows[rows.length - 1];
  };
  const endText = (): void => {
    const lines = text
      .split(BREAK_MARK)
      .map((line) => line.replace(/[ \t\r\n]+/g, ' ').trim())
      .filter(Boolean);
    if (!cell) for (const line of lines) addRow().push(line);
    else if (lines.length > 0) cell.row[cell.column - 1] = lines.join('\n');
    text = '';
    cell = undefined;
  };
  /** A cell spans no further than its table. */
  const endSpans = (): void => {
    for (const merge of merges.slice(firstOpenMerge)) merge.bottom = Math.min(merge.bottom, rows.length);
    firstOpenMerge = merges.length;
    coveredTo = [];
  };
  let hasCells = false as boolean;
  const startCell = ({ colspan, rowspan }: Record<string, string | undefined>): void => {
    const row = rows.at(-1) ?? addRow();
    const top = rows.length;
    while (coveredTo[nextColumn] >= top) nextColumn++;
    const range = {
      top,
      left: nextColumn,
      bottom: Math.min(MAX_ROWS, top + cellsSpanned(rowspan) - 1),
      right: nextColumn + cellsSpanned(colspan) - 1,
    };
    if (range.right > MAX_COLUMNS) throw tooManyColumns(top);
    if (range.bottom > top || range.right > range.left) merges.push(range);
    if (range.bottom > top)
      for (let column = range.left; column <= range.right; column++) coveredTo[column] = range.bottom;
    cell = { row, column: range.left };
    nextColumn = range.right + 1;
    hasCells = true;
    if (range.left === range.right) hidden.addCell(range.left, depth);
  };

  new Parser({
    onopentag(name, attributes) {
      if (++depth > MAX_DEPTH) throw nestedTooDeep('HTML');
      hidden.open(name, attributes, depth);
      if (UNSEEN_TAGS.has(name)) unseen = name;
      else if (BLOCKS.test(name)) text += BREAK_MARK;
      else if (/^(table|tr|td|th)$/.test(name)) endText();
      if (name === 'table') endSpans();
      else if (name === 'td' || name === 'th') startCell(attributes);
      else if (name === 'tr') {
        addRow();
        hidden.addRow(rows.length);
      }
    },
    ontext(piece) {
      if (!unseen) text += piece;
      else if (unseen === 'style') styles += piece;
    },
    onclosetag(name) {
      hidden.close(depth--);
      if (name === 'style') {
        hidden.addStyles(styles);
        styles = '';
      }
      if (UNSEEN_TAGS.has(name)) unseen = undefined;
      else if (name === 'td' || name === 'th') endText();
      else if (name === 'table') endSpans();
    },
  }).end(html);
  endText();
  return hasCells ? { rows, merges, hidden: hidden.result() } : undefined;
}
