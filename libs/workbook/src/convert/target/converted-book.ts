import { writeFile } from 'node:fs/promises';
import { text } from '#contract';
import { entryTooLarge, overLimit } from '../../errors.js';
import { formatReference } from '../../formula/references.js';
import { MAX_FORMULA_CHARACTERS, sheetQualifier } from '../../formula/rewrite.js';
import { MAX_CONVERTED_CELLS, MAX_CONVERTED_SHEETS, MAX_MERGES } from '../../limits.js';
import { BlockFile } from '../../package/block-file.js';
import { deflated, type DeflatedEntry, joinedEntry } from '../../package/deflate.js';
import { zipChunks } from '../../package/zip-writer.js';
import type { CellStyle } from '../../write/cell-style.js';
import { EntryWriter } from '../../write/entry-writer.js';
import { type BookOutline, frameOf, type Member } from '../../write/markup.js';
import { StyleTable } from '../../write/style-table.js';
import { legalSheetName } from '../../xlsx/sheet-name.js';
import { BUILT_IN_NAMES, type ForeignFormat, type ForeignRow } from './content.js';
import { type BookTables, ConvertedSheet } from './converted-sheet.js';
import { pivotEntries } from './pivot-places.js';
import { isOnSheet } from './setup-xml.js';
import { TextTable } from './text-table.js';

type DefinedName = NonNullable<BookOutline['names']>[number];

/** With thousands, so many outlive a collection that V8 makes the later ones in its old space. */
const WAITING_CELLS = 500;
/** Excel takes 65,490 styles. Past the first count a new one keeps only its number format, which values depend on. */
const STYLES = { whole: 60_000, most: 65_000 };
/** More than the merges of any real workbook, and still gone through in a moment. */
const SPANNED_COLUMNS = 200_000_000;
/** Excel's own short dates, which some programs spell out. Each computer shows them in its own way. */
const SHORT_DATE_IDS = new Map([
  ['m/d/yy', 14],
  ['m/d/yy h:mm', 22],
]);

/**
 * The xlsx file that a reader of another format fills, in bounded memory. It adds the rows of one sheet after the
 * other, and calls `flush` now and then.
 */
export class ConvertedBook {
  readonly sheets: ConvertedSheet[] = [];
  readonly texts: TextTable;
  date1904 = false;
  /** That of a cell which names none. Set it before the first row is added. */
  usualStyle: CellStyle = {};
  theme?: Buffer;

  private readonly blocks: BlockFile;
  private readonly tables: BookTables;
  private styleTable?: StyleTable;
  private readonly styleNumbers = new WeakMap<CellStyle, number>();
  private readonly names = new Map<string, DefinedName>();
  /** By the source's name in small letters. */
  private readonly sheetNames = new Map<string, string>();
  private readonly takenNames = new Set<string>();
  private readonly usedNames = new Set<string>();
  private waiting: [ConvertedSheet, ForeignRow][] = [];
  private waitingCells = 0;
  private open?: { sheet: ConvertedSheet; entry: EntryWriter };
  private closedBytes = 0;

  constructor(
    readonly format: ForeignFormat,
    private readonly path: string,
    private readonly maxExpandedBytes: number,
  ) {
    this.blocks = new BlockFile(`${path}.blocks`);
    this.texts = new TextTable(new EntryWriter('xl/sharedStrings.xml', this.blocks), format);
    const room = {
      cells: MAX_CONVERTED_CELLS,
      blanks: MAX_CONVERTED_CELLS,
      merges: MAX_MERGES,
      pivots: MAX_CONVERTED_SHEETS,
      spannedColumns: SPANNED_COLUMNS,
    };
    this.tables = { format, texts: this.texts, room, numberOf: (style) => this.numberOf(style) };
  }

  /** What a sheet is called in the xlsx. A formula may ask before the sheet is added. */
  sheetNameOf(given: string): string {
    const key = given.toLowerCase();
    let name = this.sheetNames.get(key);
    if (name === undefined) this.sheetNames.set(key, (name = this.freeName(given)));
    return name;
  }

  addSheet(given: string): ConvertedSheet {
    const known = this.sheetNameOf(given);
    const name = this.usedNames.has(known) ? this.freeName(given) : known;
    this.usedNames.add(name);
    const sheet = new ConvertedSheet(name, this.sheets.length, this.tables);
    this.sheets.push(sheet);
    return sheet;
  }

  /** A name that is left out makes the formulas that use it untraceable, as in an xlsx that lacks it. */
  addName(name: string | undefined, formula: string | undefined, home?: ConvertedSheet, hidden = false): void {
    if (!name || !formula || formula.length > MAX_FORMULA_CHARACTERS || (name.startsWith('_xlnm.') && !home)) return;
    const key = `${home?.index}!${name.toLowerCase()}`;
    if (!this.names.has(key)) this.names.set(key, { name, formula, sheet: home?.index, hidden });
  }

