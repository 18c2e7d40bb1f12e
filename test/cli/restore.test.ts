import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sheetmill } from '../support/command.js';
import { lacks } from '../support/programs.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/project.js';
import { queryOnce, startPostgres } from '../support/services.js';
import { prepareSystem } from '../support/system.js';
import { ACCOUNT } from '../support/used-system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';

const fixture = (name) => join(ROOT, 'test/fixtures/release-1.0.0', name);
const { keys, ids, view } = JSON.parse(readFileSync(fixture('office.json'), 'utf8'));
const scratch = temporaryFolder('restore');
afterAll(() => removeFolder(scratch));

async function restored(backup, env?) {
  const system = await prepareSystem({ env });
  onTestFinished(() => system.stop());
  const { stdout, ...ending } = await sheetmill(['restore', backup], { env: system.env });
  expect(ending).toEqual({ code: 0, stderr: '' });
  return Object.assign(system, { said: stdout });
}

/** A copy of a backup, after `change` has had its manifest and a way to change a table's rows. */
function rewritten(backup, change) {
  const entries = unzipSync(readFileSync(backup));
  const manifest = JSON.parse(strFromU8(entries['manifest.json']));
  change(manifest, (name, changeRow) => {
    const [table, entry] = [manifest.tables.find((table) => table.name === name), `tables/${name}.jsonl`];
    const rows = strFromU8(entries[entry]).trimEnd().split('\n');
    const lines = rows.map((line) => {
      const row = Object.fromEntries(JSON.parse(line).map((value, at) => [table.columns[at], value]));
      return `${JSON.stringify(Object.values({ ...row, ...changeRow(row) }))}\n`;
    });
    entries[entry] = strToU8(lines.join(''));
    table.sha256 = createHash('sha256').update(entries[entry]).digest('hex');
  });
  const path = join(scratch, `${crypto.randomUUID()}.zip`);
  writeFileSync(path, zipSync({ ...entries, 'manifest.json': strToU8(JSON.stringify(manifest)) }));
  return path;
}

it('restores a backup of 1.0.0 whose tables were changed in SQL, with every value', async () => {
  const system = await restored(fixture('backup-changed-by-hand.zip'));
  expect(system.said).toContain('In records_staff, the column Desk No. was added in SQL, and is restored as text.');
  expect(system.said).toContain('In records_staff, some rows break the rule name NOT NULL');
  await system.start();
  const staff = `SELECT name, grade, joined::text, "Desk No." AS desk, mood, pay::text FROM records_staff WHERE id = 'S-2'`;
  expect(await system.sql(staff)).toEqual([
    { name: null, grade: 'n/a', joined: '2020-12-31 08:30:00', desk: '7', mood: 'glad', pay: '200' },
  ]);
  expect(await system.sql('SELECT DISTINCT department FROM accounts')).toEqual([{ department: '财务' }]);
  const user = await User.at(system.url, keys.member);
  expect(await user.items('/datasets/staff/records')).toHaveLength(3);
  const imported = await user.run('/imports', 'id,姓名\nS-9,New\n', { dataset: 'staff' }, { name: 'a.csv' });
  expect(imported).toMatchObject({ status: 'success' });
});

it('leaves time for the files and questions of an old backup, and lists the keys that are back', async () => {
  const longAgo = '2020-01-01 00:00:00+00';
  const old = rewritten(fixture('backup.zip'), (manifest, changeRows) => {
    manifest.created_at = new Date(longAgo).toISOString();
    changeRows('tasks', ({ expires_at }) => ({ status_since: longAgo, expires_at: expires_at && longAgo }));
    changeRows('credentials', ({ label }) => label !== 'nightly' && { label: 'Ada’s browser', kind: 'session' });
  });
  const system = await restored(old);
  expect(system.said).toMatch(/files of \d+ tasks were due to expire, and are now kept until/);
  expect(system.said).toMatch(new RegExp(`API keys are back.*\n.*\n.*\n${ACCOUNT.name} +nightly +\\d{4}-.*\n$`));
  expect(system.said).not.toContain(keys.member);

  await system.start();
  expect(await system.sql('SELECT label FROM credentials')).toEqual([{ label: 'nightly' }]);
  const user = await User.at(system.url, keys.member);
  await system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [ids.exported]);
  await until('there has been a sweep', async () => (await user.read({ task_id: ids.exported })).expired);
  const split = await user.read({ task_id: ids.split });
  expect(Date.parse(split.expires_at) - Date.now()).toBeGreaterThan(6 * 86_400_000);
  const zip = await buffer((await user.request('GET', split.download_url)).body);
  expect(createHash('sha256').update(zip).digest('hex')).toBe(view.tasks.split.download);
  expect(await user.read({ task_id: ids.asking })).toMatchObject({ status: 'action_required' });
  expect(await user.read({ task_id: ids.deleted })).toMatchObject({ expired: true });
});

