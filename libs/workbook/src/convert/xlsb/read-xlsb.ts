/** An xlsb file: the entries of an xlsx, with records in place of XML. */
import { damaged, entryTooLarge } from '../../errors.js';
import { MAX_ENTRY_BYTES, MAX_XML_ELEMENTS } from '../../limits.js';
import type { Package } from '../../package/package.js';
import { BookLinks } from '../binary/book-links.js';
import { SHEET_STATES } from '../binary/codes.js';
import { bitsOf, hasBit } from '../binary/cursor.js';
import type { ConvertedBook } from '../target/converted-book.js';
import { BRT, walkRecords, type XlsbRecord } from './records.js';
import { TableRanges } from './table-ranges.js';
import { richTextIn, type XlsbGlobals, XlsbSheetReader } from './xlsb-sheet.js';
import { XlsbStyles } from './xlsb-styles.js';

const NO_SHEET = 0xffffffff;

/** `path` is the workbook's own entry. */
export async function readXlsb(source: Package, path: string, book: ConvertedBook): Promise<void> {
  const walk = (entry: string, visit: (record: XlsbRecord) => void): Promise<void> =>
    walkRecords(source, entry, book, visit);
  const related = await source.relationships(path);
  const byId = new Map(related.map((relationship) => [relationship.id, relationship]));
  const pathOf = (wanted: string): string | undefined => related.find(({ kind }) => kind === wanted)?.path;
  const [links, styles, tables] = [new BookLinks(12), new XlsbStyles(), new TableRanges()];
  const globals: XlsbGlobals = { links, styles, textCount: 0 };
  links.tableRangeOf = (token, row) => tables.rangeOf(token, row);

  const sheetPaths: string[] = [];
  /** No entry is read twice, however often it is linked to. */
  const seen = new Set<string>();
  let count = 0;
  if (source.entry(path).size > MAX_ENTRY_BYTES) throw entryTooLarge(path);
  await walk(path, (record) => {
    if (++count > MAX_XML_ELEMENTS) throw entryTooLarge(path);
    if (record.id === BRT.bookFlags) book.date1904 = hasBit(record.u8(), 0);
    if (record.id !== BRT.sheet) return readXlsbLinks(record, links);
    const [state, , link, name] = [record.u32(), record.u32(), byId.get(record.text()), record.text()];
    const sheet = !link || link.kind === 'worksheet' ? book.addSheet(name) : undefined;
    links.sheets.push(sheet);
    if (!sheet) return;
    if (!link?.path || seen.has(link.path)) throw damaged(name);
    seen.add(link.path);
    sheet.setup.state = SHEET_STATES[bitsOf(state, 0, 2)];
    sheetPaths.push(link.path);
  });

  const [stylesPath, textsPath, themePath] = ['styles', 'sharedStrings', 'theme'].map(pathOf);
  if (stylesPath) await walk(stylesPath, (record) => styles.read(record));
  book.usualStyle = styles.fontAt(0) ?? {};
  // A theme that has pictures would point to files that are not carried over.
  if (themePath && (await source.relationships(themePath)).length === 0) book.theme = await source.read(themePath);
  if (textsPath) {
    await walk(textsPath, (record) => {
      if (record.id === BRT.listedText) globals.textCount = book.texts.add(richTextIn(record, styles)) + 1;
    });
  }
  for (const sheet of book.sheets) {
    for (const { kind, path: linked } of await source.relationships(sheetPaths[sheet.index])) {
      if (!linked || (kind !== 'table' && kind !== 'pivotTable') || seen.has(linked)) continue;
      seen.add(linked);
      await walk(linked, (record) => {
        if (record.id === BRT.table) tables.add(record, sheet.name);
        if (record.id === BRT.pivotPlace)
          sheet.addPivot({ area: record.area(), filters: record.padded(16).readUInt32LE(12) });
      });
    }
  }
  links.addNamesTo(book);
  for (const sheet of book.sheets) {
    const reader = new XlsbSheetReader(sheet, globals, book);
    await walk(sheetPaths[sheet.index], (record) => reader.read(record));
    if (!reader.isWhole) throw damaged(sheetPaths[sheet.index]);
  }
}

function readXlsbLinks(record: XlsbRecord, { books, links, names }: BookLinks): void {
  const { id } = record;
  if (id === BRT.ownBook || id === BRT.sameSheet || id === BRT.otherBook) books.push({ isOwn: id === BRT.ownBook });
  else if (id === BRT.addIn) books.push({ functions: [] });
  else if (id === BRT.addInFunction) books.at(-1)?.functions?.push(record.text());
  else if (id === BRT.externSheet) {
    for (record.skip(4); record.left >= 12;)
      links.push({ book: record.u32(), first: record.u32(), last: record.u32() });
  } else if (id === BRT.name) {
    const [flags, , home, name] = [record.u32(), record.u8(), record.u32(), record.text()];
    names.push({ name, flags, home: home === NO_SHEET ? undefined : home, formula: record.formula() });
  }
}
