/** A converted sheet's XML around its rows. A setting that Excel would refuse is left out. */
import { formatCellRef } from '../../cells/references.js';
import { type Area, formatArea, legalMerges } from '../../formula/references.js';
import { MAX_COLUMNS, MAX_ROWS } from '../../limits.js';
import {
  type Attributes,
  attributesXml,
  type CellStyle,
  colorXml,
  settingsXml,
  within,
} from '../../write/cell-style.js';
import { opening } from '../../write/markup.js';
import { encodeCellText, escapeText } from '../../xml/escapes.js';
import { type ColumnRun, type LineSetup, MARGINS, PAGE_LINES, type PageSetup, type SheetSetup } from './content.js';

export const TALLEST_ROW = 409.5;
const WIDEST_COLUMN = 255;
const USUAL_MARGINS = { left: 0.7, right: 0.7, top: 0.75, bottom: 0.75, header: 0.3, footer: 0.3 };
const MOST_BREAKS = 1023;
const LONGEST_PAGE_LINE = 255;

const wrapped = (name: string, content: string, attributes: Attributes = {}): string =>
  content && `<${name}${attributesXml(attributes)}>${content}</${name}>`;

const whole = (value: number | undefined, least: number, most: number): number | undefined =>
  Number.isInteger(value) ? within(value, least, most) : undefined;

/** For a setting that is on unless the file says otherwise. */
const offIf = (isOff: boolean | undefined): false | undefined => (isOff ? false : undefined);

export const isOnSheet = ({ top, left, bottom, right }: Area): boolean =>
  top >= 1 && top <= bottom && bottom <= MAX_ROWS && left >= 1 && left <= right && right <= MAX_COLUMNS;

export const lineAttributes = ({ hidden, level, collapsed }: LineSetup): Attributes => ({
  hidden: hidden || undefined,
  outlineLevel: whole(level, 1, 7),
  collapsed: collapsed || undefined,
});

/** From left to right, and no column twice. */
export function legalColumns(columns: readonly ColumnRun[]): ColumnRun[] {
  let free = 1;
  return columns
    .toSorted((one, other) => one.first - other.first)
    .flatMap((run) => {
      const [first, last] = [Math.max(free, run.first), Math.min(MAX_COLUMNS, run.last)];
      if (!(first <= last)) return [];
      free = last + 1;
      return { ...run, first, last };
    });
}

function viewXml(setup: SheetSetup): string {
  const [top, left] = [whole(setup.frozen?.top, 1, MAX_ROWS) ?? 1, whole(setup.frozen?.left, 1, MAX_COLUMNS) ?? 1];
  const ySplit = whole(setup.frozen?.rows, 1, MAX_ROWS - top);
  const xSplit = whole(setup.frozen?.columns, 1, MAX_COLUMNS - left);
  const activePane = ySplit ? (xSplit ? 'bottomRight' : 'bottomLeft') : xSplit && 'topRight';
  const topLeftCell = formatCellRef(top + (ySplit ?? 0), left + (xSplit ?? 0));
  const pane = activePane ? settingsXml('pane', { xSplit, ySplit, topLeftCell, activePane, state: 'frozen' }) : '';
  const view = attributesXml({
    showGridLines: offIf(setup.hidesGrid),
    showRowColHeaders: offIf(setup.hidesHeadings),
    showZeros: offIf(setup.hidesZeros),
    rightToLeft: setup.rightToLeft || undefined,
    topLeftCell: pane && top + left > 2 ? formatCellRef(top, left) : undefined,
    zoomScale: whole(setup.zoom, 10, 400),
    workbookViewId: 0,
  });
  return `<sheetViews><sheetView${view}>${pane}</sheetView></sheetViews>`;
}

