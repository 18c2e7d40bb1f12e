import { z } from 'zod';
import { mergeReviewSchema, similarColumnSchema } from './collecting.js';
import { hiddenColumnSchema, judgedItemSchema } from './common-content.js';
import { mailReviewSchema } from './mail.js';
import { render, type Text } from './messages/text.js';
import type { Language } from './messages/wording.js';
import { SHEET_ROLES } from './options/split.js';
import type { QuestionOption } from './question-options.js';
import { unclearPartSchema } from './recipients.js';

const colour = z.string().describe('#rrggbb');

const previewCell = z.object({
  text: z.string().describe('As the spreadsheet shows it'),
  bold: z.boolean().optional(),
  align: z.enum(['left', 'center', 'right']).optional(),
  color: colour.optional(),
  fill: colour.optional(),
});
export type PreviewCell = z.infer<typeof previewCell>;

/** The top of a sheet, and its last rows where they are known, from column A on. */
export const previewSchema = z
  .object({
    sheet: z.string(),
    sheets: z.array(z.string()).describe('Every visible sheet'),
    header_row: z.int().nullable(),
    columns: z.array(
      z.object({
        letter: z.string(),
        width: z.number().optional().describe('In characters'),
        hidden: z.boolean().optional(),
      }),
    ),
    rows: z.array(
      z.object({
        row: z.int(),
        role: z
          .enum(['title', 'header', 'data', 'footer', 'group', 'skipped', 'doubtful'])
          .describe(
            'A `title`, the `header` and a `footer` are for every part. A `group` row heads or totals some rows, and goes with them. A `skipped` row goes nowhere, and a `doubtful` one is asked about',
          ),
        cells: z.array(previewCell),
      }),
    ),
    merges: z
      .array(z.object({ top: z.int(), left: z.int(), bottom: z.int(), right: z.int() }))
      .describe('Rows and columns count from 1'),
  })
  .meta({ id: 'Preview' });
export type Preview = z.infer<typeof previewSchema>;

const keyCount = z.object({ key: z.string().describe('Empty for blank cells'), rows: z.int() });

const columnSummary = z.object({
  value: z.string().describe('Names this column in an answer'),
  letter: z.string(),
  title: z.string(),
  hidden: z.boolean().optional(),
  distinct: z.int(),
  keys: z.array(keyCount).describe('The commonest values'),
  sampled: z.boolean().describe('The counts cover only the first rows'),
});
export type ColumnSummary = z.infer<typeof columnSummary>;

const mappedField = z.object({
  name: z.string(),
  title: z.string(),
  required: z.boolean(),
  column: z.string().nullable().describe('The `value` of the column that it matches, if exactly one does'),
});

const cellValue = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const importReview = z.object({
  inserted: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  failure_count: z.int(),
  missing: z.int().optional().describe('In an update: the stored records that the file lacks'),
  deleted: z.int().optional().describe('Those of them that would be deleted'),
  unshown: z.int().optional().describe('How many of the first `changes` were not in the review before'),
  changes: z
    .array(
      z.object({
        row: z.int(),
        key: z.array(z.string()),
        name: z.string().optional().describe('What else tells the record to a person'),
        change: z.enum(['insert', 'update']),
        fields: z.array(z.object({ name: z.string(), title: z.string(), old: cellValue, new: cellValue })),
      }),
    )
    .describe('A few. `/tasks/:id/review` lists them all'),
});
export type ImportReview = z.infer<typeof importReview>;

const proposal = { role: z.enum(SHEET_ROLES).describe('The one that is proposed'), reason: z.string() };

const roleOffer = z.object({
  sheet: z.string(),
  hidden: z.boolean(),
  ...proposal,
  if_split_by: z
    .object({ columns: z.array(z.string()).describe('Their `value`s'), ...proposal })
    .optional()
    .describe('With `column`: the proposal for a split by a column whose values the sheet lists'),
  rows: z.array(z.array(z.string())).describe('Its first rows, as they are shown'),
});
type Unrendered<Proposal> = Omit<Proposal, 'reason' | 'if_split_by'> & { reason: Text };
export type RoleOffer = Unrendered<z.infer<typeof roleOffer>> & {
  if_split_by?: Unrendered<NonNullable<z.infer<typeof roleOffer>['if_split_by']>>;
};