  addRow(sheet: ConvertedSheet, row: ForeignRow): void {
    this.waiting.push([sheet, row]);
    this.waitingCells += row.cells.length + 1;
  }

  /** Whether it is time to `flush`. */
  get isBehind(): boolean {
    return this.waitingCells > WAITING_CELLS || this.texts.entry.isBehind;
  }

  async flush(): Promise<void> {
    const { waiting, texts } = this;
    [this.waiting, this.waitingCells] = [[], 0];
    for (const [sheet, row] of waiting) {
      const entry = this.open?.sheet === sheet ? this.open.entry : await this.turnTo(sheet);
      for (let done = 0, times = sheet.admit(row); done < times; done++) {
        sheet.write(row, row.number + done, entry);
        if (this.closedBytes + entry.size + texts.entry.size > this.maxExpandedBytes) {
          throw overLimit(text('limit_expanded', { bytes: this.maxExpandedBytes }));
        }
        if (entry.isBehind) await entry.drain();
        if (texts.entry.isBehind) await texts.entry.drain();
      }
    }
    if (texts.entry.isBehind) await texts.entry.drain();
  }

  async save(): Promise<void> {
    await this.flush();
    await this.closeSheet();
    const entryOf = async (path: string, content: string | Buffer): Promise<DeflatedEntry> =>
      joinedEntry(path, [await deflated(content)]);
    const members: (Member & DeflatedEntry)[] = [];
    for (const sheet of this.sheets) {
      members.push({ type: 'worksheet', ...(await sheet.toEntry()) });
      this.nameFilter(sheet);
    }
    members.push({ type: 'styles', ...(await entryOf('xl/styles.xml', this.styles.toXml())) });
    members.push({ type: 'sharedStrings', ...(await this.texts.end()) });
    if (this.theme) members.push({ type: 'theme', ...(await entryOf('xl/theme/theme1.xml', this.theme)) });

    const sheets = this.sheets.map(({ name, setup }) => ({ name, state: setup.state }));
    const frame = frameOf({ sheets, date1904: this.date1904, names: [...this.names.values()] }, members);
    const pivots = this.sheets.flatMap(({ path, index, pivots: places }) => pivotEntries(path, index, places));
    const entries: DeflatedEntry[] = [];
    for (const [path, xml] of [...Object.entries(frame), ...pivots]) entries.push(await entryOf(path, xml));
    await writeFile(this.path, zipChunks([...entries, ...members]), { mode: 0o600 });
  }

  close(): void {
    this.blocks.close();
  }

  private get styles(): StyleTable {
    return (this.styleTable ??= new StyleTable(this.usualStyle));
  }

  private numberOf(style: CellStyle): number {
    let number = this.styleNumbers.get(style);
    if (number !== undefined) return number;
    const shortDate = SHORT_DATE_IDS.get(style.pattern ?? '');
    const format = shortDate
      ? { pattern: undefined, builtIn: shortDate }
      : { pattern: style.pattern, builtIn: style.builtIn };
    number = this.styles.numberOf({ ...(this.styles.count < STYLES.whole ? style : this.usualStyle), ...format });
    if (this.styles.count > STYLES.most) throw entryTooLarge('styles');
    this.styleNumbers.set(style, number);
    return number;
  }

  private freeName(given: string): string {
    if (this.takenNames.size === MAX_CONVERTED_SHEETS) {
      throw overLimit(text('limit_converted_sheets', { format: this.format, sheets: MAX_CONVERTED_SHEETS }));
    }
    const legal = legalSheetName(given);
    let name = legal;
    for (let copy = 2; this.takenNames.has(name.toLowerCase()); copy++) {
      name = `${legal.slice(0, 24).toWellFormed()} (${copy})`;
    }
    this.takenNames.add(name.toLowerCase());
    return name;
  }

  private async turnTo(sheet: ConvertedSheet): Promise<EntryWriter> {
    await this.closeSheet();
    this.open = { sheet, entry: new EntryWriter(sheet.path, this.blocks) };
    return this.open.entry;
  }

  private async closeSheet(): Promise<void> {
    this.closedBytes += this.open?.entry.size ?? 0;
    await this.open?.sheet.endRows(this.open.entry);
    this.open = undefined;
  }

  /** Excel gives a filter's range a name, which tells where the table is before its rows are read. */
  private nameFilter(sheet: ConvertedSheet): void {
    const { filter } = sheet.setup;
    if (!filter || !isOnSheet(filter)) return;
    const fixed = { top: true, left: true, bottom: true, right: true };
    const range = formatReference({ ...filter, shape: 'range', fixed });
    this.addName(BUILT_IN_NAMES.filter, sheetQualifier(sheet.name) + range, sheet, true);
  }
}
