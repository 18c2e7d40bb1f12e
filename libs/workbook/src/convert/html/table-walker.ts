import { Parser } from 'htmlparser2';
import { formatCellRef } from '../../cells/references.js';
import { cellTooLong, nestedTooDeep, tooManyColumns, tooManyRows } from '../../errors.js';
import type { Area } from '../../formula/references.js';
import { MAX_COLUMNS, MAX_ROW_BYTES, MAX_ROWS, MAX_XML_DEPTH } from '../../limits.js';
import type { CellStyle } from '../../write/cell-style.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import type { LooseAttributes } from '../xml2003/loose-xml.js';
import { HiddenInPage } from './hidden.js';
import { type ElementLook, PageStyles } from './page-styles.js';

export interface PageCell {
  column: number;
  text: string;
  /** Of the cell itself, or of the element around a text outside the tables. */
  look: ElementLook;
  /** The style of its text, where all of it has one. */
  inner?: CellStyle;
  /** Its bottom is cut back when its table ends. */
  merge?: Area;
  attributes: LooseAttributes;
  /** The page tells Excel to keep it as text, however much it looks like a number. */
  isText?: boolean;
  /** It is a line of text outside the cells. */
  isLoose?: true;
}

export interface PageRow {
  number: number;
  cells: PageCell[];
  hidden?: boolean;
  /** In points. */
  height?: number;
}

const UNSEEN_TAGS = new Set(['title', 'script', 'style']);
const BLOCKS = /^(br|p|div|li|h\d|caption)$/;
const BREAK_MARK = '\0';
/** Old pages leave tags such as `<font>` open, so they nest deeper than any XML. */
const MAX_DEPTH = 50 * MAX_XML_DEPTH;
const LONGEST_OFFICE_XML = 100_000;

const cellsSpanned = (given: string | undefined): number => Math.max(1, parseInt(given ?? '') || 1);

