import { chmodSync, chownSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectionConfig } from '#platform/database/connection';
import { SqlClient } from '#platform/database/sql-client';
import { waitForDatabase } from '#platform/database/wait-for-database';
import { readSettings, StartupError } from '#platform/settings';
import { launchSheetmill, sheetmill } from '../support/command.js';
import { lacks, programPath } from '../support/programs.js';
import { build, removeFolder, run, temporaryFolder } from '../support/project.js';
import { queryOnce, startPostgres, UNPRIVILEGED } from '../support/services.js';
import { startSystem } from '../support/system.js';
import { SALES } from '../support/used-system.js';
import { User } from '../support/user.js';
import { succeeds, until } from '../support/wait.js';
import { startPgBouncer } from './pgbouncer.js';

const ODD_DEFAULTS = {
  datestyle: 'German, DMY',
  timezone: 'Asia/Kathmandu',
  intervalstyle: 'sql_standard',
  extra_float_digits: '-15',
  array_nulls: 'off',
  standard_conforming_strings: 'off',
  client_encoding: 'GBK',
  bytea_output: 'escape',
  transform_null_equals: 'on',
  default_transaction_isolation: 'serializable',
  search_path: 'Back Office',
};

const scratch = temporaryFolder('servers');
let postgres;
let databases = 0;

const asAdmin = (sql) => queryOnce({ connectionString: postgres.url }, sql);
const directly = (database) => postgres.url.replace(/postgres$/, database);

