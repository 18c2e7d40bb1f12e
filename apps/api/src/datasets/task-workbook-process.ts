/** Writes one of a task's workbooks to standard output. Its argument is the order, as JSON. */
import { pipeline } from 'node:stream/promises';
import { connectionConfig } from '#platform/database/connection';
import { SqlClient } from '#platform/database/sql-client';
import { readSettings } from '#platform/settings';
import { chunksFor, type WorkbookOrder } from './task-workbook.js';

process.on('disconnect', () => process.exit(1));

const sql = await SqlClient.open(connectionConfig(readSettings()));
await pipeline(chunksFor(sql, JSON.parse(process.argv[2]) as WorkbookOrder), process.stdout);
await sql.close();
process.channel?.unref();
