import { z } from 'zod';
import { datasetRulesSchema } from './accounts.js';
import { type Page, pageOf, pageQuery } from './page.js';
import { FIELD_TYPES, STRING_FORMATS, tableSchema } from './table-schema.js';
import { fieldErrorSchema } from './task.js';

export * from './table-schema.js';

export const DATASET_NAME = /^[a-z0-9][a-z0-9_-]{0,54}$/;

const moment = z.iso.datetime();
const value = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type RecordValue = z.infer<typeof value>;

const datasetField = z
  .object({
    name: z.string(),
    title: z.string().describe('Its header in the template'),
    label: z.string().describe('Its title in the reader’s language, where the schema has one'),
    description: z.string(),
    type: z.enum(FIELD_TYPES),
    format: z.enum(STRING_FORMATS).nullable(),
    required: z.boolean(),
    choices: z.array(z.string()).nullable().describe('The only values allowed'),
  })
  .meta({ id: 'DatasetField' });
export type DatasetField = z.infer<typeof datasetField>;

export const datasetSchema = z
  .object({
    name: z.string(),
    title: z.string().describe('In the reader’s language, where the schema has one'),
    description: z.string(),
    fields: z.array(datasetField),
    key: z.array(z.string()).describe('The fields that tell one record from another'),
    can_import: z.boolean().describe('Whether the caller may import into it'),
    table: z.string().describe('The Postgres table that holds its records'),
    schema: tableSchema,
  })
  .meta({ id: 'Dataset' });
export type Dataset = z.infer<typeof datasetSchema>;

export const newDataset = z.strictObject({
  name: z.string().max(1000),
  // Checked by `checkSchema`, whose refusals name what is not supported.
  schema: z.record(z.string(), z.unknown()).describe('A Frictionless Table Schema'),
  access: datasetRulesSchema.optional().describe('By default, only admins may read and import'),
});
export type NewDataset = z.infer<typeof newDataset>;

export const headerChoice = z.object({
  headers: z
    .enum(['titles', 'labels'])
    .optional()
    .describe('Head the columns with the fields’ `titles`, the default, or their `labels` in the reader’s language'),
});
export type HeaderChoice = z.infer<typeof headerChoice>;

export const recordQuery = pageQuery.extend({
  q: z
    .string()
    .max(200)
    .optional()
    .describe('A piece of any field’s value, in any letter case or width. Failing that, each of its words'),
});
export type RecordQuery = z.infer<typeof recordQuery>;

/** Flat: each field's value lies under its name, beside these. No field's name begins with `_`. */
export const recordSchema = z
  .object({
    _key: z.string().describe('Names the record in `…/records/:key`, once URL-encoded'),
    _can_delete: z.boolean(),
    created_by: z.string(),
    created_at: moment,
    updated_by: z.string(),
    updated_at: moment,
  })
  .catchall(value)
  .meta({ id: 'Record' });
export type DatasetRecord = z.infer<typeof recordSchema>;

export const recordValues = z.record(z.string(), value).describe('By field name. Null or empty erases a value');
export type RecordValues = z.infer<typeof recordValues>;

const changedValue = z.object({ name: z.string(), old: value, new: value });

export const recordEventSchema = z
  .object({
    at: moment,
    by: z.string(),
    change: z.enum(['insert', 'update', 'delete']),
    task_id: z.uuid().nullable().describe('The import, or null for a change by hand'),
    fields: z.array(changedValue),
  })
  .meta({ id: 'RecordEvent' });
export type RecordEvent = z.infer<typeof recordEventSchema>;

export const REVIEW_LISTS = ['added', 'changed', 'failing'] as const;
export const reviewChoice = z.object({ list: z.enum(REVIEW_LISTS).default('changed') });
export const reviewQuery = pageQuery.extend(reviewChoice.shape);
export type ReviewQuery = z.infer<typeof reviewQuery>;
/** What an import lists of its records. */
export type ListName = ReviewQuery['list'] | 'missing';

