/** Writes one task's failure workbook to standard output. Arguments: the task's id, its dataset, the language. */
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import type { Language, Sql } from '#contract';
import { requireDataset, writeFailureWorkbook } from '#datasets';
import { connectionConfig } from '#platform/database/connection';
import { readSettings } from '#platform/settings';

const [taskId, name, language] = process.argv.slice(2);
process.on('disconnect', () => process.exit(1));

const client = new pg.Client(connectionConfig(readSettings()));
await client.connect();
const sql: Sql = {
  query: async <Row>(query: string, params?: unknown[]) => (await client.query(query, params)).rows as Row[],
};

// exceljs cannot wait for a slow reader. This way what piles up is at least compressed.
const compressed = new PassThrough({ highWaterMark: 2 ** 30 });
await Promise.all([
  writeFailureWorkbook(sql, taskId, await requireDataset(sql, name), language as Language, compressed),
  pipeline(compressed, process.stdout),
]);
await client.end();
process.channel?.unref();
