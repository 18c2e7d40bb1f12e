/** The XML of a new workbook, except its rows and styles. */
import { escapeText } from '../xml/escapes.js';
import { XML_DECLARATION } from '../xml/tree.js';
import { attributesXml } from './cell-style.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
export const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-';
const AUTHOR = 'Sheetmill';

export const opening = (root: string, namespace = 'spreadsheetml/2006/main', more = ''): string =>
  `${XML_DECLARATION}<${root} xmlns="${SCHEMAS}/${namespace}"${more}>`;

export const document = (root: string, children: string[], namespace?: string, more?: string): string =>
  `${opening(root, namespace, more)}${children.join('')}</${root}>`;

/** An entry that the workbook links to. */
export interface Member {
  type: 'worksheet' | 'styles' | 'sharedStrings' | 'theme';
  path: string;
}

export const linksTo = (targets: [type: string, path: string][]): string =>
  document(
    'Relationships',
    targets.map(([type, path], at) => `<Relationship Id="rId${at + 1}" Type="${type}" Target="${path}"/>`),
    'package/2006/relationships',
  );

function properties(keywords: string): string {
  const now = new Date().toISOString().replace(/\.\d+/, '');
  return [
    `${XML_DECLARATION}<cp:coreProperties xmlns:cp="${SCHEMAS}/package/2006/metadata/core-properties"`,
    ' xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"',
    ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">',
    `<dc:creator>${AUTHOR}</dc:creator><cp:lastModifiedBy>${AUTHOR}</cp:lastModifiedBy>`,
    keywords && `<cp:keywords>${escapeText(keywords)}</cp:keywords>`,
    ...['created', 'modified'].map((tag) => `<dcterms:${tag} xsi:type="dcterms:W3CDTF">${now}</dcterms:${tag}>`),
    '</cp:coreProperties>',
  ].join('');
}

/** What a workbook says of itself. */
export interface BookOutline {
  sheets: { name: string; state?: 'hidden' | 'veryHidden' }[];
  keywords?: string;
  date1904?: boolean;
  /** `sheet` is the place of the only sheet that knows the name. */
  names?: { name: string; formula: string; sheet?: number; hidden?: boolean }[];
}

function workbookXml({ sheets, date1904, names = [] }: BookOutline): string {
  const listed = sheets.map(
    ({ name, state }, at) => `<sheet${attributesXml({ name, sheetId: at + 1, state, 'r:id': `rId${at + 1}` })}/>`,
  );
  const defined = names.map(
    ({ name, formula, sheet, hidden }) =>
      `<definedName${attributesXml({ name, localSheetId: sheet, hidden: hidden || undefined })}>${escapeText(formula)}</definedName>`,
  );
  const activeTab =
    Math.max(
      0,
      sheets.findIndex(({ state }) => !state),
    ) || undefined;
  const book = [
    date1904 ? '<workbookPr date1904="1"/>' : '',
    `<bookViews><workbookView${attributesXml({ activeTab })}/></bookViews><sheets>${listed.join('')}</sheets>`,
    names.length > 0 ? `<definedNames>${defined.join('')}</definedNames>` : '',
  ];
  return document('workbook', book, undefined, ` xmlns:r="${LINKS}"`);
}

/** The entries that make a workbook of its members, by path. The sheets are the first members, in order. */
export function frameOf(outline: BookOutline, members: Member[]): Record<string, string> {
  const typed = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${TYPES}${type}+xml"/>`;
  const types = [
    `<Default Extension="rels" ContentType="${TYPES}package.relationships+xml"/>`,
    '<Default Extension="xml" ContentType="application/xml"/>',
    typed('docProps/core.xml', 'package.core-properties'),
    typed('xl/workbook.xml', 'officedocument.spreadsheetml.sheet.main'),
    ...members.map(({ path, type }) =>
      typed(path, `officedocument.${type === 'theme' ? '' : 'spreadsheetml.'}${type}`),
    ),
  ];
  return {
    '[Content_Types].xml': document('Types', types, 'package/2006/content-types'),
    '_rels/.rels': linksTo([
      [`${LINKS}/officeDocument`, 'xl/workbook.xml'],
      [`${SCHEMAS}/package/2006/relationships/metadata/core-properties`, 'docProps/core.xml'],
    ]),
    'docProps/core.xml': properties(outline.keywords ?? ''),
    'xl/workbook.xml': workbookXml(outline),
    'xl/_rels/workbook.xml.rels': linksTo(
      members.map(({ type, path }) => [`${LINKS}/${type}`, path.slice('xl/'.length)]),
    ),
  };
}

/** Gives each distinct text a number, in the order of first use. */
export class Numbered extends Map<string, number> {
  numberOf(item: string): number {
    let number = this.get(item);
    if (number === undefined) this.set(item, (number = this.size));
    return number;
  }
}
