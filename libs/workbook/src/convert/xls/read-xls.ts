/** An xls file: the workbook's substream of records, and then one for each sheet. */
import iconv from 'iconv-lite';
import { text } from '#contract';
import { parseArea } from '../../cells/references.js';
import { damaged, unreadable } from '../../errors.js';
import { BookLinks, type StoredName } from '../binary/book-links.js';
import { SHEET_STATES, withFonts } from '../binary/codes.js';
import { bitsOf, hasBit } from '../binary/cursor.js';
import type { ConvertedBook } from '../target/converted-book.js';
import { codePageOf, type EncodingFinder } from './code-page.js';
import {
  type JoinedRecord,
  optionalText,
  startsSubstream,
  type TextReader,
  unicodeText,
  versionOf,
  XLS,
  XlsRecord,
} from './records.js';
import { type XlsGlobals, XlsSheetReader } from './xls-sheet.js';
import { XlsStyles } from './xls-styles.js';

interface ListedSheet {
  start: number;
  name: string;
  state: number;
  isWorksheet: boolean;
}

const SUBSTREAM = { workbook: 0x05, worksheet: 0x10 };
const LINKED_BOOK = { own: 0x0401, addIn: 0x3a01 };
/** Excel's own names are stored as one character. */
const FILTER_NAME = '\x0d';
const BUILT_IN: Partial<Record<string, string>> = { '\x06': 'Print_Area', '\x07': 'Print_Titles' };

export async function readXls(stream: Buffer, findEncoding: EncodingFinder, book: ConvertedBook): Promise<void> {
  const record = new XlsRecord(stream, 'Workbook');
  const kind = record.moveTo(0).padded(4).readUInt16LE(2);
  if (!startsSubstream(stream, 0) || (kind !== SUBSTREAM.workbook && kind !== SUBSTREAM.worksheet && kind !== 0)) {
    throw unreadable(text('file_not_converted', { format: 'xls' }));
  }
  const version = versionOf(stream);
  const links = new BookLinks(version);
  let textOf = unicodeText;
  if (version < 8) {
    const encoding = await codePageOf(stream, findEncoding);
    const decode = (links.decode = (bytes) => iconv.decode(bytes, encoding));
    textOf = (from, count) => decode(from.take(count));
  }
  const globals: XlsGlobals = { version, textOf, links, styles: new XlsStyles(version, textOf), textCount: 0 };

  const listed: ListedSheet[] = [];
  let texts: JoinedRecord | undefined;
  const end = record.walk(0, () => {
    if (record.id === XLS.sheet) listed.push(listedSheetIn(record, textOf));
    else if (record.id === XLS.texts) texts ??= record.joined();
    else if (record.id === XLS.date1904) book.date1904 = record.padded(1)[0] > 0;
    else if (version === 8) readLinks(record, links);
    globals.styles.read(record);
  });
  book.usualStyle = globals.styles.fontAt(0) ?? { font: 'Arial', size: 10 };
  if (texts) await copyTexts(texts, globals, book);

  // Before Excel 5 a file was one sheet, and simple exports still are.
  const isOneSheet = kind !== SUBSTREAM.workbook && listed.length === 0;
  const sheets = isOneSheet
    ? [{ start: 0, name: 'Sheet1', state: 0, isWorksheet: true }]
    : located(listed, stream, end);
  for (const { name, isWorksheet } of sheets) links.sheets.push(isWorksheet ? book.addSheet(name) : undefined);
  links.addNamesTo(book);
  const filters = new Map(links.names.filter(({ name }) => name === FILTER_NAME).map((name) => [name.home, name]));
  // No sheet reaches into the next, so no record is read twice.
  const starts = sheets.map(({ start }) => start).sort((one, other) => one - other);
  const ends = new Map(starts.map((start, at) => [start, starts.at(at + 1)]));
  for (const [index, { start, state }] of sheets.entries()) {
    const sheet = links.sheets[index];
    if (!sheet) continue;
    const reader = new XlsSheetReader(stream.subarray(0, ends.get(start)), sheet, globals);
    await reader.copy(start, book);
    sheet.setup.state = SHEET_STATES[state];
    const filter = reader.setup.hasFilter ? filters.get(index) : undefined;
    sheet.setup.filter = filter && parseArea(links.definitionOf(filter).replace(/^.*!/s, ''));
  }
}

function listedSheetIn(record: XlsRecord, textOf: TextReader): ListedSheet {
  const [start, state, kind] = [record.u32(), bitsOf(record.u8(), 0, 2), record.u8()];
  return { start, state, isWorksheet: kind === 0, name: textOf(record, record.u8()) };
}

/** Some programs list wrong places for their sheets, which then follow each other in the list's order. */
function located(listed: ListedSheet[], stream: Buffer, first: number): ListedSheet[] {
  const starts = new Set(listed.map(({ start }) => start));
  if (starts.size === listed.length && [...starts].every((at) => at >= first && startsSubstream(stream, at)))
    return listed;
  const record = new XlsRecord(stream, 'Workbook');
  let next = first;
  return listed.map((sheet) => {
    const start = next;
    next = record.walk(start, () => undefined);
    return { ...sheet, start };
  });
}

async function copyTexts(record: JoinedRecord, globals: XlsGlobals, book: ConvertedBook): Promise<void> {
  record.skip(4);
  for (const claimed = record.u32(); globals.textCount < claimed && record.left > 0; globals.textCount++) {
    const [length, flags] = [record.u16(), record.u8()];
    const runs = hasBit(flags, 3) ? record.u16() : 0;
    const readingBytes = hasBit(flags, 2) ? record.u32() : 0;
    const characters = record.textOver(length, hasBit(flags, 0));
    book.texts.add(runs > 0 ? withFonts(characters, runs, record, (font) => globals.styles.fontAt(font)) : characters);
    record.skip(readingBytes);
    if (book.isBehind) await book.flush();
  }
  // A length that is wrong shifts every later text, and then the table ends elsewhere.
  if (record.take(record.left).some((byte) => byte > 0)) throw damaged(record.place);
}

function readLinks(record: XlsRecord, links: BookLinks): void {
  if (record.id === XLS.linkedBook) {
    const kind = record.padded(4).readUInt16LE(2);
    links.books.push({ isOwn: kind === LINKED_BOOK.own, functions: kind === LINKED_BOOK.addIn ? [] : undefined });
  } else if (record.id === XLS.externName) {
    record.padded(6);
    links.books.at(-1)?.functions?.push(optionalText(record, 1, unicodeText) ?? '');
  } else if (record.id === XLS.externSheet) {
    const list = record.joined();
    for (list.padded(2); list.left >= 6;) links.links.push({ book: list.u16(), first: list.u16(), last: list.u16() });
  } else if (record.id === XLS.name) links.names.push(storedNameIn(record.joined()));
}

function storedNameIn(record: JoinedRecord): StoredName {
  const fields = record.padded(14);
  const [flags, length, home] = [0, 4, 8].map((at) => fields.readUInt16LE(at));
  const name = unicodeText(record, fields[3]);
  const formula = { tokens: record.take(length <= record.left ? length : 0), extra: record.take(record.left) };
  return { name: BUILT_IN[name] ?? name, flags, home: home > 0 ? home - 1 : undefined, formula };
}
