import { columnLetters } from '../formula/references.js';
import { encodeCellText, escapeText } from '../xml/escapes.js';
import { type Numbered, opening } from './markup.js';
import { type EntryWriter, Snippet } from './entry-writer.js';
import type { CellStyle } from './cell-style.js';
import type { StyleTable } from './style-table.js';

/** A text is always written as text, and a date as its time in UTC. */
export type NewValue = string | number | boolean | Date | null;

export interface NewRow {
  values: NewValue[];
  /** By column, where a cell differs from it. */
  styles?: (CellStyle | undefined)[];
}

export interface NewLayout {
  columns?: { width: number; style: CellStyle }[];
  /** Whether the first row stays in view. */
  frozenHeader?: boolean;
}

const SERIAL_OF_1970 = 25_569;
const DAY_MS = 86_400_000;
const FROZEN =
  '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/><selection pane="bottomLeft"/>';

export const SHEET_END =
  '</sheetData><pageMargins left="0.7" right="0.7" top="0.75" bottom="0.75" header="0.3" footer="0.3"/></worksheet>';

/** Most texts need no escape, and one test for that is quicker than the two replacements. */
const NEEDS_CARE = /[^\x20-\ud7ff\ue000-\ufffd]|[&<>]|_x|^\s|\s$| {2}/;

const TEXT = { plain: new Snippet('<t>'), careful: new Snippet('<t xml:space="preserve">') };
const END = { text: new Snippet('</t></is></c>'), value: new Snippet('</v></c>') };

/** Writes a `<t>` element, except its end tag. */
export const writeText = (entry: EntryWriter, text: string): EntryWriter =>
  NEEDS_CARE.test(text)
    ? entry.paste(TEXT.careful).write(escapeText(encodeCellText(text)))
    : entry.paste(TEXT.plain).write(text);

/** What stands between a cell's address and its value, in one style. */
export type Middles = Record<'blank' | 'inline' | 'shared' | 'boolean' | 'number', Snippet>;

export function middlesOf(style: number): Middles {
  const middle = (rest: string): Snippet => new Snippet((style === 0 ? '"' : `" s="${style}"`) + rest);
  return {
    blank: middle('/>'),
    inline: middle(' t="inlineStr"><is>'),
    shared: middle(' t="s"><v>'),
    boolean: middle(' t="b"><v>'),
    number: middle('><v>'),
  };
}

/** The XML of one sheet, row after row. Without `strings`, each text stands in its cell. */
export class RowWriter {
  private rows = 0;
  private readonly cellStarts: Snippet[] = [];
  /** By the style's number. */
  private readonly middles: Middles[] = [];
  private readonly columnStyles: number[];

  constructor(
    private readonly entry: EntryWriter,
    private readonly layout: NewLayout,
    private readonly styles: StyleTable,
    private readonly strings?: Numbered,
  ) {
    this.columnStyles = (layout.columns ?? []).map(({ style }) => styles.numberOf(style));
  }

  start(): void {
    const columns = (this.layout.columns ?? []).map(
      ({ width, style }, at) =>
        `<col min="${at + 1}" max="${at + 1}" width="${width}" style="${this.styles.numberOf(style)}" customWidth="1"/>`,
    );
    const head = [
      opening('worksheet'),
      this.layout.frozenHeader ? `<sheetViews><sheetView workbookViewId="0">${FROZEN}</sheetView></sheetViews>` : '',
      '<sheetFormatPr defaultRowHeight="15"/>',
      columns.length > 0 ? `<cols>${columns.join('')}</cols>` : '',
      '<sheetData>',
    ];
    this.entry.write(head.join(''));
  }

  add({ values, styles }: NewRow): void {
    const { entry } = this;
    const number = String(++this.rows);
    entry.write('<row r="').write(number).write('">');
    for (let at = 0; at < values.length; at++) {
      const style = styles?.[at];
      if (values[at] === null && !style) continue;
      const styleNumber = style ? this.styles.numberOf(style) : (this.columnStyles[at] ?? 0);
      entry.paste((this.cellStarts[at] ??= new Snippet(`<c r="${columnLetters(at + 1)}`))).write(number);
      this.endCell(values[at], (this.middles[styleNumber] ??= middlesOf(styleNumber)));
    }
    entry.write('</row>');
  }

  private endCell(value: NewValue, middles: Middles): EntryWriter {
    const { entry, strings } = this;
    if (typeof value === 'string') {
      if (strings) return this.endWith(middles.shared, strings.numberOf(value));
      return writeText(entry.paste(middles.inline), value).paste(END.text);
    }
    if (value === null) return entry.paste(middles.blank);
    if (typeof value === 'boolean') return this.endWith(middles.boolean, Number(value));
    const number = typeof value === 'number' ? value : SERIAL_OF_1970 + value.getTime() / DAY_MS;
    return Number.isFinite(number) ? this.endWith(middles.number, number) : this.endCell(String(value), middles);
  }

  private endWith(middle: Snippet, value: number): EntryWriter {
    return this.entry.paste(middle).write(String(value)).paste(END.value);
  }
}
