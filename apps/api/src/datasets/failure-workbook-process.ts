/** Writes one task's failure workbook to standard output. Arguments: the task's id, its dataset, the language. */
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Language } from '#contract';
import { requireDataset, writeFailureWorkbook } from '#datasets';
import { connectionConfig } from '#platform/database/connection';
import { SqlClient } from '#platform/database/sql-client';
import { readSettings } from '#platform/settings';

const [taskId, name, language] = process.argv.slice(2);
process.on('disconnect', () => process.exit(1));

const sql = await SqlClient.open(connectionConfig(readSettings()));

// exceljs cannot wait for a slow reader. This way what piles up is at least compressed.
const compressed = new PassThrough({ highWaterMark: 2 ** 30 });
await Promise.all([
  writeFailureWorkbook(sql, taskId, await requireDataset(sql, name), language as Language, compressed),
  pipeline(compressed, process.stdout),
]);
await sql.close();
process.channel?.unref();