const renderedOffer = ({ if_split_by: other, ...offer }: RoleOffer, language: Language): z.infer<typeof roleOffer> => ({
  ...offer,
  reason: render(offer.reason, language),
  ...(other && { if_split_by: { ...other, reason: render(other.reason, language) } }),
});

const choiceValue = z.union([z.string(), z.number(), z.boolean()]);

export const actionSchema = z
  .object({
    option: z.string().describe('The option to send to `/answer`'),
    prompt: z.string(),
    choices: z
      .array(z.object({ value: choiceValue, label: z.string() }))
      .describe('Empty where the answer is free text or an object'),
    preview: previewSchema.optional(),
    columns: z.array(columnSummary).optional().describe('With `column` and `mapping`'),
    naming: z
      .object({ date: z.iso.date(), format: z.string() })
      .optional()
      .describe('With `column`: what `{date}` stands for, and the format that the file is read as'),
    similar: z
      .array(z.array(keyCount))
      .optional()
      .describe('With `similar_keys`: the spellings of each key. With `namesakes`: the people of each name'),
    areas: z
      .array(z.object({ sheet: z.string(), range: z.string(), sample: z.array(z.string()) }))
      .optional()
      .describe('With `surroundings`: what was found around the table'),
    plan: z
      .object({
        rows: z.int(),
        files: z.int(),
        parts: z
          .array(z.object({ key: z.array(z.string()), file: z.string(), rows: z.int(), email: z.string().optional() }))
          .describe('The first ones'),
      })
      .optional()
      .describe('With a split’s `confirm` and `max_files`'),
    part: z
      .object({ key: z.array(z.string()), file: z.string(), sheets: z.array(previewSchema) })
      .optional()
      .describe('With a split’s `confirm`: the part of `preview_key`, as its recipient will get it'),
    items: z
      .array(judgedItemSchema)
      .optional()
      .describe('With a split’s `confirm`: what stands around the data, the doubtful first. At most 500'),
    hidden_columns: z.array(hiddenColumnSchema).optional().describe('With a split’s `confirm`: those that hold values'),
    unclear: z.array(unclearPartSchema).optional().describe('With `unclear_recipients`: the first 500'),
    mail: mailReviewSchema.optional().describe('With a send’s `confirm`'),
    roles: z
      .array(roleOffer)
      .optional()
      .describe('With `column` and `sheet_roles`: the sheets that formulas, charts or pivot tables tie to the table'),
    merge: mergeReviewSchema.optional().describe('With a merge’s `confirm`'),
    similar_columns: z.array(similarColumnSchema).optional().describe('With `similar_columns`'),
    fields: z.array(mappedField).optional().describe('With `mapping`'),
    review: importReview.optional().describe('With an import’s `confirm`'),
    last_answer: z.record(z.string(), z.unknown()).optional().describe('If it was asked before: what was sent then'),
    slip: z
      .object({ message: z.string(), options: z.array(z.string()).describe('Those to which it gave a new value') })
      .optional()
      .describe('With `on_error=ask`: why the last answer did not work, and was taken back'),
  })
  .meta({ id: 'Action' });
/** A question as a client reads it. */
export type Action = z.infer<typeof actionSchema>;

/** A question as a job asks it and the database keeps it: not yet in any one language. */
export interface Question extends Omit<Action, 'option' | 'prompt' | 'choices' | 'roles' | 'slip'> {
  option: QuestionOption;
  roles?: RoleOffer[];
  slip?: { message: Text; options: string[] };
  prompt: Text;
  choices: { value: z.infer<typeof choiceValue>; label: Text | string }[];
}

export const actionOf = ({ prompt, choices, roles, slip, ...aids }: Question, language: Language): Action => ({
  ...aids,
  ...(roles && { roles: roles.map((offer) => renderedOffer(offer, language)) }),
  ...(slip && { slip: { ...slip, message: render(slip.message, language) } }),
  prompt: render(prompt, language),
  choices: choices.map(({ value, label }) => ({ value, label: render(label, language) })),
});

/** Thrown inside a job to end the run and wait for a person. The answer starts a fresh run. */
export class QuestionRaised extends Error {
  constructor(readonly question: Question) {
    super(`The job needs the option ${question.option}`);
  }
}

export function ask(question: Question): never {
  throw new QuestionRaised(question);
}
