import { attribute, childrenOf, tokenize, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import { canCarry, type Link } from '../files/links.js';
import type { PartFile } from '../files/part-files.js';
import type { PartSheet } from '../part.js';
import type { Feature } from '../source.js';
import { listOf, present, withAttributes } from '../xml-edit.js';
import { areasOf, withAreas } from './ranges.js';

/** Where a link into the workbook leads in a part, if the part has that place. */
function placeIn(location: string, { formulas, part }: PartSheet): string | undefined {
  const tokens = tokenize(location.replace(/^#/, ''));
  const namesLostSheet = tokens.some(
    (token) => 'qualifier' in token && token.qualifier && !formulas.sheet(token.qualifier.sheet),
  );
  return (namesLostSheet ? undefined : formulas.map(tokens)) ?? part.source.omissions.note('links_left_out');
}

/** Gives a file the address of one of its links, unless that is a place which the part lacks. */
export function carryAddress(link: Link | undefined, file: PartFile, sheet: PartSheet): boolean {
  if (!link || !canCarry(link)) return false;
  const target = link.target.startsWith('#') ? placeIn(link.target, sheet)?.replace(/^/, '#') : link.target;
  if (target !== undefined) file.carry({ ...link, target });
  return target !== undefined;
}

function hyperlinkIn(found: XmlElement, sheet: PartSheet): XmlElement | undefined {
  const id = attribute(found, 'id');
  if (id) return carryAddress(sheet.layout.links.get(id), sheet.file, sheet) ? found : undefined;
  const location = placeIn(found.attributes.location ?? '', sheet);
  return location === undefined ? undefined : withAttributes(found, { location });
}

export const hyperlinks: Feature = (list) => {
  const index = new AreaIndex(childrenOf(list, 'hyperlink'), areasOf);
  return (sheet) => {
    const links = index.within(sheet.rows).map(({ item, areas }) => {
      // A link over many rows stores the text of its first cell.
      const [{ top, left }] = areasOf(item);
      const own = sheet.rows.cell(top, left) ? item : withAttributes(item, { display: undefined });
      return hyperlinkIn(withAreas(own, areas), sheet);
    });
    return listOf(list, present(links));
  };
};
