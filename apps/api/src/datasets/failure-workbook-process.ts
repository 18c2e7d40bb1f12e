/** Writes one task's failure workbook to standard output. Arguments: the task's id, its dataset, the language. */
import { pipeline } from 'node:stream/promises';
import type { Language } from '#contract';
import { failureWorkbookChunks, requireDataset } from '#datasets';
import { connectionConfig } from '#platform/database/connection';
import { SqlClient } from '#platform/database/sql-client';
import { readSettings } from '#platform/settings';

const [taskId, name, language] = process.argv.slice(2);
process.on('disconnect', () => process.exit(1));

const sql = await SqlClient.open(connectionConfig(readSettings()));
const dataset = await requireDataset(sql, name);
await pipeline(failureWorkbookChunks(sql, taskId, dataset, language as Language), process.stdout);
await sql.close();
process.channel?.unref();
