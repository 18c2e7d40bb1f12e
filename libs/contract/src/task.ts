import { z } from 'zod';
import { actionSchema } from './question.js';
import { STATUSES } from './status.js';

const moment = z.iso.datetime();

export const UNITS = ['bytes', 'rows', 'files'] as const;
export type Unit = (typeof UNITS)[number];

/** A task's counts by name, such as `rows` and `files`. */
export type Counts = Record<string, number>;

export const taskSchema = z
  .object({
    task_id: z.uuid(),
    kind: z.string().describe('`split`, `send`, `return`, `merge`, `combine`, `import`, `undo`, `export` or `sample`'),
    parent_id: z.uuid().nullable().describe('The task that this one retries or undoes'),
    status: z.enum(STATUSES).describe('The only thing that says whether the task has ended'),
    phase: z.string().describe('One sentence for a person, never empty'),
    step: z.string().nullable(),
    total: z.int().describe('The work in this step, or 0 while unknown'),
    done: z.int(),
    unit: z.enum(UNITS).nullable(),
    attempt: z.int().describe('The number of runs begun'),
    queue_position: z
      .int()
      .nullable()
      .describe('From 1, once it has waited a few seconds: its likely turn among all waiting tasks'),
    eta_seconds: z.int().nullable().describe('For this step, from its measured pace'),
    download_url: z.string().nullable(),
    message: z.string().describe('The outcome in a sentence'),
    details: z.array(z.object({ code: z.string(), message: z.string() })).describe('Warnings'),
    error_code: z.string().nullable(),
    action: actionSchema.nullable().describe('The open question'),
    answers: z
      .array(
        z.object({
          option: z.string(),
          prompt: z.string(),
          choice: z.string().nullable().describe('The label of the choice that was taken, if one was'),
        }),
      )
      .describe('The earlier questions that `/back` or a retry’s `back_to` can ask again, oldest first'),
    result: z.record(z.string(), z.number()).nullable(),
    poll_after_ms: z.int().nullable().describe('For a client without a stream; null once the task has ended'),
    version: z.int().describe('Rises with every change'),
    file_name: z.string().nullable(),
    options: z.record(z.string(), z.unknown()),
    created_by: z.string(),
    created_at: moment,
    started_at: moment.nullable(),
    updated_at: moment,
    finished_at: moment.nullable(),
    expires_at: moment.nullable(),
    expired: z.boolean().describe('Its files, parts and failures are gone'),
    withheld: z.boolean().describe('The caller has lost the access that it needs, and sees only that it exists'),
  })
  .meta({ id: 'Task' });
export type Task = z.infer<typeof taskSchema>;

export const TIMELINE_EVENTS = [
  'created',
  'started',
  'asked',
  'answered',
  'lost',
  'released',
  'ended',
  'expired',
] as const;

export const timelineEntrySchema = z
  .object({
    at: moment,
    event: z.enum(TIMELINE_EVENTS).describe('`lost`: its worker died. `released`: its worker was stopped gracefully'),
    status: z.enum(STATUSES).describe('The status that it led to'),
    attempt: z.int(),
    actor: z.string().nullable().describe('The person or worker that caused it'),
    question: z.string().nullable().describe('With `asked`: the option'),
    answer: z.record(z.string(), z.unknown()).nullable().describe('With `answered`: the options given'),
  })
  .meta({ id: 'TimelineEntry' });
export type TimelineEntry = z.infer<typeof timelineEntrySchema>;

export const partSchema = z
  .object({
    key: z.array(z.string()),
    file: z.string(),
    rows: z.int(),
    bytes: z.int(),
    sha256: z.string(),
    download_url: z.string(),
  })
  .meta({ id: 'Part' });
export type Part = z.infer<typeof partSchema>;

export const fixSchema = z.strictObject({
  row: z.int().min(1),
  values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])).describe('By field name'),
  extra_cells: z
    .enum(['drop'])
    .optional()
    .describe('For a row with more cells than the header: its values are now in the right fields, so `drop` the rest'),
});
export type Fix = z.infer<typeof fixSchema>;

const replacementSchema = z.strictObject({
  field: z.string(),
  from: z.string().describe('As the tally of failures gives it. Empty for a blank'),
  to: z.string().max(32_767),
});
export type Replacement = z.infer<typeof replacementSchema>;

const answerIndex = z.int().min(0).describe('An index into `answers`. That answer and all later ones are taken back');

export const backRequest = z.strictObject({ to: answerIndex.optional() });
export type BackRequest = z.infer<typeof backRequest>;

export const retryRequest = z.strictObject({
  back_to: answerIndex.optional(),
  options: z.record(z.string(), z.unknown()).optional().describe('Merged into the task’s options; null removes one'),
  fixes: z.array(fixSchema).max(10_000).optional().describe('For an import: new values for failed rows'),
  replacements: z
    .array(replacementSchema)
    .max(200)
    .optional()
    .describe('For an import: a new value for every failed cell that has an old one. `fixes` count before them'),
});
export type RetryRequest = z.infer<typeof retryRequest>;

export const fieldErrorSchema = z.object({
  field: z.string().nullable().describe('Null where the whole row is at fault'),
  code: z.string(),
  message: z.string(),
});
export type FieldError = z.infer<typeof fieldErrorSchema>;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs'),
    detail: z.string().describe('For a person'),
    task: taskSchema.optional().describe('With `task_active`: the task in the way'),
    current: z.record(z.string(), z.unknown()).optional().describe('With `precondition_failed`: what is stored now'),
    errors: z.array(fieldErrorSchema).optional().describe('Where a record is refused: what is wrong with each value'),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof problemSchema>;

export const limitsSchema = z.object({ upload_bytes: z.int() }).meta({ id: 'Limits' });
export type Limits = z.infer<typeof limitsSchema>;
