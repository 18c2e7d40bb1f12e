/**
 * Fills a table from a backup. Administrators change tables in SQL, so the rows need not fit the table that Sheetmill
 * builds. Then the table gives way, and no value does.
 */
import type { Readable } from 'node:stream';
import { type DatabaseError, escapeIdentifier } from 'pg';
import type { Sql } from '#contract';
import type { Archive } from './archive.js';
import { type Manifest, tableEntry } from './format.js';
import { columnsOf } from './tables.js';

const BATCH_CHARACTERS = 2_000_000;

/** What a column that was widened by hand has most likely become. The last takes anything. */
const WIDER_TYPES = ['numeric', 'timestamp without time zone', 'timestamp with time zone', 'text'];
/** A backup's word for a type goes into SQL. */
const TYPE_NAME = /^[a-z][\w ]*(\(\d+(,-?\d+)?\)[a-z ]*)?(\[\])?$/;

const NOT_NULL_VIOLATION = '23502';
/** Integrity constraints. */
const BROKEN_RULE = /^23/;
/** A value that a type does not take, or a type that does not exist. */
const MISFIT = /^(22|23|42|0A)/;

interface Column {
  name: string;
  /** In the backed-up database. The first backups do not say. */
  formerType?: string;
  type: string;
}

/** Gives a sentence for each way in which the table had to change. */
export async function loadTable(sql: Sql, archive: Archive, saved: Manifest['tables'][0]): Promise<string[]> {
  const table = new LoadingTable(sql, saved.name);
  await table.prepare(saved);
  for await (const lines of wholeLines(await archive.read(tableEntry(saved.name)))) {
    await table.insert(`[${lines.replaceAll('\n', ',')}]`);
  }
  await sql.query(`ANALYZE ${escapeIdentifier(saved.name)}`);
  return table.changes();
}

class LoadingTable {
  private readonly columns: Column[] = [];
  private ownTypes = new Map<string, string>();
  private readonly droppedRules: string[] = [];

  constructor(
    private readonly sql: Sql,
    private readonly name: string,
  ) {}

  async prepare({ columns, types }: Manifest['tables'][0]): Promise<void> {
    // A migration may have given it a first row.
    await this.sql.query(`DELETE FROM ${escapeIdentifier(this.name)}`);
    this.ownTypes = new Map((await columnsOf(this.sql, this.name)).map(({ name, type }) => [name, type]));
    for (const [at, name] of columns.entries()) {
      const formerType = await this.usable(types?.[at]);
      const type = this.ownTypes.get(name) ?? formerType ?? 'text';
      if (!this.ownTypes.has(name)) await this.alter(`ADD ${escapeIdentifier(name)} ${type}`);
      this.columns.push({ name, formerType, type });
    }
  }

  async insert(batch: string): Promise<void> {
    await this.widenFor(batch);
    const insert = `INSERT INTO ${escapeIdentifier(this.name)} (${this.columns.map(({ name }) => escapeIdentifier(name)).join(', ')})
                    SELECT ${this.columns.map(({ type }, at) => `(line->>${at})::${type}`).join(', ')}
                    FROM jsonb_array_elements($1::jsonb) AS line`;
    for (;;) {
      const { refusal } = await this.attempt(insert, [batch], BROKEN_RULE);
      if (!refusal) return;
      await this.dropRule(refusal);
    }
  }

  changes(): string[] {
    const columns = this.columns.flatMap(({ name, type }) => {
      const own = this.ownTypes.get(name);
      if (!own) return [`the column ${name} was added in SQL, and is restored as ${type}`];
      return own === type ? [] : [`the column ${name} has values that ${own} cannot hold, and is restored as ${type}`];
    });
    return [...columns, ...this.droppedRules].map((change) => `In ${this.name}, ${change}.`);
  }

  /** A type of the administrator's own, such as an enum, is not in the new database. */
  private async usable(type: string | undefined): Promise<string | undefined> {
    if (!type || !TYPE_NAME.test(type)) return undefined;
    const { rows = [] } = await this.attempt('SELECT WHERE to_regtype($1) IS NOT NULL', [type], MISFIT);
    return rows.length > 0 ? type : undefined;
  }

