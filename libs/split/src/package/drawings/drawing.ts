import { attribute, childrenOf, descendants, localName, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import { isWhole } from '../cells/source-rows.js';
import { canCarry, hasPart, linkIdsIn, type Links, readLinks } from '../files/links.js';
import type { PartFile } from '../files/part-files.js';
import type { SheetLayout } from '../layout.js';
import type { Omission } from '../omissions.js';
import type { PartSheet } from '../part.js';
import { carryAddress } from '../sheet/hyperlinks.js';
import type { Feature, Source } from '../source.js';
import { edit, present, withChildren } from '../xml-edit.js';
import { cellOf, floatingShift, followsCells, movedDown } from './anchor.js';
import { type Chart, prepareChart } from './chart.js';
import { prepareLinkedText } from './linked-text.js';

/** A picture, shape, chart or group of them, with its anchor. */
interface Drawn {
  order: number;
  row: number;
  xml: XmlElement;
  charts: Chart[];
  /** Its XML with the text that its shapes take from cells. */
  withLinkedText: (sheet: PartSheet) => XmlElement | undefined;
}

/** Why an object cannot travel, if it cannot. */
function obstacleIn(anchor: XmlElement, links: Links): Omission | undefined {
  const inside = descendants(anchor);
  const frames = inside.filter(({ name }) => localName(name) === 'graphicData').map(({ attributes }) => attributes.uri);
  if (frames.some((uri) => /slicer$/i.test(uri))) return 'slicers_left_out';
  const showsCells = inside.some(({ name }) => localName(name) === 'cameraTool');
  const isKnown = (id: string): boolean => canCarry(links.get(id)) || links.get(id)?.kind === 'chart';
  const isPlain = frames.every((uri) => /\/chart$/.test(uri)) && !showsCells && linkIdsIn(anchor).every(isKnown);
  return isPlain ? undefined : 'objects_left_out';
}

async function readDrawn(root: XmlElement, links: Links, layout: SheetLayout, source: Source): Promise<Drawn[]> {
  const all: Drawn[] = [];
  for (const [order, xml] of childrenOf(root).entries()) {
    // The hidden twin of a form control, which the legacy drawing holds.
    if (descendants(xml, 'compatExt').length > 0) continue;
    const obstacle = obstacleIn(xml, links);
    if (obstacle) {
      source.omissions.note(obstacle);
      continue;
    }
    const charts: Chart[] = [];
    for (const link of new Set(linkIdsIn(xml).map((id) => links.get(id)))) {
      if (link?.kind === 'chart') charts.push(await prepareChart(link, source));
    }
    all.push({ order, row: cellOf(xml).top, xml, charts, withLinkedText: prepareLinkedText(xml, layout, source) });
  }
  return all;
}

/** What an object is in one part, and how to add its files there. */
function placeIn(
  drawn: Drawn,
  down: number,
  sheet: PartSheet,
  links: Links,
): ((file: PartFile) => XmlElement) | undefined {
  const xml = drawn.withLinkedText(sheet);
  const charts = present(drawn.charts.map((chart) => chart(sheet)));
  if (!xml || charts.length < drawn.charts.length) return sheet.part.source.omissions.note('charts_left_out');
  return (file) => {
    for (const attach of charts) attach(file);
    const followLink = (found: XmlElement): XmlElement | undefined => {
      const id = attribute(found, 'id');
      return !id || carryAddress(links.get(id), file, sheet) ? found : undefined;
    };
    return edit(movedDown(xml, down), { hlinkClick: followLink, hlinkHover: followLink });
  };
}

/** Pictures and shapes go with their rows. A chart belongs to no row: it goes wherever its series have cells. */
export const drawing: Feature = async (found, layout, source) => {
  const link = layout.links.get(attribute(found, 'id') ?? '');
  if (!hasPart(link)) return () => undefined;
  const root = await source.workbook.package.xml(link.part);
  const links = await readLinks(source.workbook.package, link.part);
  const all = await readDrawn(root, links, layout, source);
  const isFloating = ({ charts, xml }: Drawn): boolean => charts.length > 0 || !followsCells(xml);
  const floating = all.filter(isFloating);
  const index = new AreaIndex(all, (drawn) => (isFloating(drawn) ? [] : [cellOf(drawn.xml)]));

  return (sheet) => {
    const { rows } = sheet;
    // A picture that is placed by distance cannot be matched to a row, so it is safe only above them all.
    const isSafe = ({ charts, row }: Drawn): boolean | undefined =>
      charts.length > 0 || row < rows.first || isWhole(rows) || source.omissions.note('objects_left_out');
    const shifts = [
      ...floating.filter(isSafe).map((drawn) => ({ drawn, down: floatingShift(drawn.row, rows) })),
      ...index.within(rows).map(({ item, areas }) => ({ drawn: item, down: areas[0].top - item.row })),
    ].sort((one, other) => one.drawn.order - other.drawn.order);
    const placed = present(shifts.map(({ drawn, down }) => placeIn(drawn, down, sheet, links)));
    if (placed.length === 0) return undefined;

    const file = sheet.file.add('xl/drawings/drawing#.xml', link);
    const anchors = placed.map((place) => place(file));
    file.write(withChildren(root, anchors), links);
    return found;
  };
};
