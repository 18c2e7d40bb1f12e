import { childrenOf, localName, textOf, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { type FileLink, linkOfKind, type Links } from '../../source/links.js';
import { keepChildren } from '../../source/xml-edit.js';
import type { Attach } from '../part.js';
import type { SourceBook } from '../source-book.js';

/** The other extended properties list the source's sheets, names and links. */
const HARMLESS = new Set(['Application', 'AppVersion', 'Company', 'Manager', 'DocSecurity', 'HyperlinkBase']);

/** A part of a confidential workbook is confidential too. */
const SENSITIVITY_LABEL = /^(?:MSIP_Label_|Sensitivity$)/;
/** What WPS, SharePoint and Office note for themselves, which nobody will miss. */
const PRODUCERS_OWN = /^(?:KSO|ICV$|ContentTypeId$|MediaServiceImageTags$|WorkbookGuid$|_)/;

const SET_BY_PROGRAM = /^(?:created|modified|lastPrinted|revision|Application|AppVersion|DocSecurity)$/;
/** Those that are written as sentences. A number in any other is part of a name or an address. */
const PROSE = new Set(['title', 'subject', 'description', 'keywords', 'category', 'contentStatus']);

/** The document's properties, less those that list what the workbook holds. Each of the rest passes the gate. */
export async function readProperties(links: Links, { workbook, omissions, common }: SourceBook): Promise<Attach> {
  const files: [path: string, link: FileLink, xml: XmlElement][] = [];

  const core = linkOfKind(links, 'core-properties');
  if (core) files.push(['docProps/core.xml', core, await workbook.package.xml(core.path)]);

  const extended = linkOfKind(links, 'extended-properties') ?? linkOfKind(links, 'extendedProperties');
  if (extended) {
    const xml = await workbook.package.xml(extended.path);
    files.push(['docProps/app.xml', extended, keepChildren(xml, ({ name }) => HARMLESS.has(localName(name)))]);
  }

  const custom = linkOfKind(links, 'custom-properties') ?? linkOfKind(links, 'customProperties');
  if (custom) {
    const xml = await workbook.package.xml(custom.path);
    const labels = keepChildren(xml, ({ attributes }) => SENSITIVITY_LABEL.test(attributes.name));
    const names = childrenOf(xml).map(({ attributes }) => attributes.name);
    if (names.some((name) => !SENSITIVITY_LABEL.test(name) && !PRODUCERS_OWN.test(name))) {
      omissions.note('custom_data_left_out');
    }
    if (labels.children.length > 0) files.push(['docProps/custom.xml', custom, labels]);
  }

  const items = new Map<XmlElement, CommonItem>();
  for (const found of files.flatMap(([, , xml]) => childrenOf(xml))) {
    const [where, words] = [found.attributes.name ?? localName(found.name), textOf(found)];
    if (SET_BY_PROGRAM.test(where)) continue;
    const content = PROSE.has(where) ? { text: words } : { text: '', settings: words };
    items.set(found, common.add({ place: 'property', where, ...content }));
  }
  return (part, owner) => {
    for (const [path, link, xml] of files)
      owner.add(path, link).write(keepChildren(xml, (found) => part.admits(items.get(found))));
  };
}
