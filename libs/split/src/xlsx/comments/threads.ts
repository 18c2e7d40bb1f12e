import { type Area, childrenOf, descendants, type XmlElement } from '#workbook';
import type { FileLink } from '../../source/links.js';
import { listOf, withAttributes } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import { whereOn } from '../common-content.js';
import type { Attach, AttachToSheet, PackedSheet } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { SourceBook } from '../source-book.js';

/** A comment's id is unique in its workbook, so it differs in each copy of a sheet. Its note names it too. */
export const idInCopy = (id: string | undefined, copy: number): string | undefined =>
  id?.replace(/(?<=^(?:tc=)?\{)[\dA-F]{8}/i, (start) =>
    ((parseInt(start, 16) + copy * 0x10001) % 2 ** 32).toString(16).toUpperCase().padStart(8, '0'),
  );

export const admitsCommentAt = (cell: Area, { part, layout }: PackedSheet): boolean =>
  part.admits(part.source.common.comments.get(whereOn(layout, cell)));

export function prepareThreads(link: FileLink, xml: XmlElement): AttachToSheet {
  const index = new AreaIndex(childrenOf(xml, 'threadedComment'), areasOf);
  return (sheet) => {
    const { rows, file, part, copy } = sheet;
    const admitted = index.withoutOverlaps(rows).filter(({ item }) => admitsCommentAt(areasOf(item)[0], sheet));
    const comments = admitted.map(({ item, areas }) => {
      const { id, parentId } = item.attributes;
      return withAttributes(withAreas(item, areas), { id: idInCopy(id, copy), parentId: idInCopy(parentId, copy) });
    });
    for (const comment of comments) {
      part.personIds.add(comment.attributes.personId);
      for (const mention of descendants(comment, 'mention')) part.personIds.add(mention.attributes.mentionpersonId);
    }
    const list = listOf(xml, comments);
    if (list) file.add('xl/threadedComments/threadedComment#.xml', link).write(list);
  };
}

/** A part lists only the people who wrote its comments or are mentioned in them. */
export async function preparePersons(link: FileLink, { workbook }: SourceBook): Promise<Attach> {
  const xml = await workbook.package.xml(link.path);
  const byId = new Map(childrenOf(xml, 'person').map((person) => [person.attributes.id, person]));
  return ({ personIds }, owner) => {
    const persons = [...personIds].flatMap((id) => byId.get(id) ?? []);
    const list = listOf(xml, persons);
    if (list) owner.add('xl/persons/person.xml', link).write(list);
  };
}