  /** A cast may round or cut without an error, so a value fits only if it reads back the same. */
  private async widenFor(batch: string): Promise<void> {
    const doubted = this.columns.filter(
      ({ name, type, formerType }) => type !== 'text' && (type !== formerType || !this.ownTypes.has(name)),
    );
    if (doubted.length === 0 || (await this.fits(batch, doubted))) return;
    for (const column of doubted) {
      const before = column.type;
      for (const type of [column.formerType ?? [], WIDER_TYPES].flat()) {
        if (await this.fits(batch, [column])) break;
        if (await this.holdsEarlierRows(column, type)) column.type = type;
      }
      const name = escapeIdentifier(column.name);
      if (column.type === before) continue;
      await this.alter(`ALTER ${name} TYPE ${column.type} USING ${name}::text::${column.type}`);
    }
  }

  private fits(batch: string, columns: Column[]): Promise<boolean> {
    const checks = columns.map((column) => {
      const value = `(line->>${this.columns.findIndex(({ name }) => name === column.name)})`;
      return `${value}::${column.type}::text <> ${value}`;
    });
    return this.findsNone(`jsonb_array_elements($1::jsonb) AS line WHERE ${checks.join(' OR ')}`, [batch]);
  }

  private holdsEarlierRows({ name }: Column, type: string): Promise<boolean> {
    const value = `${escapeIdentifier(name)}::text`;
    return this.findsNone(`${escapeIdentifier(this.name)} WHERE ${value}::${type}::text <> ${value}`, []);
  }

  private async findsNone(selection: string, params: unknown[]): Promise<boolean> {
    return (await this.attempt(`SELECT FROM ${selection} LIMIT 1`, params, MISFIT)).rows?.length === 0;
  }

  private async dropRule({ code, column = '', constraint = '' }: DatabaseError): Promise<void> {
    const [named] = await this.sql.query<{ name: string; rule: string }>(
      `SELECT conname AS name, pg_get_constraintdef(oid) AS rule FROM pg_constraint
       WHERE conrelid = to_regclass(quote_ident($1)) AND (conname = $2 OR contype = 'p' AND EXISTS (
         SELECT FROM pg_attribute WHERE attrelid = conrelid AND attname = $3 AND attnum = ANY (conkey)))`,
      [this.name, code === NOT_NULL_VIOLATION ? '' : constraint, column],
    );
    if (named) await this.alter(`DROP CONSTRAINT ${escapeIdentifier(named.name)} CASCADE`);
    else if (code === NOT_NULL_VIOLATION) await this.alter(`ALTER ${escapeIdentifier(column)} DROP NOT NULL`);
    else await this.sql.query(`DROP INDEX ${escapeIdentifier(constraint)}`);
    this.droppedRules.push(
      `some rows break the rule ${named?.rule ?? (constraint || `${column} NOT NULL`)}, which is left out`,
    );
  }

  private alter(change: string): Promise<unknown> {
    return this.sql.query(`ALTER TABLE ${escapeIdentifier(this.name)} ${change}`);
  }

  /** The transaction outlives a refusal whose code is expected. */
  private async attempt(
    query: string,
    params: unknown[],
    expected: RegExp,
  ): Promise<{ rows?: unknown[]; refusal?: DatabaseError }> {
    await this.sql.query('SAVEPOINT attempt');
    try {
      const rows = await this.sql.query(query, params);
      await this.sql.query('RELEASE attempt');
      return { rows };
    } catch (error) {
      const refusal = error as DatabaseError;
      if (!expected.test(refusal.code ?? '')) throw error;
      await this.sql.query('ROLLBACK TO attempt; RELEASE attempt');
      return { refusal };
    }
  }
}

/** Batches of lines, each without its last line break. Not `readline`, which also breaks at U+2028 in a cell. */
async function* wholeLines(content: Readable): AsyncGenerator<string> {
  let pending = '';
  for await (const chunk of content.setEncoding('utf8')) {
    pending += chunk as string;
    const end = pending.length < BATCH_CHARACTERS ? -1 : pending.lastIndexOf('\n');
    if (end < 0) continue;
    yield pending.slice(0, end);
    pending = pending.slice(end + 1);
  }
  if (pending) yield pending.trimEnd();
}
