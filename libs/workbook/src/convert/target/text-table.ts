import { text } from '#contract';
import { overLimit } from '../../errors.js';
import { MAX_STRINGS_BYTES } from '../../limits.js';
import type { DeflatedEntry } from '../../package/deflate.js';
import { fontXml } from '../../write/cell-style.js';
import type { EntryWriter } from '../../write/entry-writer.js';
import { opening } from '../../write/markup.js';
import { writeText } from '../../write/row-writer.js';
import type { ForeignFormat, TextRun } from './content.js';

/** A text that is forgotten is only written again. */
const REMEMBERED = { texts: 50_000, characters: 100 };

export const plainTextOf = (value: string | TextRun[]): string =>
  typeof value === 'string' ? value : value.map((run) => run.text).join('');

/** A converted workbook's shared strings, which are written as they come. */
export class TextTable {
  private count = 0;
  private readonly known = new Map<string, number>();

  constructor(
    readonly entry: EntryWriter,
    private readonly format: ForeignFormat,
  ) {
    entry.write(opening('sst'));
  }

  add(value: string | TextRun[]): number {
    const entry = this.entry.write('<si>');
    if (typeof value === 'string') writeText(entry, value).write('</t>');
    else {
      for (const run of value) {
        entry.write(run.font ? `<r><rPr>${fontXml(run.font, 'rFont')}</rPr>` : '<r>');
        writeText(entry, run.text).write('</t></r>');
      }
    }
    if (entry.write('</si>').size > MAX_STRINGS_BYTES - '</sst>'.length) {
      throw overLimit(text('limit_converted_text', { format: this.format, bytes: MAX_STRINGS_BYTES }));
    }
    return this.count++;
  }

  /** Like `add`, except that a text which came lately keeps its number. */
  numberOf(value: string | TextRun[]): number {
    if (typeof value !== 'string' || value.length > REMEMBERED.characters) return this.add(value);
    let number = this.known.get(value);
    if (number === undefined) {
      if (this.known.size === REMEMBERED.texts) this.known.clear();
      // A copy, since a text that a parser cut from a chunk keeps the whole chunk alive.
      this.known.set(structuredClone(value), (number = this.add(value)));
    }
    return number;
  }

  end(): Promise<DeflatedEntry> {
    return this.entry.end('</sst>');
  }
}
