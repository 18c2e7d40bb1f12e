import { child, childrenOf, descendants, type XmlElement } from '#workbook';
import { watchStyles } from '../cells/style-users.js';
import type { PartLink } from '../files/links.js';
import type { Source } from '../source.js';
import { edit, groupBy, listOf, withAttributes } from '../xml-edit.js';
import type { Attach } from './workbook-writer.js';

const TYPED_TEXT = /"[^"]*"|(?:\\.)+/g;
/** A lone sign, such as 年 or ¥, tells of nobody. */
const WORD = /[\p{L}\p{N}]\\?[\p{L}\p{N}]/u;

const hasWords = ({ attributes: { formatCode = '' } }: XmlElement): boolean =>
  formatCode.match(TYPED_TEXT)?.some((typed) => WORD.test(typed)) ?? false;

function wordedFormatsOf(xml: XmlElement): XmlElement[] {
  // Conditional formats and tables repeat their formats, which must go on agreeing with the list.
  const repeated = childrenOf(child(xml, 'dxfs')).flatMap((dxf) => descendants(dxf, 'numFmt'));
  const ids = new Set(repeated.map(({ attributes }) => attributes.numFmtId));
  return childrenOf(child(xml, 'numFmts')).filter((format) => hasWords(format) && !ids.has(format.attributes.numFmtId));
}

/** Not the built-in styles, nor the numbered copies of them that pasting makes, such as `Normal 2 3`. */
function stylesNamedByHand(xml: XmlElement): XmlElement[] {
  const named = childrenOf(child(xml, 'cellStyles'));
  const stemOf = ({ attributes: { name = '' } }: XmlElement): string => name.replace(/ \d{1,3}\b/g, '');
  const builtIn = new Set(named.filter(({ attributes }) => 'builtinId' in attributes).map(stemOf));
  return named.filter((style) => !builtIn.has(stemOf(style)));
}

/** Each number format and named style that holds somebody's words, with the cell styles that are made from it. */
function wordedEntriesOf(xml: XmlElement): [XmlElement, number[]][] {
  const cellStyles = childrenOf(child(xml, 'cellXfs'), 'xf');
  const joinedBy = (id: string, entries: XmlElement[]): [XmlElement, number[]][] => {
    const stylesOf = groupBy(cellStyles.keys(), (style) => cellStyles[style].attributes[id]);
    return entries.map((entry) => [entry, stylesOf.get(entry.attributes[id]) ?? []]);
  };
  const worded = [...joinedBy('numFmtId', wordedFormatsOf(xml)), ...joinedBy('xfId', stylesNamedByHand(xml))];
  // One that was never applied is a template's, and tells of no row.
  return worded.filter(([, styles]) => styles.length > 0);
}

/** Styles travel whole, but words such as the format `"Ann’s bonus "0` go only to the parts whose cells use them. */
export async function prepareStyles(link: PartLink, source: Source): Promise<Attach> {
  const { xml } = source.workbook.styles;
  const worded = xml ? wordedEntriesOf(xml) : [];
  if (!xml || worded.length === 0) return (_, owner) => owner.carry(link);
  const watched = worded.flatMap(([, styles]) => styles);
  const stylesIn = await watchStyles(watched, source);

  return (part, owner) => {
    const used = stylesIn(part);
    const unused = worded.filter(([, styles]) => !styles.some((style) => used.has(style)));
    if (unused.length === 0) return owner.carry(link);
    const foreign = new Set(unused.map(([entry]) => entry));
    const ownOf = (list: XmlElement): XmlElement[] => childrenOf(list).filter((entry) => !foreign.has(entry));
    const own = edit(xml, {
      numFmt: (format) => (foreign.has(format) ? withAttributes(format, { formatCode: 'General' }) : format),
      cellStyles: (list) => listOf(list, ownOf(list)),
    });
    owner.add('xl/styles.xml', link).write(own);
  };
}
