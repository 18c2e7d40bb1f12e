/** A web page's tables as one sheet. A first pass settles which texts are numbers and which columns are hidden. */
import { text } from '#contract';
import { PlainAmounts } from '../../cells/plain-amounts.js';
import { unreadable } from '../../errors.js';
import type { CellStyle } from '../../write/cell-style.js';
import { inOrder } from '../binary/codes.js';
import { inchesOf, widthInDigits } from '../markup/css-values.js';
import { MergedBorders } from '../markup/merged-borders.js';
import type { ForeignCell, SheetSetup } from '../target/content.js';
import type { ConvertedBook } from '../target/converted-book.js';
import { looseParser } from '../xml2003/loose-xml.js';
import { readWorksheetOptions } from '../xml2003/worksheet-options.js';
import { amountOfCell } from './page-amounts.js';
import { PageFormulas } from './page-formulas.js';
import { type PageCell, type PageRow, TableWalker } from './table-walker.js';

/** In digits, for a column that the page leaves to fit its texts. */
const FITTED = { least: 9, most: 60, padding: 2 };

/** A Chinese character takes the room of two digits. */
function digitsFor({ text: shown, look }: PageCell): number {
  let [widest, width] = [0, 0];
  for (let at = 0; at < shown.length && widest < FITTED.most; at++) {
    const code = shown.charCodeAt(at);
    width = code === 10 ? 0 : width + (code >= 0x2e80 ? 2 : 1);
    widest = Math.max(widest, width);
  }
  return (widest * (look.style.size ?? 11)) / 11 + FITTED.padding;
}

/** Cells that look alike get the very same object. */
class CellStyles {
  private readonly known = new WeakMap<CellStyle, WeakMap<CellStyle, Map<string, CellStyle>>>();

  of({ look: { style }, inner = style, text: shown }: PageCell, pattern = 'General'): CellStyle {
    const hasLines = shown.includes('\n');
    const key = hasLines ? '\n' : pattern;
    const byInner = this.known.get(style) ?? new WeakMap<CellStyle, Map<string, CellStyle>>();
    let whole = byInner.get(inner)?.get(key);
    if (!whole) {
      const { left, right, top, bottom } = style;
      whole = { ...inner, left, right, top, bottom, pattern, wrap: hasLines || inner.wrap };
      this.known.set(style, byInner.set(inner, (byInner.get(inner) ?? new Map<string, CellStyle>()).set(key, whole)));
    }
    return whole;
  }
}

/** What a quoted value of a style sheet says. Excel writes each escaped character with four digits. */
const stringIn = (value: string | undefined): string | undefined =>
  /^"(.*)"$/s
    .exec(value ?? '')?.[1]
    .replace(/\\(?:([\da-f]{4})|(.))/gis, (_, code?: string, character = '') =>
      code ? String.fromCharCode(parseInt(code, 16)) : (character as string),
    );

function readPageSetup({ officeXml, styles: { printing } }: TableWalker, setup: SheetSetup): void {
  let isFirst = true;
  looseParser({
    open: (name) => name === 'worksheetoptions',
    close: () => undefined,
    tree(options) {
      if (isFirst) readWorksheetOptions(options, setup);
      isFirst = false;
    },
  }).end(officeXml.replace(/<!\[endif\]/gi, ''));
  setup.state = undefined;

  const { margins, lines } = setup.page;
  if (/landscape/i.test(`${printing.get('size')} ${printing.get('mso-page-orientation')}`))
    setup.page.orientation = 'landscape';
  if (printing.get('mso-horizontal-page-align') === 'center') setup.page.centeredAcross = true;
  const [top, right = top, bottom = top, left = right] = printing.get('margin')?.split(/\s+/).map(inchesOf) ?? [];
  if (top !== undefined) Object.assign(margins, { top, right, bottom, left });
  for (const [name, line] of [
    ['header', 'oddHeader'],
    ['footer', 'oddFooter'],
  ] as const) {
    margins[name] ??= inchesOf(printing.get(`mso-${name}-margin`));
    lines[line] ??= stringIn(printing.get(`mso-${name}-data`));
  }
}

/** `chunks` gives a new pass over the page on each call. */
export async function readHtml(chunks: () => AsyncIterable<string>, book: ConvertedBook): Promise<void> {
  const sheet = book.addSheet('Sheet1');
  const amounts = new PlainAmounts();
  const formulas = new PageFormulas(amounts);
  /** By column, in digits. */
  const [given, fitted]: number[][] = [[], []];
  let [firstLooseRow, lastTableRow] = [Infinity, 0];
  const survey = new TableWalker(sheet, ({ number, cells }) => {
    for (const cell of cells) {
      const { column, look, merge } = cell;
      if (!cell.isText) amounts.see(cell.text);
      formulas.see(cell);
      if (cell.isLoose) firstLooseRow = Math.min(firstLooseRow, number);
      else lastTableRow = number;
      if (!cell.isLoose && (!merge || merge.right === column)) {
        if (look.width) given[column] ??= look.width;
        fitted[column] = Math.max(fitted[column] ?? FITTED.least, digitsFor(cell));
      }
    }
  });
  await survey.walk(chunks());
  if (!survey.hasCells) throw unreadable(text('file_not_spreadsheet'));
  formulas.areRowsInPlace = survey.tables === 1 && firstLooseRow > lastTableRow;
  readPageSetup(survey, sheet.setup);

  const [styles, borders] = [new CellStyles(), new MergedBorders(sheet)];
  let lastColumn = 0;
  const cellOf = (cell: PageCell): ForeignCell => {
    const amount = amountOfCell(cell, amounts);
    const style = styles.of(cell, amount?.pattern);
    lastColumn = Math.max(lastColumn, cell.merge?.right ?? cell.column);
    if (cell.merge) {
      sheet.merge(cell.merge);
      borders.add(cell.merge, style);
    }
    return { column: cell.column, value: amount?.value ?? (cell.text || undefined), style, formula: formulas.of(cell) };
  };
  const addRow = ({ number, cells, hidden, height }: PageRow): void => {
    const tallest = cells.reduce(
      (most, { look, merge }) => (merge && merge.bottom > number ? most : Math.max(most, look.height ?? 0)),
      height ?? 0,
    );
    const row = { number, height: tallest || undefined, hidden: hidden && survey.hidden.showsRows };
    book.addRow(sheet, { ...row, cells: borders.around(number, inOrder(cells.map(cellOf))) });
  };
  await new TableWalker(sheet, addRow).walk(chunks(), () => book.flush());

  for (let column = 1; column <= lastColumn; column++) {
    const width =
      widthInDigits(survey.widths[column] ?? given[column], {}) ??
      Math.min(FITTED.most, fitted[column] ?? FITTED.least);
    sheet.setup.columns.push({ first: column, last: column, width, hidden: survey.hidden.hidesColumn(column) });
  }
}
