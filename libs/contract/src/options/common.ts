import { z } from 'zod';

const rowNumber = z.int().min(1);

export const prioritySchema = z
  .enum(['low', 'normal', 'high'])
  .describe('Its place among its owner’s waiting tasks. An admin’s `high` goes before everyone’s');
export type Priority = z.infer<typeof prioritySchema>;

/** What every kind of task takes. */
export const taskOptions = z.strictObject({
  queue: z.boolean().optional().describe('Line up behind an active task of the same kind instead of being refused'),
  priority: prioritySchema.optional(),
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
