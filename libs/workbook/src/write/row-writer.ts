import { columnLetters } from '../formula/references.js';
import { encodeCellText, escapeText } from '../xml/escapes.js';
import type { EntryWriter } from './entry-writer.js';
import { type Numbered, opening } from './markup.js';
import type { CellStyle, StyleTable } from './style-table.js';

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

export function writeText(entry: EntryWriter, text: string): EntryWriter {
  if (NEEDS_CARE.test(text)) entry.write('<t xml:space="preserve">').write(escapeText(encodeCellText(text)));
  else entry.write('<t>').write(text);
  return entry.write('</t>');
}

/** The XML of one sheet, row after row. Without `strings`, each text stands in its cell. */
export class RowWriter {
  private rows = 0;
  private readonly cellStarts: string[] = [];
  private readonly columnStyles: string[];

  constructor(
    private readonly entry: EntryWriter,
    private readonly layout: NewLayout,
    private readonly styles: StyleTable,
    private readonly strings?: Numbered,
  ) {
    this.columnStyles = (layout.columns ?? []).map(({ style }) => this.afterAddress(style));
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
      entry.write((this.cellStarts[at] ??= `<c r="${columnLetters(at + 1)}`)).write(number);
      entry.write(style ? this.afterAddress(style) : (this.columnStyles[at] ?? '"'));
      this.endCell(values[at]);
    }
    entry.write('</row>');
  }

  private afterAddress(style: CellStyle): string {
    const number = this.styles.numberOf(style);
    return number === 0 ? '"' : `" s="${number}"`;
  }

  private endCell(value: NewValue): EntryWriter {
    const { entry, strings } = this;
    if (typeof value === 'string') {
      if (strings)
        return entry
          .write(' t="s"><v>')
          .write(String(strings.numberOf(value)))
          .write('</v></c>');
      return writeText(entry.write(' t="inlineStr"><is>'), value).write('</is></c>');
    }
    if (value === null) return entry.write('/>');
    if (typeof value === 'boolean') return entry.write(value ? ' t="b"><v>1</v></c>' : ' t="b"><v>0</v></c>');
    const number = typeof value === 'number' ? value : SERIAL_OF_1970 + value.getTime() / DAY_MS;
    if (!Number.isFinite(number)) return this.endCell(String(value));
    return entry.write('><v>').write(String(number)).write('</v></c>');
  }
}
