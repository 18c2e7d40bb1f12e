import { readFile, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { type JobContext, type TableOptions, text } from '#contract';
import type { ForeignFile } from '../convert/convert.js';
import type { ForeignFormat } from '../convert/target/content.js';
import { CompoundFile } from '../convert/xls/compound-file.js';
import { isEncrypted } from '../convert/xls/records.js';
import { CsvSheet } from '../csv/csv-sheet.js';
import { dialectOf } from '../csv/dialect.js';
import { writeAsXlsx } from '../csv/to-xlsx.js';
import { overLimit, unreadable } from '../errors.js';
import { MAX_ENCRYPTED_XLS_BYTES, MAX_XLS_BYTES } from '../limits.js';
import { Package } from '../package/package.js';
import { Zip } from '../package/zip.js';
import { mainPathOf, Workbook } from '../xlsx/workbook.js';
import { XlsxSheet } from '../xlsx/xlsx-sheet.js';
import { decrypt } from './decrypt.js';
import { containerOf, isNoTable, peek } from './signature.js';
import { TextFile } from './text-file.js';

export interface WorkbookInput {
  format: 'xlsx' | 'xlsm';
  /** Its worksheets, hidden ones too. */
  sheets: XlsxSheet[];
  workbook: Workbook;
  /** What the upload was, if it had to be converted. The message `file_converted` says what that loses. */
  convertedFrom?: ForeignFormat;
  wasProtected: boolean;
  delimiter?: undefined;
  close: () => Promise<void>;
}

export interface CsvInput {
  format: 'csv';
  sheets: [CsvSheet];
  workbook?: undefined;
  convertedFrom?: undefined;
  wasProtected: false;
  delimiter: string;
  close: () => Promise<void>;
}

export type Input = WorkbookInput | CsvInput;

type InputOptions = Pick<TableOptions, 'password' | 'encoding' | 'rows_in_cells'>;
type Context = Pick<JobContext, 'input' | 'workFolder' | 'limits' | 'warn'>;

/** Opens a job's upload by what it holds, since exports often carry the wrong extension. Close it when done. */
export function openInput(options: InputOptions, context: Context): Promise<Input> {
  return openFile(context.input.path, options, context);
}

/** A CSV as a workbook, for work that only a workbook can do. */
export async function openAsWorkbook({ sheets: [sheet] }: CsvInput, context: Context): Promise<WorkbookInput> {
  const path = join(context.workFolder, 'converted.xlsx');
  await writeAsXlsx(sheet, path);
  return inputOf(await Workbook.open(path, context.limits.expandedBytes));
}

async function openFile(path: string, options: InputOptions, context: Context): Promise<Input> {
  const { container, size } = await peek(path);
  if (size === 0) throw unreadable(text('file_empty'));
  if (container === 'zip') return openZip(path, context);
  if (container === 'compound') return openCompoundFile(path, options, context);
  if (container === 'excel4') return openXls(await readFile(path), options, context);
  if (container === 'other') throw unreadable(text('file_not_spreadsheet'));
  return openText(path, size, options, context);
}

async function openZip(path: string, context: Context): Promise<WorkbookInput> {
  const zip = await Zip.open(path, context.limits.expandedBytes);
  let input: WorkbookInput;
  try {
    const source = await Package.of(zip);
    const main = await mainPathOf(source);
    if (main && !main.endsWith('.bin')) return inputOf(await Workbook.of(source));
    const file: ForeignFile = main
      ? { format: 'xlsb', source, main }
      : { format: await openDocumentFormat(source), source };
    input = await openConverted(file, context);
  } catch (error) {
    await zip.close();
    throw error;
  }
  await zip.close();
  return input;
}

async function openDocumentFormat(source: Package): Promise<'ods'> {
  const type = source.find('mimetype') && (await source.read('mimetype')).toString();
  if (!type?.includes('opendocument.spreadsheet')) {
    const holdsSpreadsheets = source.entries.some(({ name }) => /\.(xls[xmb]?|ods|csv)$/i.test(name));
    throw unreadable(text(holdsSpreadsheets ? 'file_is_archive' : 'file_not_spreadsheet'));
  }
  const manifest = source.find('META-INF/manifest.xml') && (await source.read('META-INF/manifest.xml'));
  if (manifest?.includes('encryption-data')) throw unreadable(text('file_protection_unknown'));
  return 'ods';
}

function workbookStreamIn(compound: CompoundFile): Buffer {
  // Excel 95 calls it `Book`.
  const stream = compound.stream('Workbook') ?? compound.stream('Book');
  if (!stream) throw unreadable(text('file_not_spreadsheet'));
  return stream;
}

async function openCompoundFile(path: string, options: InputOptions, context: Context): Promise<WorkbookInput> {
  const file = await readFile(path);
  const compound = new CompoundFile(file);
  const stream = compound.stream('EncryptionInfo') ? undefined : workbookStreamIn(compound);
  if (stream && !isEncrypted(stream)) return openXls(stream, options, context);
  if (stream && stream.length > MAX_ENCRYPTED_XLS_BYTES) {
    throw overLimit(text('limit_encrypted_xls', { bytes: MAX_ENCRYPTED_XLS_BYTES }));
  }
  const decrypted = await decrypt(file, options.password);
  const input =
    containerOf(decrypted) === 'zip'
      ? await openZip(await saveAs('decrypted.xlsx', decrypted, context), context)
      : await openXls(workbookStreamIn(new CompoundFile(decrypted)), options, context);
  return { ...input, wasProtected: true };
}

async function openXls(stream: Buffer, options: InputOptions, context: Context): Promise<WorkbookInput> {
  if (stream.length > MAX_XLS_BYTES) throw overLimit(text('limit_xls', { bytes: MAX_XLS_BYTES }));
  if (isEncrypted(stream)) throw unreadable(text('file_protection_unknown'));
  const findEncoding = async (lines: Buffer): Promise<string> =>
    (await TextFile.open(await saveAs('labels.txt', lines, context), lines.length, options.encoding)).encoding;
  return openConverted({ format: 'xls', stream, findEncoding }, context);
}

async function openText(path: string, size: number, options: InputOptions, context: Context): Promise<Input> {
  const source = await TextFile.open(path, size, options.encoding);
  let start = '';
  for await (const chunk of source.chunks()) {
    start = chunk.text;
    break;
  }
  const format = markupOf(start);
  if (format) return openConverted({ format, source, isOpenDocument: start.includes('xmlns:office:1.0') }, context);

  if (isNoTable(start)) throw unreadable(text('file_not_spreadsheet'));
  const dialect = dialectOf(start);
  const sheet = new CsvSheet(
    parse(context.input.name).name,
    { source, dialect, rowsInCells: options.rows_in_cells },
    context.warn,
  );
  return {
    format: 'csv',
    sheets: [sheet],
    wasProtected: false,
    delimiter: dialect.delimiter,
    close: () => Promise.resolve(),
  };
}

/** Business systems export web pages and Excel 2003's XML under the name `.xls`. */
function markupOf(start: string): 'HTML' | 'XML' | undefined {
  if (/^MIME-Version:/i.test(start)) throw unreadable(text('file_not_converted', { format: 'MHTML' }));
  if (!/^\s*<(\?xml|!|(html|head|meta|style|body|div|table|(\w+:)?workbook)[\s>])/i.test(start)) return undefined;
  if (/<(html|table)[\s>]/i.test(start) && !/<(\w+:)?Workbook[\s>]/.test(start)) return 'HTML';
  if (/office:spreadsheet|opendocument\.spreadsheet/.test(start)) return 'XML';
  if (/^\s*<\?xml/.test(start)) throw unreadable(text('file_not_spreadsheet'));
  return 'HTML';
}

async function openConverted(file: ForeignFile, { workFolder, limits }: Context): Promise<WorkbookInput> {
  // The readers are many, and few uploads need one.
  const { convertToXlsx } = await import('../convert/convert.js');
  const path = join(workFolder, 'converted.xlsx');
  const formerFormulas = await convertToXlsx(file, path, limits.expandedBytes);
  return { ...inputOf(await Workbook.open(path, limits.expandedBytes, formerFormulas)), convertedFrom: file.format };
}

async function saveAs(name: string, content: Buffer, { workFolder }: Context): Promise<string> {
  const path = join(workFolder, name);
  await writeFile(path, content, { mode: 0o600 });
  return path;
}

function inputOf(workbook: Workbook): WorkbookInput {
  const worksheets = workbook.sheets.filter(({ kind }) => kind === 'worksheet');
  return {
    format: workbook.hasMacros ? 'xlsm' : 'xlsx',
    sheets: worksheets.map((entry) => new XlsxSheet(workbook, entry)),
    workbook,
    wasProtected: false,
    close: () => workbook.close(),
  };
}
