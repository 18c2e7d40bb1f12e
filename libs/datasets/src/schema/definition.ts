import type {
  Dataset,
  DatasetField,
  FieldType,
  HeaderChoice,
  Language,
  SchemaField,
  StringFormat,
  TableSchema,
  Text,
} from '#contract';
import { text, textByLanguage } from '#contract';
import { fold } from '../values/text.js';

/** A schema's field with its defaults filled in. */
export interface Field extends SchemaField {
  title: string;
  type: FieldType;
  format?: StringFormat;
  /** A key's field is required, and a key of one field needs no constraint to be unique. */
  constraints: NonNullable<SchemaField['constraints']> & { required: boolean; unique: boolean };
  missingValues: string[];
}

/** Fields whose values must name a record. */
export interface FieldReference {
  fields: Field[];
  dataset: string;
  /** That dataset's fields, by name and type. */
  targets: Field[];
}

export interface Definition {
  name: string;
  schema: TableSchema;
  fields: Field[];
  key: Field[];
  references: FieldReference[];
}

export const AUDIT_COLUMNS = ['created_by', 'created_at', 'updated_by', 'updated_at'] as const;

export const keyNames = ({ primaryKey }: TableSchema): string[] => [primaryKey].flat();

export function define(name: string, schema: TableSchema): Definition {
  const key = keyNames(schema);
  const fields = schema.fields.map((field): Field => {
    const { required = false, unique = false, ...others } = field.constraints ?? {};
    const inKey = key.includes(field.name);
    return {
      ...field,
      title: field.title ?? field.name,
      type: field.type ?? 'string',
      format: field.format === 'default' ? undefined : field.format,
      constraints: { ...others, required: required || inKey, unique: unique && !(inKey && key.length === 1) },
      missingValues: schema.missingValues ?? [],
    };
  });
  const named = (names: string[]): Field[] => names.flatMap((part) => fields.filter((field) => field.name === part));
  const references = (schema.foreignKeys ?? []).map(({ fields: own, reference }): FieldReference => {
    const referring = named([own].flat());
    const targets = [reference.fields].flat().map((target, at) => ({ ...referring[at], name: target }));
    return { fields: referring, dataset: reference.resource || name, targets };
  });
  return { name, schema, fields, key: named(key), references };
}

export const selfReferences = ({ name, references }: Definition): FieldReference[] =>
  references.filter(({ dataset }) => dataset === name);

export const sameReference = (one: FieldReference, other: FieldReference): boolean => {
  const spelled = ({ fields, dataset, targets }: FieldReference): string =>
    JSON.stringify([dataset, ...[...fields, ...targets].map(({ name }) => name)]);
  return spelled(one) === spelled(other);
};

export const titleOf = ({ name, schema }: Definition, language: Language): string =>
  schema.translations?.[language]?.title ?? schema.title ?? name;

/** The complaint about the first of these names that is no field's. */
export function unknownField(dataset: Definition, names: string[]): Text | undefined {
  const fields = dataset.fields.map(({ name }) => name);
  const field = names.find((name) => !fields.includes(name));
  return field === undefined ? undefined : text('dataset_unknown_field', { field, fields });
}

/** Headers match whatever their letter case, width, spaces, `_`, `*` or a note that says "required". */
export const headerKey = (title: string): string =>
  fold(title).replace(/[\s*_]|\((?:必填项?|选填|required|optional)\)|:$/g, '');

/** Every header that means this field. */
export function headersOf({ name, title, aliases = [], translations = {} }: Field): string[] {
  return [title, name, ...aliases, ...Object.values(translations).flatMap((words) => words.title ?? [])];
}

export const labelOf = (field: Field, language: Language): string =>
  field.translations?.[language]?.title ?? field.title;

export const labelsOf = (fields: Field[], language: Language): string[] =>
  fields.map((field) => labelOf(field, language));

/** Words about fields, which name each as the page does, and as a script does where that differs. */
export const aboutFields = (fields: Field[], wordsOn: (named: { field: string }, language: Language) => Text): Text =>
  textByLanguage((language) => {
    const named = (field: Field, label = labelOf(field, language)): string =>
      label === field.name ? label : `${label} (${field.name})`;
    return wordsOn({ field: fields.map((field) => named(field)).join(' + ') }, language);
  });

/** The dataset as a workbook heads its columns. Whichever headers it has, it imports again. */
export function withHeaders(dataset: Definition, headers: HeaderChoice['headers'], language: Language): Definition {
  if (headers !== 'labels') return dataset;
  const fields = dataset.fields.map((field, at) => ({
    ...dataset.schema.fields[at],
    title: labelOf(field, language),
    aliases: headersOf(field),
  }));
  return define(dataset.name, { ...dataset.schema, fields });
}

export function describeField(field: Field, language: Language): DatasetField {
  return {
    name: field.name,
    title: field.title,
    label: labelOf(field, language),
    description: field.translations?.[language]?.description ?? field.description ?? '',
    type: field.type,
    format: field.format ?? null,
    required: field.constraints.required,
    choices: field.constraints.enum?.map(String) ?? null,
  };
}

export function describeDataset(
  { name, schema, fields }: Definition,
  language: Language,
): Omit<Dataset, 'can_import' | 'table'> {
  const { title = name, description = '' } = { ...schema, ...schema.translations?.[language] };
  const described = fields.map((field) => describeField(field, language));
  return { name, title, description, fields: described, key: keyNames(schema), schema };
}
