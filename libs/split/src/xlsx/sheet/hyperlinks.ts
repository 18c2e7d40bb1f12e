import { unescape } from 'node:querystring';
import { attribute, childrenOf, tokenize, type XmlElement } from '#workbook';
import { canCarry, type Link } from '../../source/links.js';
import { listOf, present, withAttributes } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { PackageFile } from '../part-package.js';
import type { Feature, PackedSheet } from '../part.js';
import { areasOf, withAreas } from './ranges.js';

/** Where a link into the workbook leads in a part, if the part has that place. */
function placeIn(location: string, { formulas, part }: PackedSheet): string | undefined {
  const tokens = tokenize(location.replace(/^#/, ''));
  const namesLostSheet = tokens.some(
    (token) => 'qualifier' in token && token.qualifier && !formulas.sheet(token.qualifier.sheet),
  );
  return (namesLostSheet ? undefined : formulas.map(tokens)) ?? part.source.omissions.note('links_left_out');
}

/** Gives a file the address of one of its links, unless that is a place which the part lacks. */
export function carryAddress(link: Link | undefined, file: PackageFile, sheet: PackedSheet): boolean {
  if (!link || !canCarry(link)) return false;
  const target = link.target.startsWith('#') ? placeIn(link.target, sheet)?.replace(/^/, '#') : link.target;
  if (target !== undefined) file.carry({ ...link, target });
  return target !== undefined;
}

function hyperlinkIn(found: XmlElement, sheet: PackedSheet): XmlElement | undefined {
  const id = attribute(found, 'id');
  if (id) return carryAddress(sheet.layout.links.get(id), sheet.file, sheet) ? found : undefined;
  const location = placeIn(found.attributes.location ?? '', sheet);
  return location === undefined ? undefined : withAttributes(found, { location });
}

export const addressOf = (link: Link | undefined): string => unescape(link?.target ?? '');

export const hyperlinks: Feature = (list, layout, { common }) => {
  const all = childrenOf(list, 'hyperlink').map((xml) => {
    const { location = '', tooltip = '', display = '' } = xml.attributes as Partial<Record<string, string>>;
    const target = addressOf(layout.links.get(attribute(xml, 'id') ?? ''));
    const areas = areasOf(xml);
    // A place in the workbook is spelled anew for each part.
    const address = common.addOn(layout, areas, {
      place: 'link',
      text: '',
      settings: target && `${target} ${location}`.trim(),
    });
    const text = [tooltip, display === target || display === location ? '' : display].join('\n').trim();
    return { xml, areas, address, tip: common.addOn(layout, areas, { place: 'link', text }) };
  });
  const index = new AreaIndex(all, ({ areas }) => areas);
  return (sheet) => {
    const { part, rows } = sheet;
    const links = index.within(rows).map(({ item, areas }) => {
      if (!part.admits(item.address)) return undefined;
      // A link over many rows stores the text of its first cell.
      const [{ top, left }] = item.areas;
      const own = rows.cell(top, left) ? item.xml : withAttributes(item.xml, { display: undefined });
      const told = part.admits(item.tip) ? own : withAttributes(own, { tooltip: undefined, display: undefined });
      return hyperlinkIn(withAreas(told, areas), sheet);
    });
    return listOf(list, present(links));
  };
};
