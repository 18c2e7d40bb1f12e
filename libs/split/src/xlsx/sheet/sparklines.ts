import { child, childrenOf, descendants, textOf, tokenize, type XmlElement } from '#workbook';
import { edit, groupBy, listOf, present, withChildren, withText } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { Feature, PackedSheet } from '../part.js';
import { areasOf, withAreas } from './ranges.js';

/** A sparkline over its cells in the part, or a group over its dates. */
function withItsRange(owner: XmlElement, { formulas, part }: PackedSheet): XmlElement | undefined {
  const range = child(owner, 'f');
  if (!range) return owner;
  const mapped = formulas.map(tokenize(textOf(range)));
  if (mapped === undefined) return part.source.omissions.note('charts_left_out');
  return withChildren(
    owner,
    childrenOf(owner).map((found) => (found === range ? withText(range, mapped) : found)),
  );
}

export const sparklines: Feature = (list) => {
  const all = childrenOf(list).flatMap((group) => descendants(group, 'sparkline').map((line) => ({ group, line })));
  const index = new AreaIndex(all, ({ line }) => areasOf(line));
  return (sheet) => {
    const byGroup = groupBy(index.within(sheet.rows), ({ item }) => item.group);
    const groups = [...byGroup].map(([group, placed]) => {
      const lines = present(placed.map(({ item, areas }) => withItsRange(withAreas(item.line, areas), sheet)));
      if (lines.length === 0) return undefined;
      return withItsRange(edit(group, { sparklines: (found) => withChildren(found, lines) }), sheet);
    });
    return listOf(list, present(groups));
  };
};
