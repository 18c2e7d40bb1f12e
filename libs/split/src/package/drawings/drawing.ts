import { attribute, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import { hasPart, type Links, readLinks } from '../files/links.js';
import type { PartFile } from '../files/part-files.js';
import type { PartSheet } from '../part.js';
import { carryAddress } from '../sheet/hyperlinks.js';
import type { Feature } from '../source.js';
import { edit, present, withChildren } from '../xml-edit.js';
import { floatingShift, movedDown } from './anchor.js';
import { type Drawn, readDrawn } from './drawn.js';

/** Adds an object's files under the part's drawing, and gives its XML. */
type Draw = (file: PartFile) => XmlElement;

function drawIn(drawn: Drawn, down: number, sheet: PartSheet, links: Links): Draw | undefined {
  const { omissions } = sheet.part.source;
  if (drawn.covers && !sheet.rows.holds(drawn.covers)) return omissions.note('objects_left_out');
  if (!drawn.items.every((item) => sheet.part.admits(item))) return undefined;
  const xml = drawn.withLinkedText(sheet);
  const charts = present(drawn.charts.map((chart) => chart.rewrite(sheet)));
  if (!xml || charts.length < drawn.charts.length) return omissions.note('charts_left_out');
  return (file) => {
    for (const attach of charts) attach(file);
    const followLink = (found: XmlElement): XmlElement | undefined => {
      const id = attribute(found, 'id');
      return !id || carryAddress(links.get(id), file, sheet) ? found : undefined;
    };
    return edit(movedDown(drawn.withLabels(xml, sheet.part), down), { hlinkClick: followLink, hlinkHover: followLink });
  };
}

/** Pictures and shapes go with their rows. A chart goes wherever its series have cells. */
export const drawing: Feature = async (found, layout, source) => {
  const link = layout.links.get(attribute(found, 'id') ?? '');
  if (!hasPart(link)) return () => undefined;
  const root = await source.workbook.package.xml(link.part);
  const links = await readLinks(source.workbook.package, link.part);
  const all = await readDrawn(root, links, layout, source);
  const floating = all.filter(({ home }) => !home);
  const index = new AreaIndex(all, ({ home }) => (home ? [home] : []));

  return (sheet) => {
    const shifts = [
      ...floating.map((drawn) => ({ drawn, down: floatingShift(drawn.row, sheet.rows) })),
      ...index
        .within(sheet.rows)
        .map(({ item, areas }) => ({ drawn: item, down: areas[0].top - (item.home?.top ?? 0) })),
    ].sort((one, other) => one.drawn.order - other.drawn.order);
    const draws = present(shifts.map(({ drawn, down }) => drawIn(drawn, down, sheet, links)));
    if (draws.length === 0) return undefined;

    const file = sheet.file.add('xl/drawings/drawing#.xml', link);
    const anchors = draws.map((draw) => draw(file));
    file.write(withChildren(root, anchors), links);
    return found;
  };
};
