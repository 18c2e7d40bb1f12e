import { child, childrenOf, descendants, LAST_ROW, type Styles, type XmlElement } from '#workbook';
import { EVERYBODY, Owners } from '../cells/owners.js';
import { scanRows } from '../cells/source-rows.js';
import type { PartLink } from '../files/links.js';
import type { Source } from '../source.js';
import { groupBy, withAttributes, withChildren } from '../xml-edit.js';
import type { Attach } from './workbook-writer.js';

const TYPED_TEXT = /"[^"]*"|(?:\\.)+/g;
/** A lone sign, such as 年 or ¥, tells of nobody. */
const WORD = /[\p{L}\p{N}]\\?[\p{L}\p{N}]/u;

const hasWords = ({ attributes: { formatCode = '' } }: XmlElement): boolean =>
  formatCode.match(TYPED_TEXT)?.some((typed) => WORD.test(typed)) ?? false;

/** The id of each cell style's number format, where words are typed into it. */
function wordedFormatsOf({ xml }: Styles): (string | undefined)[] {
  const idsOf = (formats: XmlElement[]): string[] => formats.map(({ attributes }) => attributes.numFmtId);
  const worded = new Set(idsOf(childrenOf(child(xml, 'numFmts')).filter(hasWords)));
  // Conditional formats and tables repeat their formats, which must go on agreeing with the list.
  for (const id of idsOf(childrenOf(child(xml, 'dxfs')).flatMap((dxf) => descendants(dxf, 'numFmt'))))
    worded.delete(id);
  return idsOf(childrenOf(child(xml, 'cellXfs'), 'xf')).map((id) => (worded.has(id) ? id : undefined));
}

/** The owners of the cells that use each of those formats. */
async function usersOf(formatOfStyle: (string | undefined)[], source: Source): Promise<Map<string, Set<number>>> {
  const users = new Map<string, Set<number>>();
  const note = (id: string | undefined, owner: number): void => {
    if (id !== undefined) users.set(id, (users.get(id) ?? new Set<number>()).add(owner));
  };
  for (const owners of Owners.ofEachSheet(source.parts)) {
    const { xml, merges, sheet } = owners.layout;
    for (const { attributes } of descendants(xml, 'col')) note(formatOfStyle[Number(attributes.style)], EVERYBODY);
    // A merged cell lends its style to each part that has one of its rows.
    const mergesFrom = groupBy(merges, ({ top }) => top);
    await scanRows(source, sheet.part, LAST_ROW, ({ row, cellCount, style, column }) => {
      for (let at = 0; at < cellCount; at++) {
        const id = formatOfStyle[style[at]];
        if (id === undefined) continue;
        const bottom = mergesFrom.get(row)?.find(({ left }) => left === column[at])?.bottom ?? row;
        for (let covered = row; covered <= bottom; covered++) note(id, owners.of(covered, column[at]));
      }
    });
  }
  return users;
}

/** Styles travel whole, but for a number format such as `"Ann’s bonus "0` that only other parts' cells use. */
export async function prepareStyles(link: PartLink, source: Source): Promise<Attach> {
  const { styles } = source.workbook;
  const formatOfStyle = wordedFormatsOf(styles);
  const mayLeak = source.parts.length > 1 && formatOfStyle.some(Boolean);
  const users = mayLeak ? await usersOf(formatOfStyle, source) : new Map<string, Set<number>>();
  const formats = child(styles.xml, 'numFmts');

  return (part, owner) => {
    const isForeign = ({ attributes }: XmlElement): boolean => {
      const owners = users.get(attributes.numFmtId);
      return !!owners && !owners.has(EVERYBODY) && !owners.has(part.index);
    };
    if (!styles.xml || !formats || !childrenOf(formats).some(isForeign)) return owner.carry(link);
    const own = childrenOf(formats).map((format) =>
      isForeign(format) ? withAttributes(format, { formatCode: 'General' }) : format,
    );
    const children = styles.xml.children.map((node) => (node === formats ? withChildren(formats, own) : node));
    owner.add('xl/styles.xml', link).write(withChildren(styles.xml, children));
  };
}
