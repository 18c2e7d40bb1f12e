import { z } from 'zod';
import { Refusal, type Sql, text } from '#contract';
import type { Definition } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import { readLiteral } from '../values/value-reader.js';
import { findRecord, type OwnedRecord } from './read-records.js';

const keyParts = z.array(z.union([z.string(), z.number(), z.boolean()]));

/** A key of one field is its value. Any other, or one that a URL would swallow, is a JSON array. */
export const addressOf = (key: Value[]): string =>
  key.length === 1 && !/^(\[|\.\.?$)/.test(key[0]) ? key[0] : JSON.stringify(key);

function partsOf(address: string): z.infer<typeof keyParts> {
  try {
    return keyParts.parse(JSON.parse(address));
  } catch {
    return [address];
  }
}

/** The key that an address names, read as an import would read it. Undefined if no record can have it. */
function keyAt({ key }: Definition, address: string): Value[] | undefined {
  const parts = partsOf(address);
  if (parts.length !== key.length) return undefined;
  const values = key.map((field, index) => readLiteral(field, parts[index]));
  return values.every((value) => typeof value === 'string') ? values : undefined;
}

export async function requireRecord(sql: Sql, dataset: Definition, address: string): Promise<OwnedRecord> {
  const key = keyAt(dataset, address);
  const record = key && (await findRecord(sql, dataset, key));
  if (!record) throw new Refusal('not_found', text('record_not_found'));
  return record;
}
