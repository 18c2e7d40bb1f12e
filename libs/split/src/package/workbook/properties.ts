import { childrenOf, localName, type XmlElement } from '#workbook';
import { linkOfKind, type Links, type PartLink } from '../files/links.js';
import type { Source } from '../source.js';
import { keepChildren } from '../xml-edit.js';
import type { Attach } from './workbook-writer.js';

/** The other extended properties list the source's sheets, names and links. */
const HARMLESS = new Set(['Application', 'AppVersion', 'Company', 'Manager', 'DocSecurity', 'HyperlinkBase']);

/** A part of a confidential workbook is confidential too. */
const SENSITIVITY_LABEL = /^(?:MSIP_Label_|Sensitivity$)/;
/** What WPS, SharePoint and Office note for themselves, which nobody will miss. */
const PRODUCERS_OWN = /^(?:KSO|ICV$|ContentTypeId$|MediaServiceImageTags$|WorkbookGuid$|_)/;

/** The document's properties, less those that can repeat what a cell holds. The core ones are copied as they are. */
export async function readProperties(links: Links, { workbook, omissions }: Source): Promise<Attach> {
  const files: [path: string, link: PartLink, xml: XmlElement][] = [];

  const extended = linkOfKind(links, 'extended-properties') ?? linkOfKind(links, 'extendedProperties');
  if (extended) {
    const xml = await workbook.package.xml(extended.part);
    files.push(['docProps/app.xml', extended, keepChildren(xml, ({ name }) => HARMLESS.has(localName(name)))]);
  }

  const custom = linkOfKind(links, 'custom-properties') ?? linkOfKind(links, 'customProperties');
  if (custom) {
    const xml = await workbook.package.xml(custom.part);
    const labels = keepChildren(xml, ({ attributes }) => SENSITIVITY_LABEL.test(attributes.name));
    const names = childrenOf(xml).map(({ attributes }) => attributes.name);
    if (names.some((name) => !SENSITIVITY_LABEL.test(name) && !PRODUCERS_OWN.test(name))) {
      omissions.note('custom_data_left_out');
    }
    if (labels.children.length > 0) files.push(['docProps/custom.xml', custom, labels]);
  }
  return (_, owner) => files.forEach(([path, link, xml]) => owner.add(path, link).write(xml));
}
