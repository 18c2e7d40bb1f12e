import { Refusal, type Sql, type Text, text, textByLanguage } from '#contract';
import type { Values } from '../records/read-records.js';
import { columnOf, columnsOf, tableOf, valuesSql } from '../records/table.js';
import { aboutFields, type Definition, type FieldReference, sameReference, titleOf } from './definition.js';

const VALUES_QUOTED = 3;

/** Why a reference cannot lead to this dataset: it could name several records, or compare unlike values. */
function misfitOf({ fields, targets }: FieldReference, target: Definition): Text | undefined {
  const found = targets.map(({ name }) => target.fields.find((field) => field.name === name));
  const isKey = found.length === target.key.length && target.key.every((field) => found.includes(field));
  const isUnique = found.length === 1 && found[0]?.constraints.unique;
  if (fields.length !== targets.length || !(isKey || isUnique))
    return aboutFields(fields, (named, language) =>
      text('schema_reference_not_key', { ...named, dataset: titleOf(target, language) }),
    );
  const unlike = found.findIndex((field, at) => field?.type !== fields[at].type);
  if (unlike < 0) return undefined;
  return aboutFields([fields[unlike]], (named, language) =>
    text('schema_reference_type', { ...named, dataset: titleOf(target, language), type: found[unlike]!.type }),
  );
}

/** Refuses a schema whose references lead nowhere, or which takes away what `others` refer to. */
export function checkReferences(dataset: Definition, others: Definition[]): void {
  for (const reference of dataset.references) {
    const target = [dataset, ...others].find(({ name }) => name === reference.dataset);
    const misfit = target ? misfitOf(reference, target) : text('dataset_unknown', { dataset: reference.dataset });
    if (misfit) throw new Refusal('invalid_request', misfit);
  }
  for (const other of others) {
    const broken = other.references.find(
      (reference) => reference.dataset === dataset.name && misfitOf(reference, dataset),
    );
    if (!broken) continue;
    const field = broken.targets.map((target) => target.name).join(' + ');
    throw new Refusal(
      'conflict',
      textByLanguage((language) => text('schema_is_referred_to', { field, dataset: titleOf(other, language) })),
    );
  }
}

/** Refuses a new reference that a stored value breaks. The table must have its new columns. */
export async function checkStoredReferences(sql: Sql, before: Definition, after: Definition): Promise<void> {
  for (const reference of after.references) {
    if (before.references.some((old) => sameReference(old, reference))) continue;
    const { fields, dataset, targets } = reference;
    const isNamed = fields.map((field, at) => `target.${columnOf(targets[at])} = record.${columnOf(field)}`);
    const unknown = await sql.query<{ parts: Values }>(
      `SELECT ${valuesSql(fields)} AS parts FROM (
         SELECT DISTINCT ${columnsOf(fields)} FROM ${tableOf(after)} record
         WHERE (${columnsOf(fields, 'record')}) IS NOT NULL
           AND NOT EXISTS (SELECT FROM ${tableOf({ name: dataset })} target WHERE ${isNamed.join(' AND ')})
         LIMIT ${VALUES_QUOTED}
       ) record`,
    );
    if (unknown.length === 0) continue;
    const values = unknown.map(({ parts }) => parts.join(' + '));
    throw new Refusal(
      'conflict',
      aboutFields(fields, (named) => text('schema_unknown_references', { ...named, dataset, values })),
    );
  }
}