/** `rowLevel` is the deepest of the rows' outline. */
export function headXml(setup: SheetSetup, rowLevel: number, numberOf: (style: CellStyle) => number): string {
  const usualWidth = within(setup.usualWidth, 0.1, WIDEST_COLUMN);
  const baseWidth = whole(setup.baseWidth, 1, WIDEST_COLUMN - 2);
  const columns = legalColumns(setup.columns);
  const columnXml = (run: ColumnRun): string =>
    settingsXml('col', {
      min: run.first,
      max: run.last,
      // Excel hides a column that is listed without a width.
      width: run.width && run.width > 0 ? Math.min(run.width, WIDEST_COLUMN) : (usualWidth ?? (baseWidth ?? 8) + 1.14),
      style: (run.style && numberOf(run.style)) || undefined,
      customWidth: true,
      ...lineAttributes({ ...run, hidden: run.hidden || run.width === 0 }),
    });
  const properties = [
    colorXml('tabColor', setup.tabColor),
    settingsXml('outlinePr', { summaryBelow: offIf(setup.summaryAbove), summaryRight: offIf(setup.summaryLeft) }),
    settingsXml('pageSetUpPr', { fitToPage: setup.page.fits || undefined }),
  ];
  const height = within(setup.usualHeight, 1, TALLEST_ROW);
  const format = settingsXml('sheetFormatPr', {
    baseColWidth: baseWidth,
    defaultColWidth: usualWidth,
    defaultRowHeight: height ?? 15,
    customHeight: (height && setup.isHeightFixed) || undefined,
    outlineLevelRow: whole(rowLevel, 1, 7),
    outlineLevelCol: whole(Math.max(0, ...columns.map(({ level = 0 }) => level)), 1, 7),
  });
  return [
    opening('worksheet'),
    wrapped('sheetPr', properties.join('')),
    viewXml(setup),
    format,
    wrapped('cols', columns.map(columnXml).join('')),
    '<sheetData>',
  ].join('');
}

function breaksXml(name: string, breaks: number[], lines: number, across: number): string {
  const legal = [...new Set(breaks.filter((id) => whole(id, 1, lines - 1)))].sort((one, other) => one - other);
  const listed = legal.slice(0, MOST_BREAKS).map((id) => settingsXml('brk', { id, max: across - 1, man: true }));
  return wrapped(name, listed.join(''), { count: listed.length, manualBreakCount: listed.length });
}

function pageLinesXml({ lines, ownEvenLines, ownFirstLines }: PageSetup): string {
  const listed = PAGE_LINES.map((name) => {
    // `&G` stands for a picture, and pictures are not converted.
    const codes = lines[name]?.replace(/&[&G]/g, (code) => (code === '&G' ? '' : code)) ?? '';
    return codes.length > LONGEST_PAGE_LINE ? '' : wrapped(name, escapeText(encodeCellText(codes)));
  });
  const kinds = { differentOddEven: ownEvenLines || undefined, differentFirst: ownFirstLines || undefined };
  return wrapped('headerFooter', listed.join(''), kinds);
}

function pageXml(page: PageSetup): string {
  const firstPageNumber = whole(page.firstNumber, 0, 32_767);
  const margins = MARGINS.map((side) => [side, within(page.margins[side], 0, 48) ?? USUAL_MARGINS[side]] as const);
  return [
    settingsXml('printOptions', {
      horizontalCentered: page.centeredAcross || undefined,
      verticalCentered: page.centeredDown || undefined,
      headings: page.headings || undefined,
      gridLines: page.gridLines || undefined,
    }),
    settingsXml('pageMargins', Object.fromEntries(margins)),
    settingsXml('pageSetup', {
      paperSize: whole(page.paper, 1, 118),
      scale: whole(page.scale, 10, 400),
      firstPageNumber,
      fitToWidth: whole(page.pagesWide, 0, 32_767),
      fitToHeight: whole(page.pagesTall, 0, 32_767),
      pageOrder: page.acrossFirst ? 'overThenDown' : undefined,
      orientation: page.orientation,
      blackAndWhite: page.blackAndWhite || undefined,
      useFirstPageNumber: firstPageNumber === undefined ? undefined : true,
    }),
    pageLinesXml(page),
    breaksXml('rowBreaks', page.rowBreaks, MAX_ROWS, MAX_COLUMNS),
    breaksXml('colBreaks', page.columnBreaks, MAX_COLUMNS, MAX_ROWS),
  ].join('');
}

export function tailXml({ filter, page }: SheetSetup, merges: readonly Area[]): string {
  const listed = legalMerges(merges.filter(isOnSheet)).map((merge) => `<mergeCell ref="${formatArea(merge)}"/>`);
  return [
    '</sheetData>',
    filter && isOnSheet(filter) ? settingsXml('autoFilter', { ref: formatArea(filter) }) : '',
    wrapped('mergeCells', listed.join(''), { count: listed.length }),
    pageXml(page),
    '</worksheet>',
  ].join('');
}
