import { type Area, child, descendants, textOf, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import { linkIdsIn, type Links } from '../../source/links.js';
import type { SourceBook } from '../source-book.js';
import { cellOf, heightOf, USUAL_ROW_HEIGHT } from './anchor.js';

const UNITS_A_POINT = 12_700;
/** A higher picture is more likely a screenshot. Beside the header, a logo has less room. */
const [ROWS_OF_A_LOGO, ROWS_OF_A_LOGO_BESIDE] = [10, 4];

/** The checksums of the files that an element shows. */
export const fingerprintOf = (xml: XmlElement, links: Links, { workbook }: SourceBook): string =>
  linkIdsIn(xml)
    .map((id) => links.get(id))
    .map((link) => (link?.path ? workbook.package.entry(link.path).crc : link?.target))
    .join();

/** Nobody can tell what a picture shows. So it is harmless only as a logo, or within the rows of one part. */
export class Pictures {
  private heights?: Map<number, number>;

  constructor(
    private readonly layout: SheetLayout,
    private readonly links: Links,
    private readonly source: SourceBook,
  ) {}

  async itemOf(anchor: XmlElement, home: Area | undefined): Promise<CommonItem | undefined> {
    const { layout, source } = this;
    const rows = source.common.frameOf(layout);
    if (!rows || descendants(anchor, 'blip').length === 0) return undefined;
    const cell = cellOf(anchor);
    const bottom = Math.max(cell.top, await this.lastRowOf(anchor, cell.top, rows.last));
    const covered = { ...cell, bottom: Math.max(cell.top, Math.min(bottom, rows.last)) };
    const isPlain =
      cell.top < rows.first
        ? bottom - cell.top < (cell.top < rows.first - 1 ? ROWS_OF_A_LOGO : ROWS_OF_A_LOGO_BESIDE)
        : !!home && source.common.audienceOf(layout, [covered])?.length === 1;
    return source.common.addOn(layout, home ? [home] : [], {
      place: 'picture',
      text: '',
      doubt: isPlain ? undefined : 'picture',
      fingerprint: fingerprintOf(anchor, this.links, source),
    });
  }

  /** A picture often hangs over a little, so its lowest third does not count. */
  private async lastRowOf(anchor: XmlElement, top: number, lastRow: number): Promise<number> {
    const height = heightOf(anchor) || USUAL_ROW_HEIGHT;
    const to = descendants(anchor, 'to').at(0);
    if (to) return Number(textOf(child(to, 'row'))) + (Number(textOf(child(to, 'rowOff'))) > height / 3 ? 1 : 0);

    const heights = (this.heights ??= await this.readHeights(lastRow));
    const usual = Number(child(this.layout.xml, 'sheetFormatPr')?.attributes.defaultRowHeight) * UNITS_A_POINT;
    let row = top;
    for (let rest = (2 * height) / 3; row <= lastRow + ROWS_OF_A_LOGO; row++) {
      if ((rest -= heights.get(row) ?? (usual || USUAL_ROW_HEIGHT)) <= 0) break;
    }
    return row;
  }

  private async readHeights(lastRow: number): Promise<Map<number, number>> {
    const heights = new Map<number, number>();
    await this.layout.eachRow({ bottom: lastRow, columns: () => false }, (values) => {
      const points = / ht="([\d.]+)"/.exec(values.attributes())?.[1];
      if (points) heights.set(values.row, Number(points) * UNITS_A_POINT);
    });
    return heights;
  }
}
