import { columnSetupOf, TWIPS_A_POINT } from '../binary/codes.js';
import { bitsOf, hasBit } from '../binary/cursor.js';
import { MARGINS, type PageSetup } from '../target/content.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { optionalText, type TextReader, XLS, type XlsRecord } from './records.js';
import type { XlsStyles } from './xls-styles.js';

const LAST_XLS_COLUMN = 256;

/** Reads what an xls's sheet says of its columns, its window and its pages. */
export class XlsSetupReader {
  hasFilter = false;
  /** Where the window starts, if its panes are frozen. */
  private frozenAt?: { top: number; left: number };
  /** A custom view repeats the sheet's settings with values of its own. */
  private isInView = false;

  constructor(
    private readonly sheet: ConvertedSheet,
    private readonly version: number,
    private readonly styles: XlsStyles,
    private readonly textOf: TextReader,
  ) {
    sheet.setup.page.margins = { left: 0.75, right: 0.75, top: 1, bottom: 1, header: 0.5, footer: 0.5 };
  }

  read(record: XlsRecord): void {
    const { id } = record;
    if (id === XLS.viewBegin || id === XLS.viewEnd) this.isInView = id === XLS.viewBegin;
    if (this.isInView) return;
    if (id === XLS.merges) this.readMerges(record);
    else if (id === XLS.header || id === XLS.footer) {
      const codes = record.left > 0 ? optionalText(record, this.version < 8 ? 1 : 2, this.textOf) : undefined;
      this.sheet.setup.page.lines[id === XLS.header ? 'oddHeader' : 'oddFooter'] = codes;
    } else if (id === XLS.rowBreaks || id === XLS.columnBreaks) {
      const breaks = this.sheet.setup.page[id === XLS.rowBreaks ? 'rowBreaks' : 'columnBreaks'];
      const bytes = this.version < 8 ? 2 : 6;
      for (record.padded(2); record.left >= bytes;) breaks.push(record.take(bytes).readUInt16LE(0));
    } else if (READ_WHOLE.has(id) || (id >= XLS.leftMargin && id <= XLS.bottomMargin)) {
      const fields = record.padded(32);
      this.readGrid(id, fields);
      readPage(id, fields, this.sheet.setup.page);
    }
  }

  private readMerges(record: XlsRecord): void {
    for (record.skip(2); record.left >= 8;) {
      const [top, bottom, left, right] = [0, 1, 2, 3].map(() => record.u16() + 1);
      this.sheet.merge({ top, left, bottom, right: Math.min(right, Math.max(left, LAST_XLS_COLUMN)) });
    }
  }

  private readGrid(id: number, fields: Buffer): void {
    const { setup } = this.sheet;
    const [first, second, third, fourth, fifth] = [0, 2, 4, 6, 8].map((at) => fields.readUInt16LE(at));
    switch (id) {
      case XLS.columns: {
        const run = { first: first + 1, last: Math.min(second + 1, LAST_XLS_COLUMN), width: third / 256 };
        setup.columns.push({ ...run, style: this.styles.at(fourth), ...columnSetupOf(fifth) });
        break;
      }
      case XLS.columnWidth2:
        setup.columns.push({ first: fields[0] + 1, last: fields[1] + 1, width: second / 256 });
        break;
      case XLS.baseWidth:
        setup.baseWidth = first;
        break;
      case XLS.usualWidth:
        setup.usualWidth = first / 256;
        break;
      case XLS.usualHeight:
        [setup.isHeightFixed, setup.usualHeight] = [hasBit(first, 0), second / TWIPS_A_POINT];
        break;
      case XLS.window:
        [setup.hidesGrid, setup.hidesHeadings, setup.hidesZeros] = [1, 2, 4].map((bit) => !hasBit(first, bit));
        setup.rightToLeft = hasBit(first, 6);
        this.frozenAt = hasBit(first, 3) ? { top: second + 1, left: third + 1 } : undefined;
        break;
      case XLS.pane:
        setup.frozen = this.frozenAt && { ...this.frozenAt, columns: first, rows: second };
        break;
      case XLS.zoom:
        setup.zoom = Math.round((100 * first) / second);
        break;
      case XLS.sheetFlags:
        [setup.summaryAbove, setup.summaryLeft] = [!hasBit(first, 6), !hasBit(first, 7)];
        setup.page.fits = hasBit(first, 8);
        break;
      case XLS.tabColor:
        setup.tabColor = this.styles.colorOf(bitsOf(fields[16], 0, 7));
        break;
      case XLS.pivotTable: {
        const area = { top: first + 1, bottom: second + 1, left: third + 1, right: fourth + 1 };
        this.sheet.addPivot({ area, filters: fields.readUInt16LE(28) });
        break;
      }
      case XLS.filterButtons:
        this.hasFilter = true;
    }
  }
}

const PAGE_SWITCHES = new Map<number, 'headings' | 'gridLines' | 'centeredAcross' | 'centeredDown'>([
  [XLS.printHeadings, 'headings'],
  [XLS.printGrid, 'gridLines'],
  [XLS.centerAcross, 'centeredAcross'],
  [XLS.centerDown, 'centeredDown'],
]);

/** The records of a few numbers each. */
const READ_WHOLE = new Set([
  ...[XLS.columns, XLS.columnWidth2, XLS.baseWidth, XLS.usualWidth, XLS.usualHeight, XLS.window, XLS.pane, XLS.zoom],
  ...[XLS.sheetFlags, XLS.tabColor, XLS.filterButtons, XLS.pivotTable, XLS.pageSetup, ...PAGE_SWITCHES.keys()],
]);

function readPage(id: number, fields: Buffer, page: PageSetup): void {
  const setting = PAGE_SWITCHES.get(id);
  if (setting) page[setting] = fields[0] > 0;
  if (id >= XLS.leftMargin && id <= XLS.bottomMargin)
    page.margins[MARGINS[id - XLS.leftMargin]] = fields.readDoubleLE(0);
  if (id !== XLS.pageSetup) return;

  const [paper, scale, firstNumber, pagesWide, pagesTall, flags] = [0, 2, 4, 6, 8, 10].map((at) =>
    fields.readUInt16LE(at),
  );
  Object.assign(page, { pagesWide, pagesTall, acrossFirst: hasBit(flags, 0), blackAndWhite: hasBit(flags, 3) });
  Object.assign(page.margins, { header: fields.readDoubleLE(16), footer: fields.readDoubleLE(24) });
  if (hasBit(flags, 7)) page.firstNumber = firstNumber;
  // With no printer at hand, Excel leaves whatever was in memory in these fields.
  if (hasBit(flags, 2)) return;
  Object.assign(page, { paper, scale });
  if (!hasBit(flags, 6)) page.orientation = hasBit(flags, 1) ? 'portrait' : 'landscape';
}
