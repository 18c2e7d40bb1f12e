import { z } from 'zod';
import { tableOptions } from './common.js';
import { madeForSchema, recipeName } from './made-for.js';

const column = z.string().min(1);
const itemId = z.string().regex(/^[\da-f]{16}$/);
const template = z.string().min(1).max(200);

export const SHEET_ROLES = ['drop', 'split', 'keep', 'recompute'] as const;
export type SheetRole = (typeof SHEET_ROLES)[number];

export const splitOptions = tableOptions.extend({
  column: z
    .union([column, z.array(column).min(1).max(16)])
    .optional()
    .describe('One or more: a header’s title, else a letter. `$C` is always the letter'),
  rows_per_file: z.int().min(1).optional().describe('Split by size instead of by `column`'),
  similar_keys: z
    .enum(['merge', 'keep'])
    .optional()
    .describe('For keys that differ only in letter case, width, spaces or a mark at either end'),
  blank_keys: z
    .enum(['fill', 'keep'])
    .optional()
    .describe('`fill` a blank key from the row above, or `keep` its row for the part `(blank)`'),
  namesakes: z
    .enum(['separate', 'keep'])
    .optional()
    .describe('For people of one name: `separate` them by their ids, or `keep` their rows together'),
  max_files: z.int().min(1).optional().describe('Ask before making more parts than this. Default 500'),
  other_sheets: z.enum(['drop', 'split', 'keep']).optional().describe('Default `drop`'),
  sheet_roles: z
    .record(z.string().min(1).max(255), z.enum(SHEET_ROLES))
    .optional()
    .describe('By a sheet’s name: `drop`, `split`, `keep` or `recompute`. Other sheets follow `other_sheets`'),
  footer: z.enum(['keep', 'drop']).optional().describe('The rows below the table. Default `keep`'),
  doubtful: z
    .enum(['keep', 'drop'])
    .optional()
    .describe('Titles, notes, comments and the like that may tell of other parts’ rows. Default `drop`'),
  keep_items: z
    .union([itemId, z.array(itemId).max(1000)])
    .optional()
    .describe('One or more doubtful items to keep, by the `id` that `review` shows'),
  hidden_columns: z
    .enum(['keep', 'drop'])
    .optional()
    .describe('Default `drop`, but `keep` with `rows_per_file` or `output=sheets`'),
  drop_columns: z
    .union([column, z.array(column).max(1000)])
    .optional()
    .describe('One or more columns that no part gets, named as in `column`'),
  fill_in: z
    .union([column, z.array(column).min(1).max(1000)])
    .optional()
    .describe('One or more columns that recipients fill in and hand back, named as in `column`'),
  due_date: z.iso.date().optional().describe('With `fill_in`: the last day to hand a part back, as `2027-03-31`'),
  surroundings: z
    .enum(['keep', 'drop', 'data'])
    .optional()
    .describe('Summaries, other tables and doubtful rows around the table. `data` takes those rows for records'),
  output: z.enum(['files', 'sheets']).optional().describe('A workbook per key (default), or a sheet per key'),
  name_template: template
    .optional()
    .describe('Default `{key}`; also `{file}`, `{sheet}`, `{date}`, `{index}`, and a column’s title, as in `{Region}`'),
  folder_template: template.optional().describe('Each part’s folder in the zip, with the same placeholders'),
  email_column: column.optional().describe('Each part’s mail address: a column of `recipients`, or else of the table'),
  password_column: column.optional().describe('Each part’s password, likewise. No part gets this column'),
  name_column: column.optional().describe('Each recipient’s name, likewise'),
  group_column: column.optional().describe('The column of `recipients` that puts several keys in one part'),
  recipients_key: column.optional().describe('The column of `recipients` that holds the keys, if its title differs'),
  recipients_sheet: z.string().min(1).optional().describe('The sheet of `recipients`'),
  recipients_encoding: z.string().min(1).max(40).optional().describe('Overrides the detected encoding of `recipients`'),
  unclear_recipients: z
    .enum(['allow'])
    .optional()
    .describe('Make a part whose address or password is not clear: with no address, and with no unclear password'),
  recipe: recipeName.optional().describe('One of your recipes. Its options apply, except those that you give'),
  made_for: madeForSchema.optional().describe('Set by `recipe`: the header that the file must have'),
  new_columns: z
    .enum(['keep', 'drop'])
    .optional()
    .describe('Go on although the header is not the recipe’s, with or without the new columns'),
  preview_key: z
    .union([z.string(), z.array(z.string()).max(17)])
    .optional()
    .describe('The key of the part that `review` shows. Default: the first part'),
});
export type SplitOptions = z.infer<typeof splitOptions>;
