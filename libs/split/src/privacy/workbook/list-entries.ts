/**
 * A summary may list somebody who has no rows, such as a closed branch or a former employee. No value of the table
 * gives that entry away. But it is built like the entries beside it, and those are known to be somebody's.
 */
import { namesFigure } from '#table';
import type { Token } from '#workbook';
import type { FramedSummary } from '../../plan/summaries/plan-summary.js';
import { isFilled, type SourceCell } from '../../source/source-row.js';
import { groupBy } from '../../source/xml-edit.js';
import { kindOfNumber } from '../numerals.js';
import { type CellItem, cellKey } from '../outer-cells.js';

/** A row or a column of a list. */
interface Line {
  list: string;
  label: SourceCell;
  cells: readonly SourceCell[];
}

/** What stays the same when a formula is filled down or across, and given another label to look for. */
function patternOf(token: Token, { row, column }: SourceCell): string {
  if (token.kind !== 'reference') return token.kind === 'string' || token.kind === 'number' ? '?' : token.text.trim();
  if (token.qualifier) return token.qualifier.sheet;
  const { top, bottom, left, right } = token.reference;
  return [top === row && bottom === row, left === column && right === column, top < bottom, left < right].join();
}

function buildOf(cells: readonly SourceCell[]): string {
  const first = cells.find(({ formula }) => formula?.tokens);
  if (first) return (first.formula?.tokens ?? []).map((token) => patternOf(token, first)).join('');
  return cells.length === 0 ? 'bare' : cells.some(({ value }) => typeof value === 'number') ? 'figures' : 'words';
}

const mayBeTitle = ({ formula, value, shown }: SourceCell): boolean =>
  !formula && (typeof value !== 'number' || shown?.type === 'date' || kindOfNumber(value) !== 'figure');

/** A list ends at an empty row. Its first row may be its header. */
function rowsOf({ summary }: FramedSummary, heads: ReadonlyMap<number, SourceCell>): Line[] {
  const lines: Line[] = [];
  for (const [column, stretches] of groupBy(summary.stretches, ([first]) => first.column)) {
    let [top, last] = [0, -1];
    let mayBeHeader = true;
    for (const cells of stretches) {
      const { row } = cells[0];
      if (row > last + 1) [top, mayBeHeader] = [row, true];
      last = row;
      const end = cells[cells.length - 1];
      const label = heads.get(cellKey(row, end.column));
      const isHeader: boolean = mayBeHeader && cells.every(mayBeTitle);
      // A title may stand right above the header.
      mayBeHeader &&= isHeader && cells.length === 1 && row === top;
      const rest = cells.filter((cell) => !!label && cell.column > label.column);
      if (label && !isHeader) lines.push({ list: `${top} ${column} ${buildOf(rest)}`, label, cells });
    }
  }
  return lines;
}

/** The columns under a row that has keys. Its first cell may be the title of the rows' labels. */
function columnsOf({ summary, frame }: FramedSummary): Line[] {
  const bottoms = new Map(
    summary.strips.flatMap(({ runs, label, area }) => (runs === 'down' ? [[label, area.bottom]] : [])),
  );
  return summary.stretches.flatMap((labels) => {
    const bottom = labels.map((label) => bottoms.get(label)).find(Boolean) ?? 0;
    return labels.flatMap((label, nth): Line[] => {
      const { row, column } = label;
      if (bottom <= row || label.formula || (nth === 0 && !bottoms.has(label))) return [];
      const rest = frame.cellsIn({ top: row + 1, left: column, bottom, right: column }).filter(isFilled);
      return [{ list: `across ${row} ${labels[0].column} ${buildOf(rest)}`, label, cells: [label, ...rest] }];
    });
  });
}

/** Tells each item of a list's line which list and label it has. `heads` are the labels of the rows, by `cellKey`. */
export function markListEntries(
  sheet: FramedSummary,
  heads: ReadonlyMap<number, SourceCell>,
  items: ReadonlyMap<number, CellItem>,
): void {
  const itemOf = ({ row, column }: SourceCell): CellItem | undefined => items.get(cellKey(row, column));
  for (const { list, label: cell, cells } of [...rowsOf(sheet, heads), ...columnsOf(sheet)]) {
    const [label, own] = [itemOf(cell), cells.flatMap((each) => itemOf(each) ?? [])];
    const isTotal = own.length > 1 && own.every((item) => item === label || item.shownIn);
    if (!label || isTotal || namesFigure(label.text)) continue;
    const entry = { list: `${sheet.id} ${list}`, label, isNamed: typeof cell.value === 'string' };
    for (const item of own) item.entries = [...(item.entries ?? []), entry];
  }
}
