import type { Sql } from '#contract';
import type { Definition } from '../schema/definition.js';
import { keyOf, type Values } from './read-records.js';
import { tableOf, valueArraySql } from './table.js';
import { givenTuples, matching, tuplesAsParameters } from './write-records.js';

/** No value that is read from a file has a control code. */
const [BLANK, BETWEEN_VALUES, BETWEEN_RECORDS] = ['\x1d', '\x1f', '\x1e'];
const inSql = (code: string): string => `chr(${code.charCodeAt(0)})`;

/**
 * For each row whose record has just its values in the `compared` fields, the import or edit that last wrote it.
 * The records come as one text, which takes a fraction of the time that reading them value by value does.
 */
export async function writersOfAlike(
  sql: Sql,
  dataset: Definition,
  compared: boolean[],
  rows: Values[],
): Promise<(string | null | undefined)[]> {
  const { fields, key } = dataset;
  const spelled = valueArraySql(fields.filter((_, at) => compared[at]));
  const [{ records, count }] = await sql.query<{ records: string | null; count: number }>(
    `SELECT string_agg(concat(given.place, ' ', found.record), ${inSql(BETWEEN_RECORDS)}) AS records, count(*)::integer
     FROM ${givenTuples(key)}, LATERAL (
       SELECT concat(_updated_in, ' ', array_to_string(${spelled}, ${inSql(BETWEEN_VALUES)}, ${inSql(BLANK)})) AS record
       FROM ${tableOf(dataset)} record WHERE ${matching(key)} LIMIT 1
     ) found`,
    tuplesAsParameters(
      key,
      rows.map((values) => keyOf(dataset, values)),
    ),
  );
  const writers = new Array<string | null | undefined>(rows.length);
  const lines = records?.split(BETWEEN_RECORDS) ?? [];
  // A value that was written in SQL may hold the separator.
  if (lines.length !== count) return writers;

  for (const line of lines) {
    const afterPlace = line.indexOf(' ');
    const afterWriter = line.indexOf(' ', afterPlace + 1);
    const place = Number(line.slice(0, afterPlace)) - 1;
    const values = rows[place];
    const parts: string[] = [];
    // A fix may give a value to a field that has no column, which makes the texts differ.
    for (let at = 0; at < values.length; at++) if (compared[at] || values[at] !== null) parts.push(values[at] ?? BLANK);
    if (line.slice(afterWriter + 1) === parts.join(BETWEEN_VALUES))
      writers[place] = line.slice(afterPlace + 1, afterWriter) || null;
  }
  return writers;
}
