import type { Form, FormSheet } from '#contract';
import { child, childrenOf, GENERAL, type WorkbookInput, type XlsxSheet } from '#workbook';
import { outlineOf, type SheetOutline } from '../sheet-outline.js';
import type { Expected } from './answer-reader.js';
import type { SentSheet } from './check-sheet.js';
import { HeldBook } from './held-book.js';
import { hold } from './held-sheet.js';
import { sentRowsOf } from './match-rows.js';
import { Rules } from './rules.js';

const TEXT_FORMAT = '49';

/** A sheet without its rows, and what the format of each asked column is made for, as its first row shows. */
async function surroundingsOf(
  sheet: XlsxSheet,
  form: FormSheet | undefined,
  firstRow: number,
): Promise<[SheetOutline, Map<number, Expected>]> {
  const { workbook } = sheet;
  const { styles } = workbook;
  const ownTextFormats = childrenOf(child(styles.xml, 'numFmts')).filter(
    ({ attributes }) => attributes.formatCode === '@',
  );
  const textFormats = [TEXT_FORMAT, ...ownTextFormats.map(({ attributes }) => attributes.numFmtId)];
  const expectedOf = (style: number): Expected => {
    if (styles.numberFormat(style) !== GENERAL) return 'figure';
    return textFormats.includes(styles.cellStyle(style)?.attributes.numFmtId ?? '') ? 'text' : 'anything';
  };
  const formats = new Map<number, Expected>();
  const stream = await sheet.scan((scanner) => {
    for (const column of scanner.row === firstRow ? (form?.asked ?? []) : [])
      formats.set(column, expectedOf(scanner.style[scanner.find(column)] ?? 0));
  });
  return [await outlineOf(sheet, stream), formats];
}

/** Reads the server's own copy of a part: the one record of what was sent, and of its rules. */
export async function readSentPart(input: WorkbookInput, form: Form, signal: AbortSignal): Promise<SentSheet[]> {
  const held = await hold(input.sheets, signal);
  const read = [];
  for (const [at, sheet] of input.sheets.entries()) {
    const own = form.sheets.find(({ name }) => name === sheet.name);
    const byId = own ? sentRowsOf(held[at], own, form.tag) : new Map<string, never>();
    const [first] = byId.values();
    const [layout, formats] = await surroundingsOf(sheet, own, first?.number ?? 0);
    read.push({ own, byId, layout, formats, held: { ...held[at], idColumn: own?.idColumn ?? 0 } });
  }
  const book = new HeldBook(
    input.workbook,
    held,
    read.map(({ layout }) => layout),
  );
  return read.flatMap(({ own, layout, ...sheet }) =>
    own && sheet.byId.size > 0 ? { ...sheet, form: own, book, rules: new Rules(layout, own.asked, book) } : [],
  );
}
