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

const escapeOf = (character: string): string => ESCAPES[character];

export const escapeText = (value: string): string => value.replace(/[&<>\r]/g, escapeOf);

export const escapeAttribute = (value: string): string => value.replace(/[&<>"\t\n\r]/g, escapeOf);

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
  return value.replace(
    /[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}
