import { decodeCellText, unescapeText } from '../xml/escapes.js';

const TEXT_OR_PHONETIC = /<(?:[\w.-]+:)?t(?:\s[^<>]*)?(?<!\/)>([^<]*)|<(\/?)(?:[\w.-]+:)?rPh(?:\s[^<>]*)?(?<!\/)>/g;

/** The text of what an `<si>` or `<is>` holds: its runs joined, without the phonetic guide that Japanese Excel adds. */
export function richTextOf(xml: string): string {
  const plainEnd = xml.length - '</t>'.length;
  if (xml.startsWith('<t>') && xml.indexOf('<', 3) === plainEnd) {
    return decodeCellText(unescapeText(xml.slice(3, plainEnd)));
  }
  let joined = '';
  let isPhonetic = false;
  for (const match of xml.matchAll(TEXT_OR_PHONETIC)) {
    const run = match.at(1);
    if (run === undefined) isPhonetic = match[2] === '';
    else if (!isPhonetic) joined += run;
  }
  return decodeCellText(unescapeText(joined));
}
