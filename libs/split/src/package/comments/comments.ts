import { child, childrenOf, element, prefixOf, textOf, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import { linkOfKind, type PartLink } from '../files/links.js';
import type { SheetLayout } from '../layout.js';
import type { PartSheet } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { Source } from '../source.js';
import { keepChildren, present, Renumbering, withAttributes, withChildren } from '../xml-edit.js';
import { idInCopy, prepareThreads } from './threads.js';

export type AttachToSheet = (sheet: PartSheet) => void;

/** Notes go with their cells, and a part lists only the authors of its own. */
function prepareNotes(link: PartLink, xml: XmlElement): AttachToSheet {
  const prefix = prefixOf(xml);
  const authors = childrenOf(child(xml, 'authors')).map(textOf);
  const index = new AreaIndex(childrenOf(child(xml, 'commentList'), 'comment'), areasOf);
  return ({ rows, file, copy }) => {
    const used = new Renumbering<number>();
    const notes = index.withoutOverlaps(rows).map(({ item, areas }) => {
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

/** A sheet's notes and threaded comments, which it links to without naming them in its XML. */
export async function prepareComments({ links }: SheetLayout, { workbook }: Source): Promise<AttachToSheet> {
  const [notes, threads] = [linkOfKind(links, 'comments'), linkOfKind(links, 'threadedComment')];
  const attachments = present([
    notes && prepareNotes(notes, await workbook.package.xml(notes.part)),
    threads && prepareThreads(threads, await workbook.package.xml(threads.part)),
  ]);
  return (sheet) => attachments.forEach((attach) => attach(sheet));
}
