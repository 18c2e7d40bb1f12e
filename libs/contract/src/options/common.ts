import { z } from 'zod';

const rowNumber = z.int().min(1);

/** The encodings that are detected and offered, the commonest first. `encoding` also takes any other. */
export const ENCODINGS: Partial<Record<string, string>> = {
  'utf-8': 'UTF-8',
  gb18030: 'GBK / GB18030 (简体中文)',
  'windows-1252': 'Windows-1252 (Western European)',
  big5: 'Big5 (繁體中文)',
  cp932: 'Shift JIS (日本語)',
  cp949: 'EUC-KR (한국어)',
  'windows-1250': 'Windows-1250 (Central European)',
  'windows-1251': 'Windows-1251 (Кириллица)',
  'windows-1254': 'Windows-1254 (Türkçe)',
  'windows-1257': 'Windows-1257 (Baltic)',
  'windows-1253': 'Windows-1253 (Ελληνικά)',
  'windows-1255': 'Windows-1255 (Hebrew)',
  'windows-1256': 'Windows-1256 (Arabic)',
  cp874: 'Windows-874 (ไทย)',
  'utf-16': 'UTF-16',
  'euc-jp': 'EUC-JP (日本語)',
  'iso-8859-2': 'ISO 8859-2 (Central European)',
  'koi8-r': 'KOI8-R (Кириллица)',
  cp866: 'DOS 866 (Кириллица)',
  cp850: 'DOS 850 (Western European)',
  macroman: 'Mac Roman (Western European)',
};

/** What every kind of task takes. */
export const taskOptions = z.strictObject({
  queue: z.boolean().optional().describe('Line up behind an active task of the same kind instead of being refused'),
  on_question: z
    .enum(['ask', 'fail'])
    .optional()
    .describe('`fail` ends the task with `answer_needed` instead of asking'),
});

/** What every task that reads a table from an upload takes. */
export const tableOptions = taskOptions.extend({
  sheet: z.string().min(1).optional().describe('The sheet’s name'),
  has_header: z.boolean().optional().describe('`false` for a table whose first row is a record'),
  header_row: rowNumber.optional().describe('The header’s row, counted from 1'),
  first_row: rowNumber.optional().describe('The first data row'),
  last_row: rowNumber.optional().describe('The last data row'),
  password: z.string().max(255).optional().describe('Opens a protected workbook. Never returned or logged'),
  encoding: z.string().min(1).max(40).optional().describe('Overrides a text file’s detected encoding'),
  rows_in_cells: z
    .enum(['separate', 'keep'])
    .optional()
    .describe('For a CSV cell whose text looks like rows, as after a stray quote: `separate` them, or `keep` the cell'),
  review: z.boolean().optional().describe('Stop before writing, on the question `confirm`'),
  confirm: z.boolean().optional().describe('The answer to `review`'),
});
export type TableOptions = z.infer<typeof tableOptions>;