async function newDatabase(defaults = {}) {
  const name = `office_${++databases}`;
  await asAdmin(`CREATE DATABASE ${name}`);
  await queryOnce({ connectionString: directly(name) }, 'CREATE SCHEMA "Back Office"');
  for (const pair of Object.entries(defaults)) await asAdmin(`ALTER DATABASE ${name} SET ${pair.join(` = '`)}'`);
  return name;
}

async function pooler(settings?) {
  const bouncer = await startPgBouncer(postgres, settings);
  onTestFinished(() => bouncer.remove());
  return (database) => `${bouncer.url}/${database}`;
}

async function open(DATABASE_URL, env?) {
  const database = await waitForDatabase(readSettings({ DATABASE_URL, ...env }));
  onTestFinished(() => database.close());
  return database;
}

async function expectRefusal(url, sentence) {
  const error = await open(url).catch((error) => error);
  expect(error).toBeInstanceOf(StartupError);
  expect(error.message).toMatch(sentence);
}

/** A day's work, through the API, job processes and the command line. */
async function expectOfficeToWork(urlOf, defaults?) {
  const system = await startSystem({ env: { DATABASE_URL: urlOf(await newDatabase(defaults)) } });
  onTestFinished(() => system.stop());
  const admin = await User.at(system.url, system.adminKey);
  const isRecent = expect.toSatisfy((time) => Math.abs(Date.parse(time) - Date.now()) < 600_000);

  const split = await admin.run('/splits', SALES, { column: 'Region' }, { name: '销售.csv' });
  expect(split).toMatchObject({ status: 'success', file_name: '销售.csv', created_at: isRecent });
  expect(Object.keys(unzipSync(await admin.download(split))).sort()).toEqual(['North.csv', '华南.csv']);

  const types = { id: 'integer', note: 'string', day: 'date', at: 'datetime' };
  const fields = Object.entries(types).map(([name, type]) => ({ name, type }));
  await admin.json('PUT', '/admin/datasets/visits', { json: { fields, primaryKey: ['id'] } });
  const load = (rows, options?) =>
    admin.run('/imports', `id,note,day,at\n${rows}`, { dataset: 'visits', queue: true, ...options }, { name: 'a.csv' });
  const loaded = await Promise.all([load('1,a\\b 𠮷,2021-03-04,2021-03-04 05:06:07\n2,,,\n'), load('3,x,,\nbad,,,\n')]);
  expect(loaded.map(({ status }) => status)).toEqual(['success', 'partial_success']);
  const records = await admin.items('/datasets/visits/records');
  expect(records).toMatchObject([
    { id: 1, note: 'a\\b 𠮷', day: '2021-03-04', at: '2021-03-04T05:06:07', created_at: isRecent },
    { id: 2, note: null, day: null, at: null },
    { id: 3 },
  ]);
  const updated = await load('1,changed,2022-01-02,\n', { update_existing: true });
  expect(await admin.wait(await admin.act(updated, 'undo'))).toMatchObject({ status: 'success' });
  expect(await admin.items('/datasets/visits/records')).toEqual(records);
  expect(await admin.wait(await admin.post('/exports', { dataset: 'visits' }))).toMatchObject({ result: { rows: 3 } });
  expect(await admin.items('/tasks')).toHaveLength(6);

  const command = async (args, env = system.env) => {
    const { code, stdout, stderr } = await sheetmill(args, { env, input: 'a long password' });
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await command(['users', 'add', 'ada']);
  const query = [
    'sql',
    '--json',
    `SELECT day, created_at, interval '36 hours' AS span FROM records_visits WHERE id = 1`,
  ];
  const expected = [{ day: '2021-03-04', created_at: records[0].created_at, span: { hours: 36 } }];
  expect(JSON.parse(await command(query))).toEqual(expected);

  const backup = join(scratch, 'backup.zip');
  await command(['backup', backup]);
  const elsewhere = { DATABASE_URL: urlOf(await newDatabase(defaults)), SHEETMILL_DATA: join(scratch, `${databases}`) };
  await command(['restore', backup], elsewhere);
  expect(JSON.parse(await command(query, elsewhere))).toEqual(expected);
  expect(system.log()).not.toMatch(/"level":"(warn|error)"/);
}

describe.skipIf(lacks('postgres', 'pgbouncer', 'openssl'))('a database server', () => {
  beforeAll(async () => {
    [postgres] = await Promise.all([startPostgres(), build('server')]);
  });
  afterAll(async () => {
    await postgres.remove();
    removeFolder(scratch);
  });

  it('works whatever its defaults are', () => expectOfficeToWork(directly, ODD_DEFAULTS));

  it('keeps its own time zone for an administrator’s SQL', async () => {
    const env = { DATABASE_URL: directly(await newDatabase(ODD_DEFAULTS)) };
    const { stdout } = await sheetmill(['sql', `SELECT timestamptz '2021-03-04 00:00Z'`], { env });
    expect(stdout).toContain('2021-03-04 05:45:00+05:45');
  });

  it.each([
    [{ default_transaction_read_only: 'on' }, /read-only: set DATABASE_URL/],
    [{ search_path: 'nowhere' }, /no schema has been selected/],
  ])('stops the start with %o', async (defaults, sentence) => {
    await expectRefusal(directly(await newDatabase(defaults)), sentence);
  });

  describe('behind PgBouncer', () => {
    it('works as that is installed', async () => expectOfficeToWork(await pooler()));

    it('works in transaction mode, whatever the server’s defaults are', async () => {
      const settings = { pool_mode: 'transaction', default_pool_size: 4, server_round_robin: 1 };
      await expectOfficeToWork(await pooler(settings), ODD_DEFAULTS);
    });

    it('reads values alike in each of the server’s sessions, and changes none for other clients', async () => {
      const url = (await pooler({ pool_mode: 'transaction', server_round_robin: 1 }))(await newDatabase(ODD_DEFAULTS));
      const sql = await SqlClient.open(connectionConfig({ databaseUrl: url }));
      onTestFinished(() => sql.close());
      await sql.query('SELECT');
      const other = (query) => queryOnce({ connectionString: url }, query);
      // Each turn takes three sessions, so of five it comes to a new one.
      await Promise.all([1, 2, 3, 4, 5].map(() => other('SELECT pg_sleep(0.5)')));

      const sessions = new Set();
      for (let turn = 0; turn < 6; turn++) {
        await expect(sql.query('SELECT 1 / 0')).rejects.toThrow('division by zero');
        const [{ session, ...values }] = await sql.query(
          `SELECT pg_backend_pid() AS session, 1234567::float8 AS bytes, to_timestamp(0) AS at, $1::text[] AS list,
                  '\\d' AS pattern, current_setting('transaction_isolation') AS isolation`,
          [[null]],
        );
        expect(values).toEqual({
          bytes: 1234567,
          at: new Date(0),
          list: [null],
          pattern: '\\d',
          isolation: 'read committed',
        });
        sessions.add(session);
        expect(await other(`SELECT current_setting('datestyle') || current_setting('array_nulls') AS both`)).toEqual([
          { both: 'German, DMYoff' },
        ]);
      }
      expect(sessions.size).toBeGreaterThan(1);
    });

    it('still lets go of the locks of a process that has frozen', async () => {
      const url = (await pooler({ pool_mode: 'transaction' }))(await newDatabase());
      const database = await open(url, { SHEETMILL_LEASE_SECONDS: '1' });
      const frozen = database.transaction(async (sql) => {
        await sql.query('LOCK workers');
        await database.query('SELECT FROM workers');
        await sql.query('SELECT');
      });
      await expect(frozen).rejects.toThrow();
    });

    it.each([
      ['a wrong password', {}, (url) => url.replace('secret', 'guess'), /authentication failed.*correct DATABASE_URL/],
      ['no password', {}, (url) => url.replace(':secret', ''), /correct DATABASE_URL/],
      ['an unknown user', {}, (url) => url.replace('//postgres', '//ada'), /correct DATABASE_URL/],
      ['an unknown database', {}, (url) => `${url}_timeout`, /does not exist.*correct DATABASE_URL/],
      ['a parameter that it refuses', {}, (url) => `${url}?statement_timeout=9000`, /statement_timeout.*take that/],
      ['statement mode', { pool_mode: 'statement' }, (url) => url, /pool_mode to transaction/],
    ])('stops the start for %s', async (_, settings, change, sentence) => {
      await expectRefusal(change((await pooler(settings))('postgres')), sentence);
    });

    it('ends with that sentence, and the code that keeps a service manager from trying again', async () => {
      const DATABASE_URL = (await pooler())('postgres').replace('secret', 'guess');
      expect(await sheetmill(['worker'], { env: { DATABASE_URL, SHEETMILL_DATA: scratch } })).toMatchObject({
        code: 78,
        stderr: expect.stringMatching(/^PostgreSQL cannot be used .*\.\n$/),
      });
    });

    it('waits for a server that is away, at the start and later', async () => {
      const urlOf = await pooler({ pool_mode: 'transaction', server_login_retry: 1 });
      // So long a lease that no connection is dropped merely for its silence.
      const env = { DATABASE_URL: urlOf(await newDatabase()), SHEETMILL_LEASE_SECONDS: '600' };
      const system = await startSystem({ env });
      onTestFinished(() => system.stop());
      const admin = await User.at(system.url, system.adminKey);

      await postgres.kill();
      const worker = launchSheetmill(['worker'], { env: system.env });
      try {
        expect(await admin.refusal('GET', '/tasks')).toMatchObject({ status: 503 });
        await worker.prints('Waiting for the database');
        await postgres.start();
        const workers = () => system.sql('SELECT FROM workers').catch(() => []);
        await until('both workers are there', async () => (await workers()).length === 2);
        await system.ready();
        expect(await admin.run('/splits', SALES, { column: 'Region' })).toMatchObject({ status: 'success' });
      } finally {
        worker.child.kill('SIGKILL');
        await postgres.start();
      }
    });
  });

  describe('with a self-signed certificate', () => {
    const file = (name) => join(scratch, name);

    beforeAll(async () => {
      chmodSync(scratch, 0o755);
      for (const name of ['server', 'other']) {
        const subject = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=DNS:localhost'];
        const files = ['-keyout', file(`${name}.key`), '-out', file(`${name}.crt`)];
        await run(programPath('openssl'), ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files]);
      }
      if (UNPRIVILEGED) chownSync(file('server.key'), UNPRIVILEGED.uid, UNPRIVILEGED.gid);
      for (const name of ['only_tls', 'only_plain']) await asAdmin(`CREATE DATABASE ${name}`);
      const rules = [
        'hostnossl only_tls all all reject',
        'hostssl only_plain all all reject',
        'host all all all trust',
      ];
      const [{ hba_file }] = await asAdmin('SHOW hba_file');
      writeFileSync(hba_file, rules.join('\n'));
      const settings = { ssl: 'on', ssl_cert_file: file('server.crt'), ssl_key_file: file('server.key') };
      for (const [name, value] of Object.entries(settings)) await asAdmin(`ALTER SYSTEM SET ${name} = '${value}'`);
      await postgres.stop();
      await postgres.start();
    });

    const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';

    async function byPsql(url) {
      const psql = join(dirname(realpathSync(programPath('postgres'))), 'psql');
      const asking = run(psql, ['-XAtw', '-c', IS_ENCRYPTED, url]);
      return (await succeeds(asking)) ? { t: 'encrypted', f: 'plain' }[(await asking).stdout.trim()] : 'refused';
    }

    async function bySheetmill(url) {
      const database = await open(url).catch((error) => void expect(error).toBeInstanceOf(StartupError));
      if (!database) return 'refused';
      return (await database.query(IS_ENCRYPTED))[0].ssl ? 'encrypted' : 'plain';
    }

    it.each([
      ['postgres', 'encrypted'],
      ['only_tls', 'encrypted'],
      ['only_plain', 'plain'],
      ['postgres?sslmode=disable', 'plain'],
      ['only_tls?sslmode=disable', 'refused'],
      ['postgres?sslmode=allow', 'plain'],
      ['only_tls?sslmode=allow', 'encrypted'],
      ['postgres?sslmode=prefer', 'encrypted'],
      ['only_plain?sslmode=prefer', 'plain'],
      ['postgres?application_name=a%20b&sslmode=require', 'encrypted'],
      ['only_plain?sslmode=require', 'refused'],
      ['postgres?sslmode=require&sslrootcert=server.crt', 'encrypted'],
      ['postgres?sslmode=require&sslrootcert=other.crt', 'refused'],
      ['postgres?sslmode=verify-ca', 'refused'],
      ['postgres?sslmode=verify-ca&sslrootcert=server.crt', 'encrypted'],
      ['postgres?sslmode=verify-ca&sslrootcert=other.crt', 'refused'],
      ['postgres?sslmode=verify-full', 'refused'],
      ['postgres?sslmode=verify-full&sslrootcert=server.crt', 'refused'],
      ['postgres?sslmode=verify-full&sslrootcert=server.crt&host=localhost', 'encrypted'],
      ['postgres?sslmode=verify-full&sslrootcert=missing.crt', 'refused'],
      ['postgres?sslmode=required', 'refused'],
    ])('takes %s as psql does: %s', async (address, outcome) => {
      const url = directly(address.replace(/\w+\.crt/, file));
      expect([await byPsql(url), await bySheetmill(url)]).toEqual([outcome, outcome]);
    });

    it('says which setting to use where the certificate cannot be checked', async () => {
      await expectRefusal(directly('postgres?sslmode=verify-full'), /sslrootcert=FILE.*sslmode=require/);
    });

    it('works with sslmode=require', () => expectOfficeToWork((name) => directly(`${name}?sslmode=require`)));
  });
});
