import { readFile, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { type JobContext, type TableOptions, text } from '#contract';
import type { ForeignFormat } from '../convert/convert.js';
import { filledCellsIn, type Hidden, hiddenIn } from '../convert/ods.js';
import { CsvSheet } from '../csv/csv-sheet.js';
import { dialectOf } from '../csv/dialect.js';
import { writeAsXlsx } from '../csv/to-xlsx.js';
import { tooLargeToConvert, unreadable } from '../errors.js';
import { MAX_CONVERTED_BYTES, MAX_CONVERTED_CELLS } from '../limits.js';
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
  if (container === 'excel4') return openConverted(await readFile(path), 'xls', context);
  if (container === 'other') throw unreadable(text('file_not_spreadsheet'));
  return openText(path, size, options, context);
}

async function openZip(path: string, context: Context): Promise<WorkbookInput> {
  const zip = await Zip.open(path, context.limits.expandedBytes);
  let format: ForeignFormat;
  let hidden: Hidden[];
  try {
    const source = await Package.of(zip);
    const main = await mainPathOf(source);
    if (main && !main.endsWith('.bin')) return inputOf(await Workbook.of(source));
    format = main ? 'xlsb' : await openDocumentFormat(source);
    hidden = await inspect(zip, format);
  } catch (error) {
    await zip.close();
    throw error;
  }
  await zip.close();
  return openConverted(await readFile(path), format, context, hidden);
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

/** The converter trusts a zip's sizes and ignores its checksums, so both are checked here. */
async function inspect(zip: Zip, format: ForeignFormat): Promise<Hidden[]> {
  const size = zip.entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size > MAX_CONVERTED_BYTES) throw tooLargeToConvert(format);
  let hidden: Hidden[] = [];
  for (const entry of zip.entries) {
    const content = await zip.read(entry);
    if (entry.name === 'content.xml') hidden = inspectOpenDocument(content.toString('latin1'), format);
  }
  return hidden;
}

function inspectOpenDocument(content: string, format: ForeignFormat): Hidden[] {
  if (filledCellsIn(content) > MAX_CONVERTED_CELLS) throw tooLargeToConvert(format);
  return hiddenIn(content);
}

async function openCompoundFile(path: string, options: InputOptions, context: Context): Promise<WorkbookInput> {
  const file = await readFile(path);
  const decrypted = await decrypt(file, options.password);
  if (!decrypted) return openConverted(file, 'xls', context);
  const input =
    containerOf(decrypted) === 'zip'
      ? await openZip(await saveAs('decrypted.xlsx', decrypted, context), context)
      : await openConverted(decrypted, 'xls', context);
  return { ...input, wasProtected: true };
}

async function openText(path: string, size: number, options: InputOptions, context: Context): Promise<Input> {
  const source = await TextFile.open(path, size, options.encoding);
  let start = '';
  let markup: ForeignFormat | undefined;
  for await (const chunk of source.chunks()) {
    start += chunk.text;
    if (!(markup ??= markupOf(start))) break;
    if (size > MAX_CONVERTED_BYTES) throw tooLargeToConvert(markup);
  }
  const hidden = markup === 'XML' ? inspectOpenDocument(start, markup) : [];
  if (markup) return openConverted(start.trimStart(), markup, context, hidden);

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
function markupOf(start: string): ForeignFormat | undefined {
  if (/^MIME-Version:/i.test(start)) throw unreadable(text('file_not_converted', { format: 'MHTML' }));
  if (!/^\s*<(\?xml|!|(html|head|meta|style|body|div|table|(\w+:)?workbook)[\s>])/i.test(start)) return undefined;
  if (/<(html|table)[\s>]/i.test(start) && !/<(\w+:)?Workbook[\s>]/.test(start)) return 'HTML';
  if (/office:spreadsheet|opendocument\.spreadsheet/.test(start)) return 'XML';
  if (/^\s*<\?xml/.test(start)) throw unreadable(text('file_not_spreadsheet'));
  return 'HTML';
}

async function openConverted(
  source: Buffer | string,
  format: ForeignFormat,
  context: Context,
  hidden?: Hidden[],
): Promise<WorkbookInput> {
  if (source.length > MAX_CONVERTED_BYTES) throw tooLargeToConvert(format);
  // The converter is large, and few uploads need it.
  const { convertToXlsx } = await import('../convert/convert.js');
  const { xlsx, formerFormulas } = convertToXlsx(source, format, hidden);
  const path = await saveAs('converted.xlsx', xlsx, context);
  return { ...inputOf(await Workbook.open(path, context.limits.expandedBytes, formerFormulas)), convertedFrom: format };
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
