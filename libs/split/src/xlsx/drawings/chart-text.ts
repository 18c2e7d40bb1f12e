import { type Area, child, childrenOf, descendants, textOf, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import { edit, type Editors, withAttributes, withText } from '../../source/xml-edit.js';
import type { Part } from '../part.js';
import { headerTextOf } from '../sheet/page-headers.js';
import type { SourceBook } from '../source-book.js';
import { withoutWords, wordsOfFormat } from '../workbook/styles.js';
import { paragraphsOf } from './typed-text.js';

/** The elements that hold what was typed into a chart, and how to read each. */
const TYPED: Record<string, (found: XmlElement) => string> = {
  tx: (found) => paragraphsOf(found) || textOf(child(found, 'v')),
  name: textOf,
  headerFooter: (found) => childrenOf(found).map(textOf).map(headerTextOf).join('\n'),
  formatCode: (found) => wordsOfFormat(textOf(found)),
  numFmt: ({ attributes }) => wordsOfFormat(attributes.formatCode ?? ''),
};

/** The cell of a series' nth point. */
const pointIn = (area: Area, nth: number): Area =>
  area.top < area.bottom ? { ...area, top: area.top + nth, bottom: area.top + nth } : area;

/**
 * Titles, labels and names that were typed in. `cellsOf` gives a series' cells, if they are one range of this sheet:
 * its name goes with those, and a point's label with its row.
 */
export function prepareChartText(
  xml: XmlElement,
  cellsOf: (series: XmlElement) => Area | undefined,
  layout: SheetLayout,
  { common }: SourceBook,
): (chart: XmlElement, part: Part) => XmlElement {
  const homes = new Map<XmlElement | undefined, Area>();
  for (const series of descendants(xml, 'ser')) {
    const cells = cellsOf(series);
    if (!cells) continue;
    homes.set(child(series, 'tx'), cells);
    for (const label of descendants(series, 'dLbl'))
      homes.set(child(label, 'tx'), pointIn(cells, Number(child(label, 'idx')?.attributes.val) || 0));
  }

  const byText = new Map<string, CommonItem[]>();
  for (const [name, read] of Object.entries(TYPED)) {
    for (const found of descendants(xml, name)) {
      const [text, home] = [read(found), homes.get(found)];
      if (text.trim() === '') continue;
      const item = common.addOn(layout, home ? [home] : [], { place: 'chart_text', text });
      byText.set(text, [...(byText.get(text) ?? []), item]);
    }
  }

  return (chart, part) => {
    const admits = (name: string, found: XmlElement): boolean =>
      byText.get(TYPED[name](found))?.every((item) => part.admits(item)) ?? true;
    const editors: Editors = {
      tx: (found) => (admits('tx', found) ? found : undefined),
      name: (found) => (admits('name', found) ? found : undefined),
      headerFooter: (found) => (admits('headerFooter', found) ? found : undefined),
      formatCode: (found) => (admits('formatCode', found) ? found : withText(found, withoutWords(textOf(found)))),
      numFmt: (found) =>
        admits('numFmt', found)
          ? found
          : withAttributes(found, { formatCode: withoutWords(found.attributes.formatCode) }),
    };
    return byText.size > 0 ? edit(chart, editors) : chart;
  };
}
