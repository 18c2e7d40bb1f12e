/** Excel 2003's XML, which business systems export under the name `.xls`. */
import { text } from '#contract';
import { parseArea } from '../../cells/references.js';
import { damaged, entryTooLarge, unreadable } from '../../errors.js';
import { MAX_XML_ELEMENTS } from '../../limits.js';
import type { CellStyle, FontStyle } from '../../write/cell-style.js';
import { child, descendants, textOf, type XmlElement } from '../../xml/tree.js';
import { legalName, printingName } from '../formulas/names.js';
import { CellText } from '../markup/cell-text.js';
import type { ConvertedBook } from '../target/converted-book.js';
import { type LooseAttributes, looseParser, type LooseVisitor } from './loose-xml.js';
import { fromR1C1 } from './r1c1.js';
import { readWorksheetOptions } from './worksheet-options.js';
import { Xml2003SheetReader } from './xml2003-sheet.js';
import { fontInside, styleFrom } from './xml2003-styles.js';

/** A comment has a `Data` of its own, and a pivot cache has rows. */
const WANTED_WHOLE =
  /^(style|worksheetoptions|pagebreaks|comment|phonetictext|pivotcache|pivottable|documentproperties)$/;
/** In a cell's text, one of these shows that its end tag was lost. */
const STRUCTURE = /^(data|cell|row|table|worksheet)$/;

class Xml2003Walker implements LooseVisitor {
  isWhole = false;
  private readonly styles = new Map<string | undefined, CellStyle>();
  private readonly cellText = new CellText(() => this.reader?.place ?? '');
  private reader?: Xml2003SheetReader;
  private cell?: { given: LooseAttributes; type?: string };
  /** While in a cell's `Data`: for each open element, its font if that is not the cell's. */
  private readonly fonts: (FontStyle | undefined)[] = [];
  private count = 0;

  constructor(private readonly book: ConvertedBook) {
    book.usualStyle = { font: 'Arial', size: 10 };
  }

  open(name: string, given: LooseAttributes): boolean {
    const { reader, cell, fonts, book } = this;
    if (reader && cell) {
      if (STRUCTURE.test(name) && (name !== 'data' || cell.type !== undefined)) throw damaged(reader.place);
      if (fonts.length > 0) fonts.push(fontInside(name, given, fonts.at(-1) ?? reader.styleOf(cell.given)));
      else if (name !== 'data') return true;
      else [cell.type, fonts[0]] = [given.type ?? 'String', undefined];
    } else if (name === 'cell' || name === 'data') {
      if (!reader || name === 'data') throw damaged(reader?.place ?? 'XML');
      this.cell = { given };
    } else if (name === 'row') reader?.startRow(given);
    else if (name === 'column') reader?.addColumns(given);
    else if (name === 'table') reader?.startTable(given);
    else if (name === 'worksheet') {
      reader?.endRow();
      this.reader = new Xml2003SheetReader(book.addSheet(given.name ?? ''), this.styles, book);
      this.reader.sheet.setup.rightToLeft = given.righttoleft === '1';
    } else if (name === 'date1904') book.date1904 = true;
    else if (name === 'namedrange') this.addName(given);
    else if (name === 'autofilter' && reader) reader.sheet.setup.filter = parseArea(this.spelled(given.range ?? ''));
    else return WANTED_WHOLE.test(name);
    return false;
  }

  text(piece: string): void {
    if (this.fonts.length > 0) this.cellText.add(piece, this.fonts.at(-1));
  }

  close(name: string, isWritten: boolean): void {
    const { reader, cell } = this;
    if (reader && this.fonts.length > 0) {
      this.fonts.pop();
      // A `<` that was not escaped has swallowed a piece of the text.
      if (!isWritten && this.fonts.length > 0 && !/^(font|br)$/.test(name)) throw damaged(reader.place);
    } else if (reader && cell) {
      reader.addCell(cell.given, cell.type, this.cellText.take());
      this.cell = undefined;
    } else if (name === 'row') reader?.endRow();
    else if (name === 'worksheet') this.reader = undefined;
    else if (name === 'workbook') this.isWhole = isWritten;
  }

  tree(found: XmlElement): void {
    const setup = this.reader?.sheet.setup;
    if (found.name === 'style') {
      this.countOne();
      const { id, parent }: LooseAttributes = found.attributes;
      const style = styleFrom(found, this.styles.get(parent) ?? this.book.usualStyle);
      if (id) this.styles.set(id, style);
      if (id === 'Default') this.book.usualStyle = style;
    } else if (setup && found.name === 'worksheetoptions') readWorksheetOptions(found, setup);
    else if (found.name === 'pivottable') {
      const area = parseArea(this.spelled(textOf(child(found, 'location'))));
      if (area) this.reader?.sheet.addPivot({ area });
    } else if (setup && found.name === 'pagebreaks') {
      const breaksOf = (name: string): number[] => descendants(found, name).map((line) => Number(textOf(line)));
      [setup.page.rowBreaks, setup.page.columnBreaks] = [breaksOf('row'), breaksOf('column')];
    }
  }

  private spelled(formula: string): string {
    return fromR1C1(formula, { row: 1, column: 1 }, (name) => this.book.sheetNameOf(name));
  }

  private addName({ name = '', refersto = '', hidden }: LooseAttributes): void {
    if (name === '_FilterDatabase') return;
    this.countOne();
    const printing = printingName(name);
    // Only these are lists of ranges.
    const ranges = printing ? (refersto.match(/(?:'[^']*'|[^,'])+/g) ?? []) : [refersto];
    const formulas = ranges.map((range) => this.spelled(range));
    if (formulas.every(Boolean))
      this.book.addName(printing ?? legalName(name), formulas.join(','), this.reader?.sheet, hidden === '1');
  }

  private countOne(): void {
    if (++this.count > MAX_XML_ELEMENTS) throw entryTooLarge('XML');
  }
}

export async function readXml2003(chunks: AsyncIterable<string>, book: ConvertedBook): Promise<void> {
  const walker = new Xml2003Walker(book);
  const parser = looseParser(walker);
  for await (const chunk of chunks) {
    parser.write(chunk);
    await book.flush();
  }
  if (!walker.isWhole) throw unreadable(text('file_cut_off'));
}
