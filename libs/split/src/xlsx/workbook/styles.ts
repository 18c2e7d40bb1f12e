import { child, childrenOf, descendants, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { FileLink } from '../../source/links.js';
import { edit, groupBy, listOf, withAttributes } from '../../source/xml-edit.js';
import { ALL_PARTS } from '../cells/cell-owners.js';
import { watchStyles } from '../cells/style-users.js';
import type { Attach } from '../part.js';
import type { SourceBook } from '../source-book.js';

/** In quotes, letter by letter, or in the place of a currency. */
const TYPED_TEXT = /"[^"]*"|(?:\\.)+|\[\$[^\]-]*(?=[\]-])/g;
/** A lone sign, such as 年 or ¥, tells of nobody. */
const HAS_WORD = /[\p{L}\p{N}][,.]?[\p{L}\p{N}]/u;

const unquoted = (typed: string): string => typed.replace(/^"|"$|^\[\$|\\(.)/g, '$1');

export const wordsOfFormat = (code: string): string =>
  (code.match(TYPED_TEXT) ?? [])
    .map(unquoted)
    .filter((typed) => HAS_WORD.test(typed))
    .join('\n');

/** The format still shows its number or date in the same way. */
export const withoutWords = (code: string): string =>
  code.replace(TYPED_TEXT, (typed) => (!HAS_WORD.test(unquoted(typed)) ? typed : typed.startsWith('[') ? '[$' : '""'));

/** Not the built-in styles, nor the numbered copies of them that pasting makes, such as `Normal 2 3`. */
function stylesNamedByHand(xml: XmlElement): XmlElement[] {
  const named = childrenOf(child(xml, 'cellStyles'));
  const stemOf = ({ attributes: { name = '' } }: XmlElement): string => name.replace(/ \d{1,3}\b/g, '');
  const builtIn = new Set(named.filter(({ attributes }) => 'builtinId' in attributes).map(stemOf));
  return named.filter((style) => !builtIn.has(stemOf(style)));
}

/** A number format or a named style that holds somebody's words. */
interface Worded {
  entry: XmlElement;
  content: Pick<CommonItem, 'place' | 'where' | 'text' | 'settings'>;
  /** The cell styles that are made from it. None if it was never applied, or if rules and tables repeat it. */
  styles: number[];
}

function wordedEntriesOf(xml: XmlElement): Worded[] {
  const cellStyles = childrenOf(child(xml, 'cellXfs'), 'xf');
  const stylesBy = (id: string): Map<string, number[]> =>
    groupBy(cellStyles.keys(), (style) => cellStyles[style].attributes[id]);
  const [byFormat, byName] = [stylesBy('numFmtId'), stylesBy('xfId')];
  const all = descendants(xml, 'numFmt');
  const listed = new Set(childrenOf(child(xml, 'numFmts')));
  const repeated = new Set(all.filter((format) => !listed.has(format)).map(({ attributes }) => attributes.numFmtId));

  const formats = all.map((entry): Worded => {
    const { numFmtId, formatCode = '' } = entry.attributes;
    const styles = repeated.has(numFmtId) ? [] : (byFormat.get(numFmtId) ?? []);
    return { entry, styles, content: { place: 'number_format', where: '', text: wordsOfFormat(formatCode) } };
  });
  const named = stylesNamedByHand(xml).map((entry): Worded => {
    const { xfId, name = '' } = entry.attributes;
    // Programs number the styles that they make, and name them after a share of a colour.
    const text = name.replace(/(?<![\d,.])\d{1,3}(?![\d,.])/g, '');
    return { entry, styles: byName.get(xfId) ?? [], content: { place: 'style', where: '', text, settings: name } };
  });
  return [...formats.filter(({ content }) => content.text), ...named];
}

/** Styles travel whole. But words such as the format `"Ann’s bonus "0` pass the gate, and go only where they are used. */
export async function prepareStyles(link: FileLink, source: SourceBook): Promise<Attach> {
  const { xml } = source.workbook.styles;
  const entries = xml ? wordedEntriesOf(xml) : [];
  if (!xml || entries.length === 0) return (_, owner) => owner.carry(link);
  const users = await watchStyles(
    entries.map(({ styles }) => styles),
    source,
  );
  const worded = entries.map(({ entry, styles, content }, at) => {
    const parts = users[at];
    const audience = parts.has(ALL_PARTS) ? undefined : [...parts].filter((part) => part >= 0);
    const item = source.common.add({ ...content, audience, figures: audience && 'own' });
    return { entry, styles, parts, item };
  });

  return (part, owner) => {
    const onLists = new Set(part.listSheets.styles);
    const [unused, denied] = [new Set<XmlElement>(), new Set<XmlElement>()];
    for (const { entry, styles, parts, item } of worded) {
      const isUsed = parts.has(ALL_PARTS) || parts.has(part.index) || styles.some((style) => onLists.has(style));
      if (!isUsed) unused.add(entry);
      else if (!part.admits(item)) denied.add(entry);
    }
    if (unused.size + denied.size === 0) return owner.carry(link);
    const own = edit(xml, {
      numFmt: (format) => {
        if (unused.has(format)) return withAttributes(format, { formatCode: 'General' });
        return denied.has(format)
          ? withAttributes(format, { formatCode: withoutWords(format.attributes.formatCode) })
          : format;
      },
      cellStyles: (list) =>
        listOf(
          list,
          childrenOf(list).filter((entry) => !unused.has(entry) && !denied.has(entry)),
        ),
    });
    owner.add('xl/styles.xml', link).write(own);
  };
}
