/** Narrows a recalculation down, column by column, so that most of a large workbook need never be loaded. */
import type { FormulaShape, NameBook, Read } from '#split';
import { type Area, LAST_COLUMN, LAST_ROW, type Token } from '#workbook';
import type { FormulaCell, SurveyedOriginal } from './sheet-survey.js';

/** These find their cells only while they run. */
const READS_ANYTHING = /^(OFFSET|ANCHORARRAY)$/;

/** The cells of one sheet that have one formula, but for its row numbers. */
export interface FormulaGroup {
  readonly sheet: SurveyedOriginal;
  readonly cells: FormulaCell[];
  /** What it reads in one of its cells. Undefined if that cannot be told. */
  readonly readsOf: (cell: FormulaCell) => Read[] | undefined;
  readonly areaOf: (token: Token, cell: FormulaCell) => Read | undefined;
}

/** SUMIF takes from its last range as many cells as its first one has, however few the last one names. */
function stretchedRanges(tokens: readonly Token[]): [last: Token, first: Token][] {
  const calls: { name: string; operands: Token[][] }[] = [];
  const found: [Token, Token][] = [];
  for (const token of tokens.filter(({ kind }) => kind !== 'space')) {
    const symbol = token.kind === 'symbol' ? token.text : '';
    if (symbol === ',') calls.at(-1)?.operands.push([]);
    else if (symbol === ')' || symbol === '}') {
      const { name = '', operands = [] } = calls.pop() ?? {};
      const [first, last] = [operands.at(0)?.at(0), operands.at(2)?.at(0)];
      if (/^(SUM|AVERAGE)IF$/.test(name) && first && last) found.push([last, first]);
    } else {
      calls.at(-1)?.operands.at(-1)?.push(token);
      if (token.kind === 'function' || symbol === '(' || symbol === '{')
        calls.push({ name: token.kind === 'function' ? token.name : '', operands: [[]] });
    }
  }
  return found;
}

/** What a reference such as `Jan:Dec!D5` reads. `order` has the sheets' ids. */
function readsAcrossSheets(token: Token, order: readonly string[]): Read[] {
  if (token.kind !== 'reference' || !token.qualifier?.foreign) return [];
  const ends = token.qualifier.sheet
    .toLowerCase()
    .split(':')
    .map((id) => order.indexOf(id));
  if (ends.includes(-1)) return [];
  // The cells of one group may differ in their rows.
  const area = { ...token.reference, top: 1, bottom: LAST_ROW };
  return order.slice(Math.min(...ends), Math.max(...ends) + 1).map((sheet) => ({ sheet, area }));
}

function groupOf(
  sheet: SurveyedOriginal,
  shape: FormulaShape | undefined,
  names: NameBook,
  order: readonly string[],
): FormulaGroup {
  // Another workbook holds no answer.
  const tokens = shape?.tokens.filter((token) => !('qualifier' in token && token.qualifier?.foreign)) ?? [];
  const references = tokens.filter((token) => token.kind === 'reference');
  const others = tokens.filter(({ kind }) => kind === 'name' || kind === 'table' || kind === 'function');
  const isTraceable = !!shape && !others.some((token) => token.kind === 'function' && READS_ANYTHING.test(token.name));
  const ids = references.map(({ qualifier }) => qualifier?.sheet.toLowerCase() ?? sheet.id);
  const referenceAt = (nth: number, { rows }: FormulaCell): Read => {
    const { reference, top, bottom } = shape!.references[nth];
    const [from, to] = top < 0 ? [reference.top, reference.bottom] : [rows[top], rows[bottom]];
    const area = { top: Math.min(from, to), left: reference.left, bottom: Math.max(from, to), right: reference.right };
    return { sheet: ids[nth], area };
  };
  const dependsOnRow = others.some(({ kind }) => kind === 'table');
  const fixed = isTraceable && !dependsOnRow ? names.readsOf(others, sheet.id, 0) : undefined;
  const across = shape?.tokens.flatMap((token) => readsAcrossSheets(token, order)) ?? [];
  const stretched = stretchedRanges(tokens);
  const areaOf = (token: Token, cell: FormulaCell): Read | undefined => {
    const nth = token.kind === 'reference' ? references.indexOf(token) : -1;
    return nth >= 0 ? referenceAt(nth, cell) : names.areaOf(token, sheet.id, cell.row);
  };
  const stretchedAt = (pair: Token[], cell: FormulaCell): Read[] => {
    const [last, first] = pair.map((token) => (token.kind === 'function' ? undefined : areaOf(token, cell)));
    if (!last || !first) return [];
    const bottom = Math.min(LAST_ROW, last.area.top + first.area.bottom - first.area.top);
    const right = Math.min(LAST_COLUMN, last.area.left + first.area.right - first.area.left);
    return [{ sheet: last.sheet, area: { ...last.area, bottom, right } }];
  };
  return {
    sheet,
    cells: [],
    areaOf,
    readsOf(cell) {
      const named = isTraceable && dependsOnRow ? names.readsOf(others, sheet.id, cell.row) : fixed;
      // A name may hide an OFFSET.
      if (!named || (named.byPosition && others.some(({ kind }) => kind === 'name'))) return undefined;
      const unnamed = stretched.flatMap((pair) => stretchedAt(pair, cell));
      return [...references.map((_, nth) => referenceAt(nth, cell)), ...named.areas, ...across, ...unnamed];
    },
  };
}

export const filledBy = ({ row, column, fills }: FormulaCell): Area =>
  fills ?? { top: row, left: column, bottom: row, right: column };

/** The formulas that may read an answer, directly or through others, and those that have no result yet. */
export function affectedGroups(sheets: readonly SurveyedOriginal[], names: NameBook): FormulaGroup[] {
  const changed = new Map(sheets.map(({ id }) => [id, new Set<number>()]));
  const order = [...changed.keys()];
  let waiting: { group: FormulaGroup; reads: Read[] | undefined }[] = [];
  for (const sheet of sheets) {
    for (const own of sheet.patches.values()) for (const { column } of own) changed.get(sheet.id)?.add(column);
    const byShape = new Map<FormulaShape | undefined, FormulaGroup>();
    for (const cell of sheet.formulas) {
      const group = byShape.get(cell.shape) ?? groupOf(sheet, cell.shape, names, order);
      if (group.cells.push(cell) === 1) byShape.set(cell.shape, group);
    }
    for (const group of byShape.values()) {
      const isWhole = group.cells.every(({ hasResult }) => hasResult);
      waiting.push({ group, reads: isWhole ? group.readsOf(group.cells[0]) : undefined });
    }
  }

  const readsChanged = ({ sheet, area }: Read): boolean =>
    [...(changed.get(sheet) ?? [])].some((column) => area.left <= column && column <= area.right);
  const affected: FormulaGroup[] = [];
  for (let before = -1; before < affected.length;) {
    before = affected.length;
    waiting = waiting.filter(({ group, reads }) => {
      if (reads && !reads.some(readsChanged)) return true;
      affected.push(group);
      for (const { left, right } of group.cells.map(filledBy))
        for (let column = left; column <= right; column++) changed.get(group.sheet.id)?.add(column);
      return false;
    });
  }
  return affected;
}
