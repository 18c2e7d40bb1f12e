/** OpenDocument, as the entries of an ods file or as one flat XML file. Only the sheets are too large for a tree. */
import { SaxesParser } from 'saxes';
import { parseArea } from '../../cells/references.js';
import { damaged, entryTooLarge, nestedTooDeep } from '../../errors.js';
import { MAX_CELL_CHARACTERS, MAX_ROW_BYTES, MAX_XML_DEPTH, MAX_XML_ELEMENTS } from '../../limits.js';
import type { Package } from '../../package/package.js';
import type { CellStyle } from '../../write/cell-style.js';
import { xmlEncodingOf } from '../../xml/parse.js';
import { element, type XmlElement } from '../../xml/tree.js';
import { legalName } from '../formulas/names.js';
import { CellText } from '../markup/cell-text.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { OdsSheetReader } from './ods-sheet.js';
import { OdsStyles, type Properties } from './ods-styles.js';
import { OpenFormulas } from './open-formula.js';

/** In the order in which a flat file has them. */
const ENTRIES = ['settings.xml', 'styles.xml', 'content.xml'];
const PIECE_BYTES = 1 << 16;
const READ_AS_TREES = /^office:(settings|font-face-decls|styles|automatic-styles|master-styles)$/;
/** The rest holds no cell of a sheet: drawings, tracked changes, the caches of links. */
const GONE_INTO =
  /^office:(document(-\w+)?|body|spreadsheet)$|^table:(table-(rows|columns)|named-expressions|database-ranges|data-pilot-tables|calculation-settings)$/;
const NO_CELL_TEXT = /^(?!text:)|^text:(ruby-text|note|tracked-changes)$/;
const USUAL_PREFIX = /^urn:oasis:names:tc:opendocument:xmlns:(office|table|text):1\.0$/;

/** Follows the tags of one document after the other. */
class OdsWalker {
  private readonly styles = new OdsStyles();
  private readonly formulas = new OpenFormulas((name) => this.book.sheetNameOf(name));
  private readonly text = new CellText(() => this.sheet?.place ?? '');
  private depth = 0;
  /** The depth of the element that is being passed over. */
  private skipping = 0;
  private readonly tree: XmlElement[] = [];
  private elements = 0;
  private sheet?: OdsSheetReader;
  private readonly sheetsByName = new Map<string, ConvertedSheet>();
  private isInRow = false;
  private cell?: { attributes: Properties; depth: number; paragraphs: number };
  /** For each open element of a paragraph, its font if that is not the cell's. */
  private readonly fonts: (CellStyle | undefined)[] = [];
  /** Where the file has prefixes of its own. */
  private prefixes?: Map<string, string>;

  constructor(private readonly book: ConvertedBook) {}

  async read(chunks: AsyncIterable<string>, place: string): Promise<void> {
    const parser = new SaxesParser({ position: false });
    let [hasStarted, sinceTag] = [false, 0];
    const refuse = (): never => {
      throw damaged(place);
    };
    parser.on('error', refuse);
    // No entity is ever expanded, so one that is used is an error.
    parser.on('text', (text) => this.addText(text));
    parser.on('cdata', (text) => this.addText(text));
    parser.on('opentag', ({ name, attributes }) => {
      sinceTag = 0;
      if (++this.depth > MAX_XML_DEPTH) throw nestedTooDeep(place);
      if (this.depth === 1) this.notePrefixes(attributes as Properties);
      if (!this.skipping) this.open(this.usual(name), this.withUsualNames(attributes as Properties), place);
    });
    parser.on('closetag', ({ name }) => {
      if (!this.skipping) this.close(this.usual(name));
      if (this.skipping === this.depth--) this.skipping = 0;
    });
    for await (const chunk of chunks) {
      const piece: string = hasStarted ? chunk : chunk.trimStart();
      hasStarted ||= piece !== '';
      // A flat file holds its pictures as text.
      if ((sinceTag += piece.length) > 4 * MAX_ROW_BYTES) throw entryTooLarge(place);
      parser.write(piece);
      await this.book.flush();
    }
    parser.close();
  }

  private notePrefixes(attributes: Properties): void {
    const own = Object.entries(attributes).flatMap(([name, uri = '']): [string, string][] => {
      const [, usual] = USUAL_PREFIX.exec(uri) ?? [];
      return usual && name.startsWith('xmlns') && name !== `xmlns:${usual}`
        ? [[name.slice('xmlns:'.length), usual]]
        : [];
    });
    this.prefixes = own.length > 0 ? new Map(own) : undefined;
  }

  private usual(name: string): string {
    if (!this.prefixes) return name;
    const colon = name.indexOf(':');
    const prefix = this.prefixes.get(name.slice(0, Math.max(0, colon)));
    return prefix ? `${prefix}:${name.slice(colon + 1)}` : name;
  }

  private withUsualNames(attributes: Properties): Properties {
    if (!this.prefixes) return attributes;
    return Object.fromEntries(Object.entries(attributes).map(([name, value]) => [this.usual(name), value]));
  }

  private addText(text: string): void {
    if (this.skipping) return;
    if (this.fonts.length > 0) this.text.add(text, this.fonts.at(-1));
    else this.tree.at(-1)?.children.push(text);
  }

