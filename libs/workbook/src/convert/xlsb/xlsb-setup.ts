import { MAX_COLUMNS } from '../../limits.js';
import { columnSetupOf, TWIPS_A_POINT } from '../binary/codes.js';
import { hasBit } from '../binary/cursor.js';
import { MARGINS, PAGE_LINES } from '../target/content.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { BRT, type XlsbRecord } from './records.js';
import type { XlsbStyles } from './xlsb-styles.js';

/** Reads what an xlsb's sheet says of its columns, its window and its pages. */
export class XlsbSetupReader {
  private windows = 0;
  private corner = { top: 1, left: 1 };
  private breaks: number[] = [];
  /** A custom view repeats the sheet's settings with values of its own. */
  private isInView = false;

  constructor(
    private readonly sheet: ConvertedSheet,
    private readonly styles: XlsbStyles,
  ) {}

  read(record: XlsbRecord): void {
    if (record.id === BRT.viewBegin || record.id === BRT.viewEnd) this.isInView = record.id === BRT.viewBegin;
    if (this.isInView) return;
    this.readGrid(record);
    this.readPage(record);
  }

  private readGrid(record: XlsbRecord): void {
    const { setup } = this.sheet;
    switch (record.id) {
      case BRT.merge:
        return this.sheet.merge(record.area());
      case BRT.filter:
        setup.filter = record.area();
        break;
      case BRT.columns: {
        const run = { first: record.u32() + 1, last: record.u32() + 1, width: record.u32() / 256 };
        const whole = { ...run, style: this.styles.at(record.u32()), ...columnSetupOf(record.u16()) };
        if (setup.columns.length < MAX_COLUMNS) setup.columns.push(whole);
        break;
      }
      case BRT.usualSizes: {
        const fields = record.padded(10);
        [setup.usualWidth, setup.baseWidth] = [fields.readUInt32LE(0) / 256, fields.readUInt16LE(4)];
        [setup.usualHeight, setup.isHeightFixed] = [fields.readUInt16LE(6) / TWIPS_A_POINT, hasBit(fields[8], 0)];
        break;
      }
      case BRT.sheetFlags: {
        const fields = record.padded(11);
        [setup.summaryAbove, setup.summaryLeft] = [!hasBit(fields[0], 6), !hasBit(fields[0], 7)];
        [setup.page.fits, setup.tabColor] = [hasBit(fields[1], 0), this.styles.colorIn(fields, 3)];
        break;
      }
      case BRT.window: {
        if (++this.windows > 1) break;
        const fields = record.padded(20);
        [setup.hidesGrid, setup.hidesHeadings, setup.hidesZeros] = [2, 3, 4].map((bit) => !hasBit(fields[0], bit));
        [setup.rightToLeft, setup.zoom] = [hasBit(fields[0], 5), fields.readUInt16LE(18)];
        this.corner = { top: fields.readUInt32LE(6) + 1, left: fields.readUInt32LE(10) + 1 };
        break;
      }
      case BRT.pane: {
        const fields = record.padded(29);
        if (this.windows > 1 || (fields[28] & 3) === 0) break;
        setup.frozen = { ...this.corner, columns: fields.readDoubleLE(0), rows: fields.readDoubleLE(8) };
      }
    }
  }

  private readPage(record: XlsbRecord): void {
    const { page } = this.sheet.setup;
    switch (record.id) {
      case BRT.margins:
        for (const side of MARGINS) page.margins[side] = record.f64();
        break;
      case BRT.printOptions: {
        const flags = record.u16();
        [page.centeredAcross, page.centeredDown, page.headings, page.gridLines] = [0, 1, 2, 3].map((bit) =>
          hasBit(flags, bit),
        );
        break;
      }
      case BRT.pageSetup: {
        const [paper, scale, , , , firstNumber, pagesWide, pagesTall] = Array.from({ length: 8 }, () => record.u32());
        const flags = record.u16();
        Object.assign(page, {
          paper,
          scale,
          pagesWide,
          pagesTall,
          acrossFirst: hasBit(flags, 0),
          blackAndWhite: hasBit(flags, 3),
        });
        if (!hasBit(flags, 6)) page.orientation = hasBit(flags, 1) ? 'landscape' : 'portrait';
        if (hasBit(flags, 7)) page.firstNumber = firstNumber;
        break;
      }
      case BRT.pageLines: {
        const flags = record.u16();
        [page.ownEvenLines, page.ownFirstLines] = [hasBit(flags, 0), hasBit(flags, 1)];
        for (const line of PAGE_LINES) page.lines[line] = record.text();
        break;
      }
      case BRT.rowBreaks:
      case BRT.columnBreaks:
        this.breaks = record.id === BRT.rowBreaks ? page.rowBreaks : page.columnBreaks;
        break;
      case BRT.pageBreak:
        if (this.breaks.length < MAX_COLUMNS) this.breaks.push(record.u32());
    }
  }
}
