import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import type pg from 'pg';
import { counted } from '#contract';
import { readSettings } from '#platform/settings';
import { withDatabase } from '../database/reach.js';
import { CommandError, EXIT } from '../exit.js';
import { print, remark, tableLines } from '../terminal/output.js';

export interface SqlFlags {
  json?: boolean;
  csv?: boolean;
  write?: boolean;
}

type Result = pg.QueryArrayResult<(string | null)[]>;

const AS_POSTGRES_PRINTS = { getTypeParser: () => String };
/** What a spreadsheet would run. A negative number is harmless. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;
const READ_ONLY_VIOLATION = '25006';

/** Runs SQL in one transaction. */
export async function sql(given: string | undefined, flags: SqlFlags): Promise<void> {
  const statement = given ?? (process.stdin.isTTY ? '' : await text(process.stdin));
  if (!statement.trim()) throw new CommandError('Give the SQL as an argument, or on standard input.', EXIT.usage);

  const results = await withDatabase(readSettings(), { mayCreate: false }, async ({ driver }) => {
    await driver.query(flags.write ? 'BEGIN' : 'BEGIN READ ONLY');
    // An administrator's “today” is the server's, as in psql.
    await driver.query('SET LOCAL timezone TO DEFAULT');
    const query = {
      text: statement,
      rowMode: 'array' as const,
      types: flags.json ? undefined : AS_POSTGRES_PRINTS,
      // This protocol takes one statement, so none can end the read-only transaction and go on.
      queryMode: flags.write ? undefined : 'extended',
    };
    const answered = await driver.query(query).catch(suggestWrite);
    // On the embedded database a SET would otherwise stay, for everyone.
    await driver.query(flags.write ? 'RESET ALL; COMMIT' : 'ROLLBACK');
    return [answered as Result | Result[]].flat();
  });
  for (const result of results) show(result, flags);
}

function suggestWrite(error: pg.DatabaseError): never {
  const needsFlag = error.code === READ_ONLY_VIOLATION || error.message.includes('multiple commands');
  throw needsFlag ? new CommandError('Add --write to change data, or to run several statements.') : error;
}

function show({ fields, rows, command, rowCount }: Result, { json, csv }: SqlFlags): void {
  const names = fields.map(({ name }) => name);
  if (names.length === 0) return remark([command, rowCount].join(' ').trim());
  if (json) {
    console.log(JSON.stringify(rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])))));
  } else if (csv) {
    console.log(Papa.unparse([names, ...rows], { escapeFormulae: FORMULA, newline: '\n' }));
  } else {
    const cells = rows.map((row) => row.map((cell) => cell ?? ''));
    for (const line of tableLines(names, cells)) print(line);
    remark(`(${counted(rows.length, 'row')})`);
  }
}
