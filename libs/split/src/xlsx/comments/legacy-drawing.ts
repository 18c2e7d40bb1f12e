import {
  type Area,
  attribute,
  cellArea,
  child,
  childrenOf,
  descendants,
  isElement,
  parseXml,
  textOf,
  tokenize,
  type XmlElement,
} from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import { canCarryAll, type FileLink, hasFile, type Links, readLinks } from '../../source/links.js';
import { edit, groupBy, keepChildren, remove, withAttributes, withChildren, withText } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import { floatingShift } from '../drawings/anchor.js';
import { fingerprintOf } from '../drawings/pictures.js';
import type { Feature, PackedSheet } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { EMPTY_DRAWING, missingBoxes } from './note-shapes.js';
import { admitsCommentAt } from './threads.js';

interface LegacyFile {
  link: FileLink;
  xml: XmlElement;
  links: Links;
}

const PATH = 'xl/drawings/vmlDrawing#.vml';

/** Excel writes VML as HTML would be: with `<br>` unclosed, and with conditional sections in a button's text. */
async function readLegacyFile(
  found: XmlElement,
  layout: SheetLayout,
  source: SourceBook,
): Promise<LegacyFile | undefined> {
  const link = layout.links.get(attribute(found, 'id') ?? '');
  if (!hasFile(link)) return undefined;
  const { package: files } = source.workbook;
  const markup = String(await files.read(link.path))
    .replace(/<br>(?!<\/br>)/g, '<br/>')
    .replace(/<!\[(?:end)?if[^>]*>/g, '');
  const links = await readLinks(files, link.path);
  try {
    return { link, links, xml: parseXml(markup, link.path) };
  } catch {
    source.omissions.note('objects_left_out');
    return { link, links, xml: EMPTY_DRAWING };
  }
}

const dataOf = (shape: XmlElement, ...path: string[]): XmlElement | undefined => child(shape, 'ClientData', ...path);
const typeOf = (shape: XmlElement): string | undefined => dataOf(shape)?.attributes.ObjectType;

/** Column, offset, row and offset of the top left corner, then of the bottom right one. All count from 0. */
const cornersOf = (anchor: XmlElement | undefined): number[] => textOf(anchor).split(',').map(Number);

/** Half of a usual row's height, in pixels. */
const HALF_A_ROW = 10;

/** A note belongs to the cell that it is about. A control often starts a little above its own row, as a picture does. */
function cellOfNote(shape: XmlElement): Area {
  if (typeOf(shape) === 'Note') {
    return cellArea(Number(textOf(dataOf(shape, 'Row'))) + 1, Number(textOf(dataOf(shape, 'Column'))) + 1);
  }
  const [left = 0, , top = 0, offset = 0, , , bottom = 0] = cornersOf(dataOf(shape, 'Anchor'));
  return cellArea(top + (bottom > top && offset > HALF_A_ROW ? 2 : 1), left + 1);
}

function moved(shape: XmlElement, down: number, { formulas }: PackedSheet): XmlElement {
  const mapFormula = (found: XmlElement): XmlElement | undefined => {
    const formula = formulas.map(tokenize(textOf(found)));
    return formula === undefined ? undefined : withText(found, formula);
  };
  return edit(shape, {
    Row: (row) => withText(row, Number(textOf(row)) + down),
    Anchor: (anchor) => {
      const corners = cornersOf(anchor);
      const shift = Math.max(down, -corners[2]);
      return withText(anchor, corners.map((value, at) => (at % 4 === 2 ? value + shift : value)).join(', '));
    },
    FmlaLink: mapFormula,
    FmlaRange: mapFormula,
    FmlaGroup: mapFormula,
  });
}

/** A control's caption, its alt text and the entries that were typed into it. */
function captionOf(shape: XmlElement): string {
  const lines = [...descendants(shape, 'div'), ...descendants(shape, 'ListItem')].map(textOf);
  return [...lines, shape.attributes.alt ?? '']
    .join('\n')
    .replace(/[^\S\n]+/g, ' ')
    .trim();
}

/** The boxes of notes, and form controls such as buttons and check boxes. */
export const legacyDrawing: Feature = async (found, layout, source) => {
  const file = await readLegacyFile(found, layout, source);
  if (!file) return () => undefined;
  const { link, xml, links } = file;
  const setup = childrenOf(xml).filter((node) => isElement(node, 'shapelayout') || isElement(node, 'shapetype'));
  const carried = childrenOf(xml).filter((shape) => {
    if (setup.includes(shape)) return false;
    // A `Pict` is the face of an embedded file, an ActiveX control or a camera picture.
    const showsCells = typeOf(shape) === 'Pict' || descendants(shape, 'FmlaTxbx').length > 0;
    const isKnown = typeOf(shape) !== undefined && !showsCells && canCarryAll(shape, links);
    return isKnown || source.omissions.note('objects_left_out');
  });
  const drawn = carried.filter((shape) => typeOf(shape) === 'Note').map(cellOfNote);
  const shapes = [...carried, ...(await missingBoxes(carried, drawn, layout.links, source.workbook))];

  // Buttons that run one macro are each for their own row. A button with a macro to itself is for the whole sheet.
  const buttons = shapes.filter((shape) => typeOf(shape) === 'Button');
  const byMacro = groupBy(buttons, (button) => textOf(dataOf(button, 'FmlaMacro')));
  const floating = new Set([...byMacro.values()].filter((group) => group.length === 1).flat());
  const index = new AreaIndex(shapes, (shape) => (floating.has(shape) ? [] : [cellOfNote(shape)]));
  const notes = new AreaIndex(shapes, (shape) => (typeOf(shape) === 'Note' ? [cellOfNote(shape)] : []));
  const captions = new Map<XmlElement, CommonItem>();
  for (const shape of shapes.filter(captionOf)) {
    const areas = floating.has(shape) ? [] : [cellOfNote(shape)];
    captions.set(shape, source.common.addOn(layout, areas, { place: 'text_box', text: captionOf(shape) }));
  }

  return (sheet) => {
    const uncaptioned = (shape: XmlElement): XmlElement =>
      withAttributes(edit(shape, { textbox: (box) => withChildren(box, []), ListItem: remove }), { alt: undefined });
    const shown = (shape: XmlElement): XmlElement =>
      sheet.part.admits(captions.get(shape)) ? shape : uncaptioned(shape);
    const keptNotes = new Set(notes.withoutOverlaps(sheet.rows).map(({ item }) => item));
    const hasNote = (box: XmlElement): boolean => keptNotes.has(box) && admitsCommentAt(cellOfNote(box), sheet);
    const placed = index.within(sheet.rows).filter(({ item }) => typeOf(item) !== 'Note' || hasNote(item));
    const own = [
      ...[...floating].map((shape) => moved(shown(shape), floatingShift(cellOfNote(shape).top, sheet.rows), sheet)),
      ...placed.map(({ item, areas }) => moved(shown(item), areas[0].top - cellOfNote(item).top, sheet)),
    ];
    if (own.length === 0) return undefined;
    sheet.file.add(PATH, link).write(withChildren(xml, [...setup, ...own]), links);
    return found;
  };
};

/** The pictures in a printed page's header and footer. One in the header is a logo. */
export const headerPictures: Feature = async (found, layout, source) => {
  const file = await readLegacyFile(found, layout, source);
  if (!file || file.xml === EMPTY_DRAWING || !canCarryAll(file.xml, file.links)) return () => undefined;
  const pictures = new Map(
    childrenOf(file.xml, 'shape').map((shape) => {
      const doubt = /^[LCR]H/.test(shape.attributes.id) ? undefined : 'picture';
      const settings = attribute(child(shape, 'imagedata'), 'title');
      const fingerprint = fingerprintOf(shape, file.links, source);
      return [shape, source.common.addOn(layout, [], { place: 'picture', text: '', settings, doubt, fingerprint })];
    }),
  );
  return (sheet) => {
    const xml = keepChildren(file.xml, (shape) => sheet.part.admits(pictures.get(shape)));
    if (!child(xml, 'shape')) return undefined;
    sheet.file.add(PATH, file.link).write(xml, file.links);
    return found;
  };
};