  private open(name: string, attributes: Properties, place: string): void {
    const { sheet } = this;
    if (sheet && this.cell) this.openInCell(name, attributes, this.cell, sheet);
    else if (sheet && this.isInRow) {
      if (name !== 'table:table-cell' && name !== 'table:covered-table-cell') this.skipping = this.depth;
      else this.cell = { attributes, depth: this.depth, paragraphs: 0 };
    } else if (this.tree.length > 0 || (this.depth === 2 && READ_AS_TREES.test(name))) {
      if (++this.elements > MAX_XML_ELEMENTS) throw entryTooLarge(place);
      const opened = element(name, attributes as Record<string, string>);
      this.tree.at(-1)?.children.push(opened);
      this.tree.push(opened);
    } else if (!(sheet && this.openInSheet(name, attributes, sheet)) && !this.openInBook(name, attributes)) {
      this.skipping = this.depth;
    }
  }

  private openInCell(
    name: string,
    attributes: Properties,
    cell: NonNullable<typeof this.cell>,
    sheet: OdsSheetReader,
  ): void {
    const { fonts, text } = this;
    const font = fonts.at(-1);
    if (name === 'text:p' || name === 'text:h') {
      if (cell.paragraphs++ > 0) text.add('\n', undefined);
      fonts.push(font);
    } else if (NO_CELL_TEXT.test(name)) this.skipping = this.depth;
    else if (fonts.length > 0) {
      const spaces = Math.min(Number(attributes['text:c']) || 1, MAX_CELL_CHARACTERS + 1);
      if (name === 'text:s') text.add(' '.repeat(Math.max(1, spaces)), font);
      else if (name === 'text:tab' || name === 'text:line-break') text.add(name === 'text:tab' ? '\t' : '\n', font);
      const style = name === 'text:span' ? attributes['text:style-name'] : undefined;
      fonts.push(style ? this.styles.ofSpan(style, font ?? sheet.styleOf(cell.attributes)) : font);
    }
  }

  /** Whether the element is known. */
  private openInSheet(name: string, attributes: Properties, sheet: OdsSheetReader): boolean {
    if (name === 'table:table-row') {
      sheet.startRow(attributes);
      this.isInRow = true;
    } else if (name === 'table:table-column') sheet.addColumns(attributes);
    else return passGroup(name, sheet, 1);
    return true;
  }

  private openInBook(name: string, attributes: Properties): boolean {
    const { book, formulas } = this;
    if (name === 'table:table' && !this.sheet) {
      book.usualStyle = this.styles.ofCell();
      this.sheet = new OdsSheetReader(attributes, this.styles, formulas, book);
      this.sheetsByName.set(this.sheet.sheet.name, this.sheet.sheet);
      return true;
    }
    if (name === 'table:null-date') book.date1904 = attributes['table:date-value']?.startsWith('1904-01-01') ?? false;
    else if (name === 'table:named-range' || name === 'table:named-expression') {
      if (++this.elements > MAX_XML_ELEMENTS) throw entryTooLarge(name);
      book.addName(legalName(attributes['table:name'] ?? ''), formulas.definitionOf(attributes), this.sheet?.sheet);
    } else if (name === 'table:database-range' || name === 'table:data-pilot-table') {
      const { sheets = [], cells = '' } = formulas.addressOf(attributes['table:target-range-address'] ?? '') ?? {};
      const [sheet, area] = [this.sheetsByName.get(sheets[0]), parseArea(cells)];
      if (sheet && area && name === 'table:data-pilot-table') sheet.addPivot({ area });
      else if (sheet && attributes['table:display-filter-buttons'] === 'true') sheet.setup.filter ??= area;
    }
    return GONE_INTO.test(name);
  }

  private close(name: string): void {
    const { sheet, cell } = this;
    if (sheet && cell) {
      if (this.depth > cell.depth) this.fonts.pop();
      else {
        sheet.addCell(cell.attributes, this.text.take(), name !== 'table:table-cell');
        this.cell = undefined;
      }
    } else if (sheet && this.isInRow) {
      sheet.endRow();
      this.isInRow = false;
    } else if (this.tree.length > 0) {
      const closed = this.tree.pop();
      if (closed && this.tree.length === 0) this.styles.add(closed);
    } else if (sheet && name === 'table:table') {
      sheet.end();
      this.sheet = undefined;
    } else if (sheet) passGroup(name, sheet, -1);
  }
}

/** At the start or the end of a group of rows or columns. Gives whether it is one. */
function passGroup(name: string, sheet: OdsSheetReader, step: 1 | -1): boolean {
  const [, grouped, repeated] = /^table:table-(?:(row|column)-group|header-(row|column)s)$/.exec(name) ?? [];
  const axis = (grouped ?? repeated) === 'row' ? 'rows' : 'columns';
  if (grouped) sheet.levels[axis] += step;
  if (repeated) sheet.markTitles(axis);
  return (grouped ?? repeated) !== undefined;
}

async function* textIn(source: Package, path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of source.stream(path)) {
    decoder ??= new TextDecoder(xmlEncodingOf(chunk));
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      yield decoder.decode(chunk.subarray(at, at + PIECE_BYTES), { stream: true });
    }
  }
}

export async function readOds(source: Package, book: ConvertedBook): Promise<void> {
  const walker = new OdsWalker(book);
  for (const path of ENTRIES) {
    if (path === 'content.xml' || source.find(path)?.size) await walker.read(textIn(source, path), path);
  }
}

export const readFlatOds = (chunks: AsyncIterable<string>, book: ConvertedBook): Promise<void> =>
  new OdsWalker(book).read(chunks, 'XML');
