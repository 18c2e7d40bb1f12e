import { childrenOf, descendants, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import type { PartLink } from '../files/links.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { Source } from '../source.js';
import type { Attach } from '../workbook/workbook-writer.js';
import { listOf } from '../xml-edit.js';
import type { AttachToSheet } from './comments.js';

export function prepareThreads(link: PartLink, xml: XmlElement): AttachToSheet {
  const index = new AreaIndex(childrenOf(xml, 'threadedComment'), areasOf);
  return ({ rows, file, part }) => {
    const comments = index.within(rows).map(({ item, areas }) => withAreas(item, areas));
    for (const comment of comments) {
      part.personIds.add(comment.attributes.personId);
      for (const mention of descendants(comment, 'mention')) part.personIds.add(mention.attributes.mentionpersonId);
    }
    const list = listOf(xml, comments);
    if (list) file.add('xl/threadedComments/threadedComment#.xml', link).write(list);
  };
}

/** A part lists only the people who wrote its comments or are mentioned in them. */
export async function preparePersons(link: PartLink, { workbook }: Source): Promise<Attach> {
  const xml = await workbook.package.xml(link.part);
  const byId = new Map(childrenOf(xml, 'person').map((person) => [person.attributes.id, person]));
  return ({ personIds }, owner) => {
    const persons = [...personIds].flatMap((id) => byId.get(id) ?? []);
    const list = listOf(xml, persons);
    if (list) owner.add('xl/persons/person.xml', link).write(list);
  };
}