export const listedRecordSchema = z
  .object({
    row: z.int().nullable().describe('As the spreadsheet shows it. Null for a record that the file lacks'),
    key: z.array(z.string()),
    name: z.string().describe('What else tells the record to a person'),
    values: z
      .record(z.string(), value)
      .describe('By field name: as they would be stored, or as typed in a failing row'),
    old: z.record(z.string(), value).describe('The stored values of the fields that would change'),
    fate: z.enum(['kept', 'to_delete', 'deleted']).optional().describe('Of a record that the file lacks'),
    errors: z.array(fieldErrorSchema).describe('Why the row would fail, or the record is kept'),
  })
  .meta({ id: 'ListedRecord' });
export type ListedRecord = z.infer<typeof listedRecordSchema>;

/** In a filter, stands for the errors that belong to no field. */
export const WHOLE_ROW = '_';

export const failureFilter = z.object({
  field: z.string().max(100).optional().describe('Only rows with an error in this field, or with `_` in none'),
  code: z.string().max(100).optional().describe('Only rows in which that error has this code'),
  value: z.string().max(32_767).optional().describe('Only rows in which that error’s cell has this value'),
});
export type FailureFilter = z.infer<typeof failureFilter>;
export const failureQuery = pageQuery.extend(failureFilter.shape);
export type FailureQuery = z.infer<typeof failureQuery>;

export const failureReasonSchema = z
  .object({
    field: z.string().nullable().describe('Null where the whole row is at fault'),
    code: z.string(),
    message: z.string().describe('The reason in a few words'),
    rows: z.int(),
    values: z
      .array(z.object({ value: z.string().describe('As typed. Empty for a blank'), rows: z.int() }))
      .describe('The commonest wrong values'),
  })
  .meta({ id: 'FailureReason' });
export type FailureReason = z.infer<typeof failureReasonSchema>;

export const dismissal = z.strictObject({
  ...failureFilter.shape,
  rows: z.array(z.int().min(1).max(2e9)).max(10_000).optional().describe('Only these rows'),
});
export type Dismissal = z.infer<typeof dismissal>;

export const failureSchema = z
  .object({
    row: z.int().describe('As the spreadsheet shows it'),
    values: z.record(z.string(), z.string().nullable()).describe('As typed, by field name. A blank is null'),
    others: z.record(z.string(), z.string()).describe('The cells that belong to no field, by column letter'),
    errors: z.array(fieldErrorSchema),
  })
  .meta({ id: 'Failure' });
export type Failure = z.infer<typeof failureSchema>;

const failureColumn = z.object({
  title: z.string().describe('The header in the file'),
  letter: z.string().nullable().describe('Null for a field that the file has no column for'),
  field: datasetField.nullable().describe('Null for a column that was not imported: its cells are in `others`'),
});
export type FailureColumn = z.infer<typeof failureColumn>;

export interface FailurePage extends Page<Failure> {
  columns: FailureColumn[];
  dismissed: number;
  undone: boolean;
}
export const failurePageSchema: z.ZodType<FailurePage> = z.intersection(
  pageOf(failureSchema),
  z.object({
    columns: z.array(failureColumn).describe('In the file’s order'),
    dismissed: z.int().describe('The duplicates that are no longer listed'),
    undone: z.boolean().describe('Whether rows were undone, which a retry runs too'),
  }),
);

export const undoPlanSchema = z
  .object({
    remove: z.int().describe('Records that the import added, and that would be removed'),
    restore: z.int().describe('Records that it updated, and that would get their old values back'),
    reinstate: z.int().describe('Records that it deleted, and that would come back'),
    release: z
      .int()
      .describe('Records that it brought unchanged. They stay, and the import that wrote them can be undone again'),
    changed_since: z.int().describe('Records that would be left alone'),
    undone_by: z.uuid().nullable().describe('The task that has already undone this import'),
  })
  .meta({ id: 'UndoPlan' });
export type UndoPlan = z.infer<typeof undoPlanSchema>;

export const proposalSchema = z
  .object({
    schema: tableSchema.describe('Its `primaryKey` is the likeliest column: check it'),
    samples: z.record(z.string(), z.array(z.string())).describe('A few values, by field name'),
    distinct: z.array(z.string()).describe('The fields that are filled and different in every sampled row'),
  })
  .meta({ id: 'Proposal' });
export type Proposal = z.infer<typeof proposalSchema>;
