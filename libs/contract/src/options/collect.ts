import { z } from 'zod';
import { tableOptions, taskOptions } from './common.js';

/** What whoever hands a file in may say of it. */
export const handInOptions = z.strictObject({
  password: z.string().max(255).optional().describe('Only for a file that its part’s own password does not open'),
  encoding: tableOptions.shape.encoding,
});

export const returnOptions = handInOptions.extend({
  queue: taskOptions.shape.queue,
  part: z.int().min(1).optional().describe('The one part that the file may be. A link sets it'),
});
export type ReturnOptions = z.infer<typeof returnOptions>;

export const mergeOptions = taskOptions.extend({
  password: tableOptions.shape.password,
  confirm: z.boolean().optional().describe('Merge without stopping on the review'),
  added_rows: z.enum(['append', 'drop']).optional().describe('The rows that recipients added. Default `drop`'),
  append_rows: z
    .array(z.string().max(40))
    .max(10_000)
    .optional()
    .describe('Single added rows to append, by the `id` that the review shows'),
});
export type MergeOptions = z.infer<typeof mergeOptions>;

/** What one file of a combine may be told, beside what holds for all. */
export const fileOptions = tableOptions.pick({
  sheet: true,
  has_header: true,
  header_row: true,
  first_row: true,
  last_row: true,
  encoding: true,
  rows_in_cells: true,
});

export const combineOptions = tableOptions
  .omit({ review: true, confirm: true, first_row: true, last_row: true })
  .extend({
    similar_columns: z
      .enum(['merge', 'keep'])
      .optional()
      .describe('For columns that may be one, such as `Customer` and `Client`'),
    same_columns: z
      .record(z.string(), z.string().nullable())
      .optional()
      .describe('By a column’s title, the title of the column that it is. Null keeps it apart'),
    duplicates: z.enum(['skip', 'keep']).optional().describe('For a file that holds the same rows as an earlier one'),
    per_file: z
      .union([z.string().max(100_000), z.array(z.string().max(1000)).max(5000)])
      .optional()
      .describe('Options of single files, one to a line, such as `york.xlsx: sheet=March`'),
  });
export type CombineOptions = z.infer<typeof combineOptions>;
