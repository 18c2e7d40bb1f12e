import { z } from 'zod';
import { headerChoice } from '../datasets.js';
import { historyFilter } from '../history.js';
import { tableOptions, taskOptions } from './common.js';

const dataset = z.string().min(1).max(63).describe('The dataset’s name');

export const importOptions = tableOptions.extend({
  dataset,
  update_existing: z.boolean().optional().describe('Update a record whose key exists, instead of failing the row'),
  blanks: z.enum(['keep', 'clear']).optional().describe('What a blank cell does to a stored value. Default `keep`'),
  missing: z
    .enum(['keep', 'delete'])
    .optional()
    .describe('What becomes of the stored records that the file lacks. Default `keep`. No retry inherits it'),
  outdated: z
    .enum(['hold', 'overwrite'])
    .optional()
    .describe('For an export’s row whose record was changed or deleted since: `hold` it back, the default'),
  all_rows: z.boolean().optional().describe('For a retry: also run the rows that are in. No later retry inherits it'),
  mapping: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe('A header’s title (or `$C` for a letter) by field name; null leaves the field out'),
  unmatched: z
    .enum(['ask', 'ignore'])
    .optional()
    .describe('For a column that matches no field, while a field has no column: `ask` for `mapping`, the default'),
  show_mapping: z
    .boolean()
    .optional()
    .describe('Ask for `mapping` in any case, until an answer sets this to false. A retry with it runs the whole file'),
  date_order: z.enum(['dmy', 'mdy']).optional().describe('How to read a typed date such as 03/04/2021'),
  decimal_mark: z.enum(['point', 'comma']).optional().describe('How to read a typed number such as 1,234'),
  calendar: z
    .enum(['gregorian', 'buddhist', 'hijri', 'persian'])
    .optional()
    .describe('The calendar of a year such as 2567 or 1445'),
  converted_dates: z
    .enum(['swap', 'keep'])
    .optional()
    .describe('For dates of which Excel converted only those up to the 12th: `swap` their day and month back'),
  corrects: z
    .uuid()
    .optional()
    .describe('The import whose failed rows this file corrects. A failure workbook names it by itself'),
});
export type ImportOptions = z.infer<typeof importOptions>;

export const undoOptions = taskOptions.extend({ dataset });
export type UndoOptions = z.infer<typeof undoOptions>;

export const exportOptions = taskOptions.extend({
  dataset: dataset.optional().describe('Export this dataset’s records'),
  q: z.string().max(200).optional().describe('Only the records that a search for this finds'),
  ...headerChoice.shape,
  history: historyFilter.optional().describe('Export everyone’s tasks that pass this filter instead. For admins'),
});
export type ExportOptions = z.infer<typeof exportOptions>;

export const sampleOptions = tableOptions.omit({ review: true, confirm: true });
export type SampleOptions = z.infer<typeof sampleOptions>;
