/** Rows or columns, counted from 0: the first, and the one after the last. */
export type IndexRange = [start: number, end: number];

/** What a sheet's author hid. */
export interface Hidden {
  sheet: boolean;
  rows: IndexRange[];
  columns: IndexRange[];
}

const TAG = /<(\/?)(?:style|table):(style|table-properties|table|table-column|table-row)(?=[\s/>])([^<>]*)>/g;

const attributeIn = (attributes: string, name: string): string | undefined =>
  new RegExp(`:${name}\\s*=\\s*["']([^"']*)`).exec(attributes)?.[1];

/** For each sheet of OpenDocument content, in order. SheetJS reads none of this. */
export function hiddenIn(content: string): Hidden[] {
  const sheets: Hidden[] = [];
  const hidingStyles = new Set<string | undefined>();
  let style: string | undefined;
  let hidden: Hidden = { sheet: false, rows: [], columns: [] };
  let next = { rows: 0, columns: 0 };

  for (const [, isEnd, name, attributes] of content.matchAll(TAG)) {
    if (isEnd) {
      if (name === 'table') sheets.push(hidden);
    } else if (name === 'style') style = attributeIn(attributes, 'name');
    else if (name === 'table-properties') {
      if (style && attributeIn(attributes, 'display') === 'false') hidingStyles.add(style);
    } else if (name === 'table') {
      hidden = { sheet: hidingStyles.has(attributeIn(attributes, 'style-name')), rows: [], columns: [] };
      next = { rows: 0, columns: 0 };
    } else {
      const lines = name === 'table-row' ? 'rows' : 'columns';
      const end = next[lines] + Number(/-repeated\s*=\s*["'](\d+)/.exec(attributes)?.[1] ?? 1);
      if (/:visibility\s*=\s*["'](collapse|filter)/.test(attributes)) hidden[lines].push([next[lines], end]);
      next[lines] = end;
    }
  }
  return sheets;
}

const ROW_OR_CELL = /<table:table-(row|cell)\b([^<>]*)>/g;

/** How many filled cells OpenDocument content stands for. One tag can repeat a value over the whole sheet. */
export function filledCellsIn(content: string): number {
  let cells = 0;
  let rowRepeats = 1;
  for (const [, kind, attributes] of content.matchAll(ROW_OR_CELL)) {
    const repeats = Number(/-repeated\s*=\s*["'](\d+)/.exec(attributes)?.[1] ?? 1);
    if (kind === 'row') rowRepeats = repeats;
    else if (attributes.includes('value-type')) cells += rowRepeats * repeats;
  }
  return cells;
}
