import { attribute, type XmlElement } from '#workbook';
import { hasFile, type Links, readLinks } from '../../source/links.js';
import { edit, present, withChildren } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { PackageFile } from '../part-package.js';
import type { Feature, PackedSheet } from '../part.js';
import { carryAddress } from '../sheet/hyperlinks.js';
import { floatingShift, movedDown } from './anchor.js';
import { type Drawn, readDrawn } from './drawn.js';

/** Adds an object's files under the part's drawing, and gives its XML. */
type Draw = (file: PackageFile) => XmlElement;

function drawIn(drawn: Drawn, down: number, sheet: PackedSheet, links: Links): Draw | undefined {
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
  if (!hasFile(link)) return () => undefined;
  const root = await source.workbook.package.xml(link.path);
  const links = await readLinks(source.workbook.package, link.path);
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
