import { SaxesParser } from 'saxes';
import { damaged, nestedTooDeep, entryTooLarge } from '../errors.js';
import { MAX_XML_DEPTH, MAX_XML_ELEMENTS } from '../limits.js';
import { element, type XmlElement } from './tree.js';

/** XML is UTF-8 unless it begins with UTF-16's byte order mark. */
export function xmlEncodingOf(start: Uint8Array): string {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  return start[0] === 0xfe && start[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/**
 * Reads a document into a tree, without its comments. `place` names it in the error for a damaged one.
 * No spreadsheet has a DOCTYPE, so one is refused, and with it every entity that could expand.
 */
export function parseXml(source: string | Uint8Array, place: string): XmlElement {
  const parser = new SaxesParser({ position: false });
  const document = element('');
  const open = [document];
  let count = 0;

  const refuse = (): never => {
    throw damaged(place);
  };
  const addText = (value: string): void => {
    if (open.length > 1) open[open.length - 1].children.push(value);
  };
  parser.on('error', refuse);
  parser.on('doctype', refuse);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => open.pop());
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MAX_XML_DEPTH) throw nestedTooDeep(place);
    if (++count > MAX_XML_ELEMENTS) throw entryTooLarge(place);
    const opened = element(name, { ...(attributes as Record<string, string>) });
    open[open.length - 1].children.push(opened);
    open.push(opened);
  });

  const xml = typeof source === 'string' ? source : new TextDecoder(xmlEncodingOf(source)).decode(source);
  parser.write(xml.trimStart()).close();
  return document.children[0] as XmlElement;
}
