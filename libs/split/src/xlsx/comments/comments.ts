import { child, childrenOf, decodeCellText, descendants, element, prefixOf, textOf, type XmlElement } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { type FileLink, linkOfKind } from '../../source/links.js';
import { groupBy, keepChildren, present, Renumbering, withAttributes, withChildren } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import { whereOn } from '../common-content.js';
import type { AttachToSheet } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { SourceBook } from '../source-book.js';
import { admitsCommentAt, idInCopy, prepareThreads } from './threads.js';

/** Notes go with their cells, and a part lists only the authors of its own. */
function prepareNotes(link: FileLink, xml: XmlElement): AttachToSheet {
  const prefix = prefixOf(xml);
  const authors = childrenOf(child(xml, 'authors')).map(textOf);
  const index = new AreaIndex(childrenOf(child(xml, 'commentList'), 'comment'), areasOf);
  return (sheet) => {
    const { rows, file, copy } = sheet;
    const used = new Renumbering<number>();
    const admitted = index.withoutOverlaps(rows).filter(({ item }) => admitsCommentAt(areasOf(item)[0], sheet));
    const notes = admitted.map(({ item, areas }) => {
      // Its other children place its box, which the legacy drawing does too.
      const note = keepChildren(withAreas(item, areas), (found) => found === child(item, 'text'));
      const authorId = used.placeOf(Number(item.attributes.authorId));
      return withAttributes(note, { authorId, 'xr:uid': idInCopy(item.attributes['xr:uid'], copy) });
    });
    if (notes.length === 0) return;
    const own = used.values.map((id) => element(`${prefix}author`, {}, [idInCopy(authors.at(id), copy) ?? '']));
    const lists = [element(`${prefix}authors`, {}, own), element(`${prefix}commentList`, {}, notes)];
    file.add('xl/comments#.xml', link).write(withChildren(xml, lists));
  };
}

/** All that is said on one cell is one item, with those who said it. A thread's note only stands in for it. */
async function addItems(
  notes: XmlElement | undefined,
  threads: XmlElement | undefined,
  layout: SheetLayout,
  { workbook, common }: SourceBook,
): Promise<void> {
  const authors = childrenOf(child(notes, 'authors')).map(textOf);
  const personsPath = threads && workbook.related('person');
  const persons = childrenOf(personsPath ? await workbook.package.xml(personsPath) : undefined);
  const personBy = new Map(
    persons.map(({ attributes: { id, displayName, userId = '' } }) => [id, `${displayName}\n${userId}`]),
  );
  const peopleOf = (found: XmlElement): (string | undefined)[] => [
    authors[Number(found.attributes.authorId)]?.replace(/^tc=.*/, ''),
    personBy.get(found.attributes.personId),
    ...descendants(found, 'mention').map(({ attributes }) => personBy.get(attributes.mentionpersonId)),
  ];
  const saidIn = (found: XmlElement): string => {
    const runs = descendants(child(found, 'text'), 't');
    return decodeCellText(runs.length > 0 ? runs.map(textOf).join('') : textOf(child(found, 'text')));
  };

  const all = [...descendants(notes, 'comment'), ...childrenOf(threads, 'threadedComment')];
  for (const [where, said] of groupBy(all, (found) => whereOn(layout, areasOf(found).at(0)))) {
    const replies = said.filter(({ name }) => name.endsWith('threadedComment'));
    const standIns = replies.length > 0 ? said.filter((found) => !replies.includes(found)) : [];
    const text = (replies.length > 0 ? replies : said).map(saidIn).join('\n');
    const settings = [...said.flatMap(peopleOf), ...standIns.map(saidIn)].filter(Boolean).join('\n');
    common.comments.set(where, common.addOn(layout, areasOf(said[0]), { place: 'comment', text, settings }));
  }
}

/** A sheet's notes and threaded comments, which it links to without naming them in its XML. */
export async function prepareComments(layout: SheetLayout, source: SourceBook): Promise<AttachToSheet> {
  const [notes, threads] = await Promise.all(
    ['comments', 'threadedComment'].map(async (kind) => {
      const link = linkOfKind(layout.links, kind);
      return link && { link, xml: await source.workbook.package.xml(link.path) };
    }),
  );
  await addItems(notes?.xml, threads?.xml, layout, source);
  const attachments = present([
    notes && prepareNotes(notes.link, notes.xml),
    threads && prepareThreads(threads.link, threads.xml),
  ]);
  return (sheet) => attachments.forEach((attach) => attach(sheet));
}
