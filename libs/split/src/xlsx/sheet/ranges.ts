import {
  type Area,
  child,
  childrenOf,
  element,
  formatArea,
  isTrue,
  LAST_ROW,
  legalMerges,
  overlaps,
  parseRanges,
  parseReference,
  textOf,
  type XmlElement,
} from '#workbook';
import { tableAreaIn } from '../../source/excel-tables.js';
import type { RowMap } from '../../source/row-map.js';
import { edit, listOf, present, withAttributes, withText } from '../../source/xml-edit.js';
import { AreaIndex, formatAreas } from '../area-index.js';
import type { Feature } from '../part.js';

/** The cells that an element covers. The 2010 extensions name them in a child, and all others in an attribute. */
export const areasOf = (found: XmlElement): Area[] =>
  parseRanges(found.attributes.sqref ?? found.attributes.ref ?? textOf(child(found, 'sqref')));

export function withAreas(found: XmlElement, areas: Area[]): XmlElement {
  const name = ['sqref', 'ref'].find((candidate) => candidate in found.attributes);
  const spelling = formatAreas(areas);
  if (name) return withAttributes(found, { [name]: spelling });
  return edit(found, { sqref: (list) => withText(list, spelling) });
}

/** An element over what remains of its cells, if any do. */
export function narrowed(found: XmlElement, rows: RowMap): XmlElement | undefined {
  const areas = areasOf(found).flatMap((area) => rows.area(area) ?? []);
  return areas.length > 0 ? withAreas(found, areas) : undefined;
}

/** A list whose items each cover some cells, and say nothing else about rows. */
export const rangeList: Feature = (list) => {
  const index = new AreaIndex(childrenOf(list), areasOf);
  return ({ rows }) =>
    listOf(
      list,
      index.within(rows).map(({ item, areas }) => withAreas(item, areas)),
    );
};

/** The ranges that may be edited on a protected sheet. Each has a name. */
export const protectedRanges: Feature = (list, layout, { common }) => {
  const ranges = childrenOf(list).map((xml) => {
    return {
      xml,
      name: common.addOn(layout, areasOf(xml), { place: 'name', text: '', settings: xml.attributes.name }),
    };
  });
  const index = new AreaIndex(ranges, ({ xml }) => areasOf(xml));
  return ({ rows, part }) => {
    const kept = index.within(rows).map(({ item: { xml, name }, areas }, at) => {
      return withAreas(part.admits(name) ? xml : withAttributes(xml, { name: `Range_${at + 1}` }), areas);
    });
    return listOf(list, kept);
  };
};

/** Some readers stop where the dimension ends, so one that leaves out data rows or pinned cells must not stand. */
export const dimension: Feature = (found) => {
  const declared = parseReference(found.attributes.ref ?? '');
  return ({ rows }) => {
    if (!declared || declared.bottom < rows.last || declared.bottom === LAST_ROW) return undefined;
    const top = rows.countUpTo(declared.top - 1) + 1;
    const bottom = Math.max(top, rows.countUpTo(declared.bottom), ...rows.pinned.map((area) => area.bottom));
    return withAttributes(found, { ref: formatArea({ ...declared, top, bottom }) });
  };
};

/** A merge that has moved up beside cells which stay in place ends where they begin, since it would hide them. */
function besidePinned(source: Area, merge: Area, { pinned }: RowMap): Area[] {
  if (merge.top === source.top && merge.bottom === source.bottom) return [merge];
  const met = pinned.filter((area) => overlaps(area, merge));
  const right = Math.min(merge.right, ...met.map(({ left }) => left - 1));
  return right < merge.left ? [] : [{ ...merge, right }];
}

export const merges: Feature = (list, layout) => {
  const index = new AreaIndex(layout.merges, (area) => [area]);
  return ({ rows }) => {
    const tables = present(layout.tables.map((table) => tableAreaIn(table, rows)));
    const areas = index
      .within(rows)
      .flatMap(({ item, areas: [area] }) => besidePinned(item, area, rows))
      .filter((area) => !tables.some((table) => overlaps(table, area)));
    return listOf(
      list,
      legalMerges(areas).map((area) => element('mergeCell', { ref: formatArea(area) })),
    );
  };
};

/** A break follows a row, and goes with it. The one after the last data row sets off the footer in every part. */
export const rowBreaks: Feature = (list) => (sheet) => {
  const { rows } = sheet;
  const breaks = childrenOf(list, 'brk').flatMap((found) => {
    const after = Number(found.attributes.id);
    const isKept = after === rows.last || rows.row(after) !== undefined;
    return isKept ? [[rows.countUpTo(after), found] as const] : [];
  });
  const kept = [...new Map(breaks)].map(([id, found]) => withAttributes(found, { id }));
  const manualBreakCount = kept.filter(({ attributes }) => isTrue(attributes.man)).length;
  return listOf(withAttributes(list, { manualBreakCount }), kept);
};
