import { z } from 'zod';

export const FIELD_TYPES = ['string', 'integer', 'number', 'boolean', 'date', 'datetime'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** Named formats of a string: e-mail, a mainland mobile number, a resident id and a unified social credit code. */
export const STRING_FORMATS = ['email', 'cn-mobile', 'gb11643', 'gb32100'] as const;
export type StringFormat = (typeof STRING_FORMATS)[number];

const label = z.string().min(1).max(200);
const prose = z.string().max(2000);
const bound = z.union([z.number(), z.string()]);
const spellings = z.array(z.string().max(200)).max(50);

const words = z.strictObject({ title: label.optional(), description: prose.optional() });
const described = words.extend({
  translations: z.strictObject({ en: words.optional(), zh: words.optional() }).optional(),
});

const constraints = z.strictObject({
  required: z.boolean().optional(),
  unique: z.boolean().optional(),
  enum: z
    .array(z.union([z.string(), z.number(), z.boolean()]))
    .min(1)
    .max(5000)
    .optional(),
  pattern: z.string().max(1000).optional().describe('Must match the whole value. No look-around or back-references'),
  minLength: z.int().min(0).optional(),
  maxLength: z.int().min(1).optional(),
  minimum: bound.optional(),
  maximum: bound.optional(),
});

const field = described.extend({
  name: z.string(),
  type: z.enum(FIELD_TYPES).optional().describe('Default `string`'),
  format: z.enum(['default', ...STRING_FORMATS]).optional(),
  aliases: z.array(label).max(50).optional().describe('Other headers that mean this field'),
  example: z.union([prose, z.number(), z.boolean()]).optional(),
  trueValues: spellings.optional(),
  falseValues: spellings.optional(),
  constraints: constraints.optional(),
});
export type SchemaField = z.infer<typeof field>;

const fieldNames = z.union([z.string(), z.array(z.string()).min(1).max(8)]);

const foreignKey = z.strictObject({
  fields: fieldNames,
  reference: z.strictObject({
    resource: z.string().optional().describe('A dataset’s name. Empty or absent for this one'),
    fields: fieldNames.describe('Its key, or one of its unique fields'),
  }),
});
export type ForeignKey = z.infer<typeof foreignKey>;

/** The part of Frictionless Table Schema that Sheetmill supports. Any other property is refused by name. */
export const tableSchema = described
  .extend({
    $schema: z.string().optional(),
    name: z.string().optional(),
    fields: z.array(field).min(1).max(200),
    primaryKey: fieldNames,
    foreignKeys: z.array(foreignKey).max(20).optional().describe('Fields whose values must name a record'),
    missingValues: spellings.optional().describe('Cell texts that count as blank'),
  })
  .meta({ id: 'TableSchema' });
export type TableSchema = z.infer<typeof tableSchema>;