/** `x:str` has the cell's text where the page shows another. An apostrophe in front only marks it as text. */
const wholeTextOf = ({ attributes }: PageCell, shown: string): string =>
  attributes['x:str']?.replace(/^'/, '').trim() || shown;

/** One pass over a web page's tables, one below the other as Excel opens them. Text between them gets rows of its own. */
export class TableWalker {
  readonly hidden = new HiddenInPage();
  readonly styles = new PageStyles();
  /** By column, in points, as the `<col>` elements give them. */
  readonly widths: number[] = [];
  /** What the page tells Excel alone, in comments or in `<xml>` elements. */
  officeXml = '';
  tables = 0;
  hasCells = false;

  private row: PageRow = { number: 0, cells: [] };
  private cell?: PageCell;
  private text = '';
  /** The look of the text so far: null once it has several. */
  private textLook?: ElementLook | null;
  private readonly looks: ElementLook[] = [];
  /** For each column, the last row that a cell from above covers. */
  private coveredTo: number[] = [];
  private openMerges: Area[] = [];
  private nextColumn = 1;
  private nextListedColumn = 1;
  private isTableOfTexts = false;
  /** The open element whose text is not shown. */
  private unseen?: string;
  private css = '';

  constructor(
    private readonly sheet: ConvertedSheet,
    private readonly onRow: (row: PageRow) => void,
  ) {}

  async walk(chunks: AsyncIterable<string>, afterChunk?: () => Promise<void>): Promise<void> {
    const parser = new Parser({
      onopentag: (name, attributes) => this.open(name, attributes),
      ontext: (piece) => this.addText(piece),
      onclosetag: (name) => this.close(name),
      oncomment: (comment) => this.addOfficeXml(/<xml>/i.test(comment) ? comment : ''),
    });
    for await (const chunk of chunks) {
      parser.write(chunk);
      await afterChunk?.();
    }
    parser.end();
    this.endText();
    this.endSpans();
    if (this.row.number > 0) this.onRow(this.row);
  }

  private get look(): ElementLook {
    return this.looks.at(-1) ?? this.styles.root;
  }

  private addOfficeXml(piece: string): void {
    if (this.officeXml.length + piece.length < LONGEST_OFFICE_XML) this.officeXml += piece;
  }

  private open(name: string, attributes: LooseAttributes): void {
    const look = this.styles.lookOf(name, attributes, this.look);
    if (this.looks.push(look) > MAX_DEPTH) throw nestedTooDeep('HTML');
    this.hidden.open(name, attributes, this.looks.length);
    if (this.unseen === 'xml') this.addOfficeXml(`<${name}>`);
    else if (UNSEEN_TAGS.has(name) || name === 'xml') this.unseen = name;
    else if (BLOCKS.test(name)) this.breakLine();
    if (name === 'table' || name === 'tr' || name === 'td' || name === 'th') this.endText();
    if (name === 'table') {
      this.endSpans();
      this.tables++;
      this.isTableOfTexts = 'x:str' in attributes;
      this.nextListedColumn = 1;
    } else if (name === 'td' || name === 'th') this.startCell(attributes, look);
    else if (name === 'tr') Object.assign(this.addRow(), { hidden: this.hidden.addRow(), height: look.height });
    else if (name === 'col') {
      const end = Math.min(MAX_COLUMNS + 1, this.nextListedColumn + cellsSpanned(attributes.span));
      this.sheet.span(end - this.nextListedColumn);
      for (; this.nextListedColumn < end; this.nextListedColumn++)
        if (look.width) this.widths[this.nextListedColumn] ??= look.width;
    }
  }

  private addText(piece: string): void {
    if (this.unseen === 'style') this.css += piece;
    else if (this.unseen === 'xml') this.addOfficeXml(piece);
    if (this.unseen) return;
    if (piece.trim()) this.textLook = this.textLook === undefined || this.textLook === this.look ? this.look : null;
    this.text += piece;
    if (this.text.length > MAX_ROW_BYTES)
      throw cellTooLong(formatCellRef(Math.max(1, this.row.number), this.cell?.column ?? 1));
  }

  private close(name: string): void {
    this.hidden.close(this.looks.length);
    this.looks.pop();
    if (name === 'style') {
      this.hidden.addStyles(this.css);
      this.styles.addRules(this.css);
      this.css = '';
    }
    if (name === this.unseen) this.unseen = undefined;
    else if (this.unseen === 'xml') this.addOfficeXml(`</${name}>`);
    else if (name === 'td' || name === 'th') this.endText();
    else if (name === 'table') this.endSpans();
  }

  /** Outside a cell each line is a row, with its own look. */
  private breakLine(): void {
    if (this.cell) this.text += BREAK_MARK;
    else this.endText();
  }

  private addRow(): PageRow {
    if (this.row.number > 0) this.onRow(this.row);
    if (this.row.number === MAX_ROWS) throw tooManyRows(MAX_ROWS);
    this.nextColumn = 1;
    return (this.row = { number: this.row.number + 1, cells: [] });
  }

  private endText(): void {
    const { cell, textLook } = this;
    const lines = this.text
      .split(BREAK_MARK)
      .map((line) => line.replace(/[ \t\r\n]+/g, ' ').trim())
      .filter(Boolean);
    [this.text, this.cell, this.textLook] = ['', undefined, undefined];
    if (cell) [cell.text, cell.inner] = [wholeTextOf(cell, lines.join('\n')), textLook?.style];
    else
      for (const text of lines)
        this.addRow().cells.push({
          column: 1,
          text,
          look: textLook ?? this.styles.root,
          attributes: {},
          isLoose: true,
        });
  }

  /** A cell spans no further than its table. */
  private endSpans(): void {
    for (const merge of this.openMerges) merge.bottom = Math.min(merge.bottom, this.row.number);
    [this.openMerges, this.coveredTo] = [[], []];
  }

  private startCell(attributes: LooseAttributes, look: ElementLook): void {
    const row = this.row.number > 0 ? this.row : this.addRow();
    const top = row.number;
    let left = this.nextColumn;
    while (this.coveredTo[left] >= top) left++;
    const bottom = Math.min(MAX_ROWS, top + cellsSpanned(attributes.rowspan) - 1);
    const right = left + cellsSpanned(attributes.colspan) - 1;
    if (right > MAX_COLUMNS) throw tooManyColumns(top);
    this.sheet.span(right - this.nextColumn);
    const merge = bottom > top || right > left ? { top, left, bottom, right } : undefined;
    if (merge && bottom > top) {
      this.openMerges.push(merge);
      for (let column = left; column <= right; column++) this.coveredTo[column] = bottom;
    }
    const isNumber = 'x:num' in attributes || 'x:fmla' in attributes;
    const isText = 'x:str' in attributes || (!isNumber && (this.isTableOfTexts || look.isText));
    row.cells.push((this.cell = { column: left, text: '', look, merge, attributes, isText }));
    this.nextColumn = right + 1;
    this.hasCells = true;
    if (left === right) this.hidden.addCell(left, this.looks.length);
  }
}
