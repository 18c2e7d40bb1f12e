import type { Sql } from '#contract';
import { idOf, type Values } from '../records/read-records.js';
import { selectEach } from '../records/write-records.js';
import type { Definition, Field, FieldReference } from '../schema/definition.js';
import type { Value } from '../values/fault.js';

/** Gives what a record has in some fields. With a blank among them it has nothing, and so refers to nothing. */
export type TupleReader = (values: Values | undefined) => Value[] | undefined;

export function tupleReader({ fields }: Definition, some: Field[]): TupleReader {
  const positions = some.map(({ name }) => fields.findIndex((field) => field.name === name));
  return (values) => {
    const parts = values && positions.map((position) => values[position]);
    return parts?.every((part) => part !== null) ? parts : undefined;
  };
}

/** The ids of those of the tuples that name no stored record. Each is looked up once. */
export async function unknownAmong(sql: Sql, reference: FieldReference, tuples: Value[][]): Promise<Set<string>> {
  const distinct = new Map(tuples.map((tuple) => [idOf(tuple), tuple]));
  const found = await selectEach(sql, { name: reference.dataset }, reference.targets, [...distinct.values()], 'true');
  return new Set([...distinct.keys()].filter((_, at) => !found[at]));
}
