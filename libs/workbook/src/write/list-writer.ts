import { columnLetters } from '../formula/references.js';
import type { BlockFile } from '../package/block-file.js';
import { deflated, type DeflatedEntry, joinedEntry } from '../package/deflate.js';
import { zipChunks } from '../package/zip-writer.js';
import { escapeText } from '../xml/escapes.js';
import type { RowScanner } from '../xlsx/row-scanner.js';
import type { SharedStrings } from '../xlsx/shared-strings.js';
import { EntryWriter, Snippet } from './entry-writer.js';
import { type BookOutline, frameOf, type Member, opening } from './markup.js';
import { type Middles, middlesOf, writeText } from './row-writer.js';

/** A text that comes again after so many others is stored again, which is harmless. */
const MOST_TEXTS_REMEMBERED = 50_000;
const VALUE_END = new Snippet('</v></c>');
const [ITEM_START, ITEM_END, ROW_END] = ['<si>', '</si>', '</row>'].map((markup) => new Snippet(markup));

/** All of the workbook but its rows, as XML. */
export interface ListFrame {
  outline: BookOutline;
  /** What stands in the sheet before its rows, and after them. */
  head: string;
  tail: string;
  styles: string;
  theme?: string;
}

/** Writes a workbook of one sheet cell by cell, in styles that the caller brings, and from other workbooks' bytes where it can. */
export class ListWriter {
  private readonly sheet: EntryWriter;
  private readonly strings: EntryWriter;
  private readonly cellStarts: Snippet[] = [];
  private readonly middles: (Middles & { stored: Snippet })[] = [];
  private readonly texts = new Map<string, number>();
  private stringCount = 0;
  private rows = 0;
  private digits = '';

  constructor(blockFile: BlockFile) {
    this.sheet = new EntryWriter('xl/worksheets/sheet1.xml', blockFile);
    this.strings = new EntryWriter('xl/sharedStrings.xml', blockFile);
  }

  /** `settings` are its attributes, each with a space in front. Its cells must follow from left to right. */
  beginRow(settings = ''): void {
    if (this.rows > 0) this.sheet.paste(ROW_END);
    this.sheet
      .write('<row r="')
      .write((this.digits = String(++this.rows)))
      .write('"')
      .write(settings)
      .write('>');
  }

  /** An `Error` is a result such as `#N/A`. */
  value(column: number, style: number, value: string | number | boolean | Error | null): void {
    if (typeof value === 'string') return this.shared(column, style, this.texts.get(value) ?? this.addText(value));
    const { sheet } = this;
    const middles = this.beginCell(column, style);
    if (value === null) sheet.paste(middles.blank);
    else if (value instanceof Error)
      sheet.write(`" s="${style}" t="e"><v>${escapeText(value.message)}`).paste(VALUE_END);
    else
      sheet
        .paste(typeof value === 'boolean' ? middles.boolean : middles.number)
        .write(String(Number(value)))
        .paste(VALUE_END);
  }

  /** One of the scanner's numbers, as it is stored there but without its formula. */
  number(column: number, style: number, { bytes, formulaEnd, cellEnd }: RowScanner, at: number): void {
    this.sheet.paste(this.beginCell(column, style).stored).copy(bytes, formulaEnd[at], cellEnd[at]);
  }

  shared(column: number, style: number, index: number): void {
    this.sheet.paste(this.beginCell(column, style).shared).write(String(index)).paste(VALUE_END);
  }

  /** Takes a string of another workbook, with its formatting, and gives its index here. */
  addString(source: SharedStrings, index: number): number {
    this.strings.paste(ITEM_START).copy(source.bytes, source.start(index), source.end(index)).paste(ITEM_END);
    return this.stringCount++;
  }

  addText(text: string): number {
    if (this.texts.size >= MOST_TEXTS_REMEMBERED) this.texts.clear();
    this.texts.set(text, this.stringCount);
    writeText(this.strings.paste(ITEM_START), text).write('</t>').paste(ITEM_END);
    return this.stringCount++;
  }

  /** Call it now and then, so that what waits to be deflated stays small. */
  async keepUp(): Promise<void> {
    for (const entry of [this.sheet, this.strings]) if (entry.isBehind) await entry.drain();
  }

  async chunks({ outline, head, tail, styles, theme }: ListFrame): Promise<Iterable<Uint8Array>> {
    const entryOf = async (path: string, xml: string): Promise<DeflatedEntry> =>
      joinedEntry(path, [await deflated(xml)]);
    const below = `${this.rows > 0 ? '</row>' : ''}</sheetData>${tail}</worksheet>`;
    const members: (Member & DeflatedEntry)[] = [
      { type: 'worksheet', ...(await this.sheet.between(`${opening('worksheet')}${head}<sheetData>`, below)) },
      {
        type: 'sharedStrings',
        ...(await this.strings.between(opening('sst', undefined, ` uniqueCount="${this.stringCount}"`), '</sst>')),
      },
      { type: 'styles', ...(await entryOf('xl/styles.xml', styles)) },
    ];
    if (theme) members.push({ type: 'theme', ...(await entryOf('xl/theme/theme1.xml', theme)) });
    const frame = await Promise.all(Object.entries(frameOf(outline, members)).map(([path, xml]) => entryOf(path, xml)));
    return zipChunks([...frame, ...members]);
  }

  private beginCell(column: number, style: number): Middles & { stored: Snippet } {
    this.sheet.paste((this.cellStarts[column] ??= new Snippet(`<c r="${columnLetters(column)}`))).write(this.digits);
    return (this.middles[style] ??= { ...middlesOf(style), stored: new Snippet(style > 0 ? `" s="${style}">` : '">') });
  }
}
