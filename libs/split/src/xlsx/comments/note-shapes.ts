import { type Area, descendants, element, formatArea, parseXml, type Workbook, type XmlElement } from '#workbook';
import { linkOfKind, type Links } from '../../source/links.js';
import { areasOf } from '../sheet/ranges.js';

const NAMESPACES = {
  'xmlns:v': 'urn:schemas-microsoft-com:vml',
  'xmlns:x': 'urn:schemas-microsoft-com:office:excel',
};

export const EMPTY_DRAWING = element('xml', NAMESPACES);

function usualBox({ top, left }: Area, id: number): XmlElement {
  const anchor = [left, 15, top - 1, 2, left + 2, 15, top + 3, 4].join(', ');
  const data = `<x:Anchor>${anchor}</x:Anchor><x:Row>${top - 1}</x:Row><x:Column>${left - 1}</x:Column>`;
  const look = 'style="position:absolute;width:108pt;height:60pt;visibility:hidden" fillcolor="#ffffe1"';
  const xml = `<v:shape id="_x0000_s${id}" ${look}><v:textbox/><x:ClientData ObjectType="Note">${data}</x:ClientData></v:shape>`;
  const box = parseXml(xml, 'note');
  return { ...box, attributes: { ...NAMESPACES, ...box.attributes } };
}

/** Excel wants a box for each note. These are for the notes whose own box cannot be read or carried. */
export async function missingBoxes(
  shapes: XmlElement[],
  drawn: Area[],
  links: Links,
  workbook: Workbook,
): Promise<XmlElement[]> {
  const link = linkOfKind(links, 'comments');
  const notes = link ? descendants(await workbook.package.xml(link.path), 'comment').flatMap(areasOf) : [];
  const hasBox = new Set(drawn.map(formatArea));
  const ids = shapes.map(({ attributes }) => Number(/\d+$/.exec(attributes['o:spid'] || attributes.id)?.[0] ?? 0));
  const lastId = ids.reduce((last, id) => Math.max(last, id), 1024);
  return notes.filter((cell) => !hasBox.has(formatArea(cell))).map((cell, at) => usualBox(cell, lastId + at + 1));
}
