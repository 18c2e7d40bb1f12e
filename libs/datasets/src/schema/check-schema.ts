import type { z } from 'zod';
import {
  DATASET_NAME,
  type FieldType,
  type Language,
  Refusal,
  type SchemaField,
  type TableSchema,
  tableSchema,
  type Text,
  text,
  textByLanguage,
} from '#contract';
import { storable } from '#platform/database/jsonb';
import { checkOf, compilePattern } from '../values/constraints.js';
import { Fault, type Value } from '../values/fault.js';
import { clean, fold } from '../values/text.js';
import { readLiteral } from '../values/value-reader.js';
import {
  aboutFields,
  AUDIT_COLUMNS,
  define,
  type Definition,
  type Field,
  headerKey,
  headersOf,
  keyNames,
} from './definition.js';

const LONGEST_IDENTIFIER_BYTES = 63;
const LONGEST_QUOTED = 60;
const RESERVED_NAMES: readonly string[] = [...AUDIT_COLUMNS, 'tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'];
const ORDERED: FieldType[] = ['integer', 'number', 'date', 'datetime'];
const APPLIES_TO: Record<string, FieldType[]> = {
  format: ['string'],
  pattern: ['string'],
  minLength: ['string'],
  maxLength: ['string'],
  minimum: ORDERED,
  maximum: ORDERED,
  trueValues: ['boolean'],
  falseValues: ['boolean'],
};

function refuse(reason: Text): never {
  throw new Refusal('invalid_request', reason);
}

/** Whether a column can bear this name beside Postgres's own and ours, which begin with `_`. */
export const isFieldName = (name: string): boolean =>
  /^[^_\s\p{C}](?:\P{C}*[^\s\p{C}])?$/u.test(name) &&
  Buffer.byteLength(name) <= LONGEST_IDENTIFIER_BYTES &&
  !RESERVED_NAMES.includes(name);

/** The field that a fault lies in, by whatever it has for a name, and else by its number. */
function blamedFor(schema: unknown, [list, index]: PropertyKey[], language: Language): { field: string } | undefined {
  if (list !== 'fields' || typeof index !== 'number') return undefined;
  const given = (schema as { fields: (Partial<SchemaField> | null)[] }).fields[index];
  const name = [given?.translations?.[language]?.title, given?.title, given?.name].find(
    (one) => typeof one === 'string' && clean(one) !== '',
  );
  return { field: name?.slice(0, LONGEST_QUOTED) ?? `#${index + 1}` };
}

function describeIssue(issue: z.core.$ZodIssue, schema: unknown, language: Language): Text {
  const at = (...keys: PropertyKey[]): string => [...issue.path, ...keys].join('.');
  if (issue.code === 'unrecognized_keys') return text('schema_unsupported', { what: issue.keys.map((key) => at(key)) });
  if (issue.code === 'invalid_value') {
    const allowed = issue.values.map(String);
    return text('schema_unsupported_value', { what: at(), value: JSON.stringify(issue.input) ?? '', allowed });
  }
  if (at() === 'primaryKey') return text('schema_needs_key');
  const property = issue.path.findLast((key) => typeof key === 'string');
  if (property === undefined) return text('invalid_request', { faults: `schema: ${issue.message}` });
  const place = { ...blamedFor(schema, issue.path, language), property };
  if (issue.code === 'too_big' && issue.origin !== 'number')
    return text(issue.origin === 'array' ? 'schema_too_many' : 'schema_too_long', {
      ...place,
      most: Number(issue.maximum),
    });
  if (issue.code !== 'too_small' || issue.origin === 'number') return text('schema_wrong_kind', place);
  return property === 'enum' ? text('schema_no_choices', { field: place.field! }) : text('schema_blank', place);
}

