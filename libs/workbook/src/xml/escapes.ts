const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const LAST_CODE_POINT = 0x10ffff;

const NOT_IN_XML = String.raw`\0-\x08\v\f\x0e-\x1f\ufffe\uffff`;
const SPECIAL_IN_TEXT = new RegExp(`[&<>\r${NOT_IN_XML}]`, 'g');
const SPECIAL_IN_ATTRIBUTE = new RegExp(`[&<>"\t\n\r${NOT_IN_XML}]`, 'g');

const codeOf = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** What XML cannot hold in any form is written as spreadsheets do, so that no text can make a document ill-formed. */
const escapeOf = (character: string): string => ESCAPES[character] ?? codeOf(character);

export const escapeText = (value: string): string => value.replace(SPECIAL_IN_TEXT, escapeOf);

export const escapeAttribute = (value: string): string => value.replace(SPECIAL_IN_ATTRIBUTE, escapeOf);

/** The text that a piece of XML without tags stands for. */
export function unescapeText(xml: string): string {
  const lines = xml.includes('\r') ? xml.replace(/\r\n?/g, '\n') : xml;
  if (!lines.includes('&')) return lines;
  return lines.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, (whole, name?: string, code?: string) => {
    if (name) return ENTITIES[name];
    const point = Number(`0${code}`);
    return point <= LAST_CODE_POINT ? String.fromCodePoint(point) : whole;
  });
}

/** Spreadsheets write a character that XML cannot hold as `_x000D_`. */
export function decodeCellText(value: string): string {
  if (!value.includes('_x')) return value;
  return value.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** The reverse of `decodeCellText`. The result still needs `escapeText`. */
export function encodeCellText(value: string): string {
  return value.replace(/[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|_(?=x[\da-fA-F]{4}_)/gu, codeOf);
}
