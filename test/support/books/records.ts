/** xls and xlsb files, record by record. No program that runs here writes frozen panes to the one, or styles to the other. */
import * as sheetjs from '@e965/xlsx';
import { zipOf } from './build.js';

type Piece = Buffer | number | Piece[];

/** A number is one byte. */
export const bytesOf = (...pieces: Piece[]): Buffer =>
  Buffer.concat(
    pieces.map((piece) =>
      Array.isArray(piece) ? bytesOf(...piece) : typeof piece === 'number' ? Buffer.from([piece]) : piece,
    ),
  );
export const u16 = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer);
export const u32 = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
export const f64 = (...values: number[]): Buffer => Buffer.from(Float64Array.from(values).buffer);
const wide = (text: string): Buffer => Buffer.from(text, 'utf16le');

export function xlsRecord(id: number, ...fields: Piece[]): Buffer {
  const body = bytesOf(fields);
  return bytesOf(u16(id, body.length), body);
}

export const xlsText = (text: string, lengthBytes = 2): Buffer =>
  bytesOf(lengthBytes === 2 ? u16(text.length) : text.length, 1, wide(text));

/** Rows and columns count from 0 here. */
export const xlsCell = (row: number, column: number, value: string | number, style = 0): Buffer =>
  typeof value === 'string'
    ? xlsRecord(0x204, u16(row, column, style), xlsText(value))
    : xlsRecord(0x203, u16(row, column, style), f64(value));

export function xlsFormula(row: number, column: number, result: number, ...tokens: Piece[]): Buffer {
  const formula = bytesOf(tokens);
  const isShared = formula[0] === 0x01;
  return xlsRecord(0x06, u16(row, column, 0), f64(result), u16(isShared ? 8 : 0), u32(0), u16(formula.length), formula);
}

export const xlsRows = (rows: (string | number)[][]): Buffer[] =>
  rows.flatMap((values, row) => values.map((value, column) => xlsCell(row, column, value)));

const substream = (kind: number, records: Piece[]): Buffer =>
  bytesOf(xlsRecord(0x809, u16(0x600, kind), Buffer.alloc(12)), records, xlsRecord(0x0a));

/** The stream `Workbook`. `globals` follow the list of sheets. */
export function xlsStream(sheets: Record<string, Piece[]>, globals: Piece[] = []): Buffer {
  const bodies = Object.values(sheets).map((records) => substream(0x10, records));
  const head = (first: number): Buffer => {
    const listed = Object.keys(sheets).map((name, at) => {
      const start = bodies.slice(0, at).reduce((sum, { length }) => sum + length, first);
      return xlsRecord(0x85, u32(start), 0, 0, xlsText(name, 1));
    });
    return substream(0x05, [listed, globals]);
  };
  return bytesOf(head(head(0).length), bodies);
}

interface Containers {
  utils: { cfb_new: () => object; cfb_add: (container: object, name: string, content: Buffer) => void };
  write: (container: object) => Uint8Array;
}

export function compoundFile(streams: Record<string, Buffer>): Buffer {
  const { utils, write } = sheetjs.CFB as Containers;
  const container = utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) utils.cfb_add(container, name, content);
  return Buffer.from(write(container));
}

const sevenBits = (value: number): number[] =>
  value < 0x80 ? [value] : [0x80 | (value & 0x7f), ...sevenBits(value >> 7)];

export function xlsbRecord(id: number, ...fields: Piece[]): Buffer {
  const body = bytesOf(fields);
  return bytesOf(sevenBits(id), sevenBits(body.length), body);
}

export const xlsbText = (text: string): Buffer => bytesOf(u32(text.length), wide(text));

export const xlsbRow = (row: number, twips = 0): Buffer =>
  xlsbRecord(0, u32(row, 0), u16(twips), 0, twips ? 0x20 : 0, 0, u32(0));

export const xlsbCell = (column: number, value: string | number, style = 0): Buffer =>
  typeof value === 'string'
    ? xlsbRecord(6, u32(column, style), xlsbText(value))
    : xlsbRecord(5, u32(column, style), f64(value));

export const xlsbTokens = (tokens: Piece, extra: Piece = []): Buffer =>
  bytesOf(...[tokens, extra].map((piece) => [u32(bytesOf(piece).length), piece]));

export const xlsbFormula = (column: number, result: number, tokens: Piece, extra?: Piece): Buffer =>
  xlsbRecord(9, u32(column, 0), f64(result), u16(0), xlsbTokens(tokens, extra));

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const linksXml = (targets: Record<string, string>): string =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${Object.entries(targets)
    .map(([kind, target]) => `<Relationship Id="${kind}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** The records of each place. `before` and `after` stand around the rows. */
type XlsbRecords = Partial<
  Record<'book' | 'styles' | 'texts' | 'before' | 'rows' | 'after' | 'table' | 'pivotTable', Piece[]>
>;

/** An xlsb of one sheet, named `Data`. */
export function xlsbOf({
  book = [],
  styles = [],
  texts = [],
  before = [],
  rows = [],
  after = [],
  ...linked
}: XlsbRecords): Buffer {
  const between = (begin: number, ...records: Piece[]): Buffer =>
    bytesOf(xlsbRecord(begin), records, xlsbRecord(begin + 1));
  const sheet = xlsbRecord(156, u32(0, 1), xlsbText('worksheet'), xlsbText('Data'));
  const type = 'application/vnd.ms-excel.sheet.binary.macroEnabled.main';
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="bin" ContentType="${type}"/></Types>`,
    '_rels/.rels': linksXml({ officeDocument: 'xl/workbook.bin' }),
    'xl/workbook.bin': between(131, between(143, sheet), book),
    'xl/_rels/workbook.bin.rels': linksXml({
      worksheet: 'sheet.bin',
      styles: 'styles.bin',
      sharedStrings: 'texts.bin',
    }),
    'xl/styles.bin': between(278, styles),
    'xl/texts.bin': between(159, texts),
    'xl/sheet.bin': between(129, before, between(145, rows), after),
    'xl/_rels/sheet.bin.rels': linksXml(Object.fromEntries(Object.keys(linked).map((kind) => [kind, `${kind}.bin`]))),
    ...Object.fromEntries(Object.entries(linked).map(([kind, records]) => [`xl/${kind}.bin`, bytesOf(records)])),
  });
}
