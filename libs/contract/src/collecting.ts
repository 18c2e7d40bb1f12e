import { z } from 'zod';

const moment = z.iso.datetime();

export const MOST_COMBINED_FILES = 1000;

/** What a link may hand in. A large part may come back several times its own size. */
export const LINK_RETURNS = { most: 20, bytes: 20 * 2 ** 20, timesItsPart: 5 };

export const RETURN_STATES = ['missing', 'late', 'problems', 'returned'] as const;
export type ReturnState = (typeof RETURN_STATES)[number];

export const roundSchema = z
  .object({
    due_date: z.iso.date().nullable(),
    closed: z.boolean().describe('It takes no more returns'),
    kept_until: moment.describe('When its upload, links and returns go'),
    parts: z.int(),
    returned: z.int().describe('Parts that have a return which counts'),
    problems: z.int().describe('Parts whose latest return has problems, or was refused'),
    missing: z.array(z.int()).describe('The numbers of the parts that have no return which counts'),
    remindable: z.array(z.int()).describe('Those of them that have an address'),
    late: z.boolean().describe('The due date has passed'),
    checking: z.int().describe('Returns that are still being checked'),
  })
  .meta({ id: 'Round' });
export type Round = z.infer<typeof roundSchema>;

export const roundChange = z.strictObject({
  due_date: z.iso.date().optional().describe('Extends the round, and opens it again if it was closed'),
  closed: z.boolean().optional(),
});
export type RoundChange = z.infer<typeof roundChange>;

export const findingSchema = z
  .object({
    sheet: z.string().nullable(),
    row: z.int().nullable().describe('In the returned file'),
    column: z.string().nullable().describe('Its letter in the returned file'),
    title: z.string().nullable().describe('The column’s title'),
    code: z.string(),
    message: z.string(),
    problem: z.boolean().describe('Something is missing or was not taken. Otherwise it is only a note'),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof findingSchema>;

export const changeSchema = z
  .object({
    who: z.string().describe('The recipient’s name, else their part’s key'),
    when: moment.describe('When they handed it in'),
    part: z.int(),
    sheet: z.string(),
    cell: z.string().describe('In the merged workbook'),
    old: z.string().describe('As the spreadsheet shows it'),
    new: z.string(),
  })
  .meta({ id: 'Change' });
export type Change = z.infer<typeof changeSchema>;

export const mergeReviewSchema = z.object({
  parts: z.int(),
  returned: z.int(),
  missing: z.array(z.string()).describe('Who has not returned. The first 500'),
  cells: z.int().describe('How many cells change'),
  changes: z.array(changeSchema).describe('The first 50'),
  problems: z
    .array(z.object({ who: z.string(), count: z.int(), task_id: z.uuid() }))
    .describe('The returns with problems, which `/tasks/:id/findings` lists. The first 500'),
  added: z
    .array(z.object({ id: z.string(), who: z.string(), cells: z.array(z.string()) }))
    .describe('The rows that recipients added. The first 500'),
  added_count: z.int(),
});
export type MergeReview = z.infer<typeof mergeReviewSchema>;

export const similarColumnSchema = z.object({
  title: z.string(),
  file: z.string().describe('The first file that has it'),
  sample: z.array(z.string()),
  candidates: z.array(z.string()).describe('Titles of earlier columns that it may be, the likeliest first'),
});
export type SimilarColumn = z.infer<typeof similarColumnSchema>;

export const combinedFileSchema = z
  .object({
    file: z.string(),
    sheet: z.string(),
    rows: z.int(),
    rows_left_out: z.int().describe('Totals, notes and the like below its header'),
    same_as: z.string().nullable().describe('It was skipped, as a copy of this file'),
  })
  .meta({ id: 'CombinedFile' });
export type CombinedFile = z.infer<typeof combinedFileSchema>;

export const linkReturnSchema = z
  .object({
    due_date: z.iso.date().nullable(),
    closed: z.boolean(),
    upload_bytes: z.int().describe('The largest file that this link takes'),
    uploads_left: z.int(),
    latest: z
      .object({
        status: z.enum(['checking', 'taken', 'problems', 'refused']),
        file_name: z.string(),
        at: moment,
        message: z.string(),
        needs_password: z.boolean(),
        findings: z.array(findingSchema).describe('The first 200'),
      })
      .nullable()
      .describe('The last file that was handed in for this part'),
  })
  .meta({ id: 'LinkReturn' });
export type LinkReturn = z.infer<typeof linkReturnSchema>;
