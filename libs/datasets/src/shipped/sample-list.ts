import { isDeepStrictEqual } from 'node:util';
import type { Sql } from '#contract';
import { tableOf } from '../records/table.js';
import { createDataset, listReferring, lockDataset } from '../schema/catalog.js';
import { checkSchema } from '../schema/check-schema.js';
import type { Definition } from '../schema/definition.js';
import schema from './sheetmill-sample.json' with { type: 'json' };

export const SAMPLE_LIST = 'sheetmill-sample';

/**
 * Creates or empties the dataset that the page's sample goes into. Call it in a transaction.
 * Its key takes only a few made-up values, so that nobody's own file gets in by mistake.
 */
export async function resetSampleList(sql: Sql): Promise<Definition> {
  const shipped = checkSchema(SAMPLE_LIST, schema);
  await createDataset(sql, shipped, 'sheetmill');
  const stored = await lockDataset(sql, SAMPLE_LIST);
  // An admin who has changed it, or refers to it, may have put it to real use.
  const isOnlySample =
    isDeepStrictEqual(stored.schema, JSON.parse(JSON.stringify(shipped.schema))) &&
    (await listReferring(sql, SAMPLE_LIST)).length === 0;
  if (isOnlySample) await sql.query(`DELETE FROM ${tableOf(stored)}`);
  return stored;
}