function checkConstraints(field: Field): void {
  const { enum: choices = [], pattern, minimum, maximum, minLength = 0, maxLength = Infinity } = field.constraints;
  const { type, trueValues = [], falseValues = [] } = field;
  for (const [property, value] of Object.entries({ ...field, ...field.constraints })) {
    if (value === undefined || (APPLIES_TO[property]?.includes(type) ?? true)) continue;
    refuse(aboutFields([field], (named) => text('schema_misplaced', { ...named, property, type })));
  }
  for (const literal of [...choices, minimum, maximum]) {
    if (literal === undefined || typeof readLiteral(field, literal) === 'string') continue;
    refuse(aboutFields([field], (named) => text('schema_bad_literal', { ...named, value: String(literal) })));
  }
  try {
    if (pattern !== undefined) compilePattern(pattern);
  } catch (error) {
    refuse(aboutFields([field], (named) => text('schema_bad_pattern', { ...named, reason: (error as Error).message })));
  }
  const valueOf = (literal: string | number | boolean): Value => readLiteral(field, literal) as Value;
  const bounds = checkOf({ ...field, constraints: { required: false, unique: false, maximum } }, valueOf);
  const contradictory =
    minLength > maxLength ||
    (minimum !== undefined && bounds(valueOf(minimum)) instanceof Fault) ||
    trueValues.some((word) => falseValues.map(fold).includes(fold(word)));
  if (contradictory) refuse(aboutFields([field], (named) => text('schema_contradiction', named)));
}

/** A title of spaces would show as none. */
function checkTitles(schema: TableSchema): void {
  const isBlank = ({ title, translations = {} }: Pick<TableSchema, 'title' | 'translations'>): boolean =>
    [title, ...Object.values(translations).map((words) => words.title)].some(
      (one) => one !== undefined && clean(one) === '',
    );
  if (isBlank(schema)) refuse(text('schema_blank', { property: 'title' }));
  const index = schema.fields.findIndex(isBlank);
  if (index >= 0)
    refuse(
      textByLanguage((language) =>
        text('schema_blank', { ...blamedFor(schema, ['fields', index], language), property: 'title' }),
      ),
    );
}

function checkNames({ schema, fields }: Definition): void {
  const meanings = new Map<string, Field>();
  for (const field of fields) {
    if (!isFieldName(field.name)) refuse(text('schema_bad_field_name', { field: field.name }));
    for (const header of headersOf(field)) {
      const key = headerKey(header);
      if ((meanings.get(key) ?? field) !== field) refuse(text('schema_shared_header', { header }));
      meanings.set(key, field);
    }
  }
  for (const [index, part] of keyNames(schema).entries()) {
    const known = fields.some(({ name }) => name === part) && keyNames(schema).indexOf(part) === index;
    if (!known) refuse(text('schema_bad_key', { field: part }));
  }
}

function checkReferringFields({ schema, fields }: Definition): void {
  for (const foreignKey of schema.foreignKeys ?? []) {
    const parts = [foreignKey.fields].flat();
    const bad = parts.find((part, at) => !fields.some(({ name }) => name === part) || parts.indexOf(part) !== at);
    if (bad !== undefined) refuse(text('schema_bad_reference', { field: bad }));
  }
}

/** The dataset that a Table Schema defines. Whatever Sheetmill could not honour is refused by name. */
export function checkSchema(name: string, given: unknown): Definition {
  if (!DATASET_NAME.test(name)) refuse(text('schema_bad_name'));
  const wellFormed: unknown = JSON.parse(JSON.stringify(given ?? null), (_, value: unknown) =>
    typeof value === 'string' ? storable(value) : value,
  );
  const parsed = tableSchema.safeParse(wellFormed, { reportInput: true });
  if (!parsed.success)
    refuse(textByLanguage((language) => describeIssue(parsed.error.issues[0], wellFormed, language)));
  checkTitles(parsed.data);
  const definition = define(name, parsed.data);
  checkNames(definition);
  checkReferringFields(definition);
  definition.fields.forEach(checkConstraints);
  return definition;
}