describe.skipIf(lacks('postgres'))('tables that were changed in SQL', () => {
  const CHANGES = `
    CREATE TYPE mood AS ENUM ('glad', 'sad');
    CREATE DOMAIN "Post code" AS text CHECK (VALUE <> '');
    ALTER TABLE records_staff
      ADD "Desk ""No.""" integer DEFAULT 7, ADD mood mood DEFAULT 'glad', ADD post "Post code" DEFAULT '007',
      ADD bonus numeric(8, 2) DEFAULT 1.5, ADD tags text[] DEFAULT '{a,NULL,"b c"}', ADD photo bytea DEFAULT '\\x00ff',
      ADD leave interval DEFAULT '1 mon -3 hours', ADD code char(4) DEFAULT 'a', ADD ratio float8 DEFAULT 1 / 3.0,
      ADD raw json DEFAULT '{"b": 1,  "b": 2}', ADD serial integer GENERATED ALWAYS AS IDENTITY,
      ALTER grade TYPE numeric(20, 1), ALTER seen TYPE timestamptz, ALTER pay TYPE float8,
      ALTER active TYPE integer USING active::integer, ALTER joined TYPE text, ALTER updated_at TYPE timestamp;
    ALTER TABLE records_staff RENAME name TO full_name;
    INSERT INTO records_staff (id, full_name, joined)
      SELECT 'B-' || n, repeat('华', 900), '2020-01-01' FROM generate_series(1, 3000) n;
    INSERT INTO records_staff (id, full_name, joined) VALUES ('Z', 'In a later batch', 'last spring');

    DO $$ DECLARE rule record; BEGIN
      FOR rule IN SELECT conrelid::regclass AS owner, conname FROM pg_constraint
                  WHERE conrelid::regclass::text IN ('records_staff', 'records_rooms', 'task_events')
      LOOP EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', rule.owner, rule.conname); END LOOP;
    END $$;
    UPDATE records_staff SET mail = 'all@example.com' WHERE id LIKE 'S-%';
    INSERT INTO records_staff (id, full_name) VALUES ('S-1', 'Twice');
    ALTER TABLE records_rooms RENAME room TO hall;
    DELETE FROM tasks WHERE expired;
    DROP INDEX tasks_one_per_slot;
    UPDATE tasks SET slot = 'split', holds_slot = true WHERE finished_at IS NULL;
    ALTER TABLE tasks ADD cost_centre text DEFAULT '财务'`;

  let postgres, office, backup;
  let databases = 0;

  async function newDatabase() {
    const name = `office_${++databases}`;
    await queryOnce({ connectionString: postgres.url }, `CREATE DATABASE ${name}`);
    await queryOnce({ connectionString: postgres.url }, `ALTER DATABASE ${name} SET timezone = 'Asia/Shanghai'`);
    return { DATABASE_URL: postgres.url.replace(/postgres$/, name) };
  }

  /** Each value that the office has, as text. */
  async function valuesIn(system) {
    const values = {};
    for (const table of ['records_staff', 'records_rooms', 'task_events', 'tasks']) {
      const columns = await office.sql(
        `SELECT quote_ident(column_name) || '::text' AS value FROM information_schema.columns
         WHERE table_name = $1 AND column_name <> 'status_since' ORDER BY column_name`,
        [table],
      );
      const row = `ARRAY[${columns.map(({ value }) => value).join()}]::text`;
      values[table] = await system.sql(`SELECT ${row} FROM set_config('timezone', 'UTC', true), ${table} ORDER BY 1`);
    }
    return values;
  }

  beforeAll(async () => {
    postgres = await startPostgres();
    office = await prepareSystem({ env: await newDatabase() });
    await sheetmill(['restore', fixture('backup.zip')], { env: office.env });
    await office.sql(CHANGES);
    backup = join(scratch, 'changed.zip');
    expect(await sheetmill(['backup', backup], { env: office.env })).toMatchObject({ code: 0, stderr: '' });
  });
  afterAll(() => Promise.all([office?.stop(), postgres?.remove()]));

  it('come back with every value, and added columns with their types', async () => {
    const system = await restored(backup, await newDatabase());
    expect(await valuesIn(system)).toEqual(await valuesIn(office));
    expect(system.said).toContain('the column bonus was added in SQL, and is restored as numeric(8,2)');
    expect(system.said).toContain('the column mood was added in SQL, and is restored as text');
    expect(system.said).toContain('the column joined has values that date cannot hold');
    expect(system.said).toContain('In records_staff, some rows break the rule UNIQUE (mail)');
  });

  it('come back into the embedded database', async () => {
    const system = await restored(backup);
    const query = `SELECT count(*), count(DISTINCT joined) AS days, max(bonus) FROM records_staff`;
    const ask = async ({ env }) => JSON.parse((await sheetmill(['sql', '--json', query], { env })).stdout);
    expect(await ask(system)).toEqual(await ask(office));
  });

  it.each([
    ['no types, as in 1.0.0', () => undefined],
    ['types that are none', (types) => types.map(() => 'integer from tasks')],
  ])('come back from a backup with %s', async (_, change) => {
    const untyped = rewritten(backup, ({ tables }) => tables.forEach((table) => (table.types = change(table.types))));
    expect(await valuesIn(await restored(untyped, await newDatabase()))).toEqual(await valuesIn(office));
  });

  it('fail the backup where a policy hides rows from it', async () => {
    await office.sql(
      `CREATE ROLE clerk LOGIN IN ROLE pg_read_all_data; ALTER TABLE records_rooms ENABLE ROW LEVEL SECURITY`,
    );
    const env = { ...office.env, DATABASE_URL: office.env.DATABASE_URL.replace('//postgres', '//clerk') };
    expect(await sheetmill(['backup', join(scratch, 'thin.zip')], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('row-level security'),
    });
  });
});
