import { type Area, attribute, descendants, localName, textOf, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import type { Links } from '../../source/links.js';
import { edit, withAttributes } from '../../source/xml-edit.js';
import type { Part } from '../part.js';
import { addressOf } from '../sheet/hyperlinks.js';
import type { SourceBook } from '../source-book.js';
import { bottomOf, cellOf } from './anchor.js';

/** A box that reaches over more rows than this is no remark on the row that it starts in. */
const ROWS_OF_A_REMARK = 5;

/** The text of a shape or of a chart's title. Its runs may part in the middle of a word. */
export const paragraphsOf = (root: XmlElement): string =>
  descendants(root, 'p')
    .map((paragraph) =>
      descendants(paragraph)
        .map((found) => (localName(found.name) === 't' ? textOf(found) : localName(found.name) === 'br' ? '\n' : ''))
        .join(''),
    )
    .join('\n')
    .trim();

export function typedTextIn(
  anchor: XmlElement,
  home: Area | undefined,
  layout: SheetLayout,
  { common }: SourceBook,
): CommonItem | undefined {
  const typed = descendants(anchor, 'sp').filter(({ attributes }) => !attributes.textlink);
  const text = typed.map(paragraphsOf).join('\n').trim();
  if (!text) return undefined;
  const isRemark = bottomOf(anchor) - cellOf(anchor).top < ROWS_OF_A_REMARK;
  return common.addOn(layout, home ? [home] : [], {
    place: 'text_box',
    text,
    ...(!isRemark && { figures: undefined }),
  });
}

/** An object's name, its alt text and its links can go while it stays. */
export function prepareLabels(
  anchor: XmlElement,
  home: Area | undefined,
  links: Links,
  layout: SheetLayout,
  { common }: SourceBook,
): (xml: XmlElement, part: Part) => XmlElement {
  const areas = home ? [home] : [];
  const lines = (found: XmlElement[], ...names: string[]): string =>
    found.flatMap(({ attributes }) => names.flatMap((name) => attributes[name] || [])).join('\n');
  const objects = descendants(anchor, 'cNvPr');
  const clicks = [...descendants(anchor, 'hlinkClick'), ...descendants(anchor, 'hlinkHover')];
  const addresses = clicks.map((click) => addressOf(links.get(attribute(click, 'id') ?? ''))).join('\n');
  // Programs put a picture's path here.
  const isPath = /^\S.*\.(?:png|jpe?g|gif|bmp|emf|svg)$/i.test(lines(objects, 'descr'));
  const label = common.addOn(layout, areas, {
    place: 'alt_text',
    text: isPath ? lines(objects, 'title') : lines(objects, 'title', 'descr'),
    settings: isPath ? lines(objects, 'name', 'descr') : lines(objects, 'name'),
  });
  const link =
    clicks.length > 0
      ? common.addOn(layout, areas, { place: 'link', text: lines(clicks, 'tooltip'), settings: addresses })
      : undefined;

  return (xml, part) => {
    const unnamed = { name: '', title: undefined, descr: undefined };
    const labelled = part.admits(label) ? xml : edit(xml, { cNvPr: (found) => withAttributes(found, unnamed) });
    return part.admits(link) ? labelled : edit(labelled, { hlinkClick: () => undefined, hlinkHover: () => undefined });
  };
}
