import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { connectionConfig } from '#platform/database/connection';
import { socketPath } from '#platform/database/socket-path';
import { Backend } from '../../apps/cli/src/database/backend.js';
import { openDatabase } from '../../apps/cli/src/database/open.js';
import { tidyUp } from '../../apps/cli/src/database/upkeep.js';
import { seedDataFolder } from '../support/embedded-template.js';
import { build, cleanEnvironment, removeFolder, ROOT, temporaryFolder } from '../support/project.js';
import { until } from '../support/wait.js';

function startDatabase(dataFolder) {
  const env = { ...cleanEnvironment(), SHEETMILL_DATA: dataFolder, SHEETMILL_LEASE_SECONDS: '3' };
  const child = fork(join(ROOT, 'dist/programs/database.js'), { env, execArgv: [], silent: true });
  const ended = once(child, 'exit');
  return {
    child,
    ended,
    ready: once(child, 'message'),
    kill: () => (child.kill('SIGKILL'), ended),
  };
}

const clients = [];
async function connectTo(dataFolder) {
  const client = new pg.Client(connectionConfig({ dataFolder })).on('error', () => {});
  clients.push(client);
  await client.connect();
  return client;
}
const valueOf = async (client, sql, params?) => Object.values((await client.query(sql, params)).rows[0])[0];

beforeAll(() => build('server'));
afterEach(() => Promise.all(clients.splice(0).map((client) => client.end())));

describe('the bridge to the embedded database', () => {
  const folder = temporaryFolder('bridge');
  const client = () => connectTo(folder);
  let database;

  beforeAll(async () => {
    await seedDataFolder(folder);
    database = startDatabase(folder);
    await database.ready;
    await (await client()).query('CREATE TABLE notes (topic text, n int)');
  });
  afterAll(async () => {
    await database.kill();
    removeFolder(folder);
  });
  const count = async (topic) => valueOf(await client(), 'SELECT count(*)::int FROM notes WHERE topic = $1', [topic]);

  it('gives each of many clients its own rows, errors and transactions', async () => {
    await (await client()).query("INSERT INTO notes VALUES ('counter', 0)");
    const work = async (name) => {
      const own = await client();
      for (let round = 0; round < 30; round++) {
        expect(await valueOf(own, 'SELECT $1::text', [`${name} ${round}`])).toBe(`${name} ${round}`);
        await expect(own.query('SELECT $1::int', [name])).rejects.toThrow(name);
        await own.query('BEGIN');
        const n = await valueOf(own, "SELECT n FROM notes WHERE topic = 'counter'");
        await own.query("UPDATE notes SET n = $1 WHERE topic = 'counter'", [n + 1]);
        await own.query(round % 3 === 0 ? 'ROLLBACK' : 'COMMIT');
      }
    };
    await Promise.all(['a', 'b', 'c', 'd', 'e', 'f'].map((letter) => work(`client-${letter}`)));
    expect(await valueOf(await client(), "SELECT n FROM notes WHERE topic = 'counter'")).toBe(6 * 20);
  });

  it.each(['SELECT 1', 'SELECT 1 / 0'])('rolls back a client that vanishes after %s', async (last) => {
    const leaver = await client();
    await leaver.query("BEGIN; INSERT INTO notes VALUES ('vanished', 1)");
    await leaver.query(last).catch(() => {});
    leaver.connection.stream.destroy();
    expect(await count('vanished')).toBe(0);
  });

  it('closes a transaction that idles in the way of others', async () => {
    const sleeper = await client();
    const closed = once(sleeper, 'error');
    await sleeper.query("BEGIN; INSERT INTO notes VALUES ('idle', 1)");
    expect(await count('idle')).toBe(0);
    expect((await closed)[0].code).toBe('25P03');
  });

  it('refuses COPY FROM STDIN in both protocols, and goes on', async () => {
    const copier = await client();
    await expect(copier.query('COPY notes FROM STDIN')).rejects.toThrow('does not support COPY');
    await expect(copier.query({ text: 'COPY notes FROM STDIN', queryMode: 'extended' })).rejects.toThrow('COPY');
    expect(await valueOf(copier, 'SELECT 2')).toBe(2);
  });

  it('carries a large value both ways', async () => {
    const large = '华南Z\n'.repeat(1_000_000);
    expect((await valueOf(await client(), 'SELECT $1::text', [large])) === large).toBe(true);
  });

  it('is not held up by half a message, by nonsense, or by a client that never reads', async () => {
    const [stalled, deaf] = [await client(), await client()];
    stalled.connection.stream.write(Buffer.from('Q\0\0\0\x40SELECT'));
    deaf.connection.stream.pause();
    void deaf.query("SELECT repeat('x', 5000000)").catch(() => {});
    await once(connect(socketPath(folder, 'database')).end('GET / HTTP/1.1\r\n\r\n').resume(), 'close');
    expect(await count('nothing')).toBe(0);
    for (const each of [stalled, deaf]) each.connection.stream.destroy();
  });

  it.skipIf(process.platform === 'win32')('listens in a folder that only its user can enter', () => {
    expect(fs.statSync(join(socketPath(folder, 'database'), '..')).mode & 0o777).toBe(0o700);
  });

  it('keeps every acknowledged row through a kill, after which a waiting second process takes over', async () => {
    const second = startDatabase(folder);
    await once(second.child.stderr, 'data');
    const writer = await client();
    let acknowledged = 0;
    const writing = (async () => {
      for (;;) acknowledged += (await writer.query("INSERT INTO notes VALUES ('kept', 1)")).rowCount;
    })().catch(() => {});
    await until('rows are written', () => acknowledged > 50);
    await database.kill();
    await writing;
    database = second;
    await second.ready;
    expect((await count('kept')) - acknowledged).toBeOneOf([0, 1]);
  });

  it('ends its process when the backend crashes, so that it is started afresh', async () => {
    await (await client()).query("SELECT repeat('[', 100000)::jsonb").catch(() => {});
    expect((await database.ended)[0]).toBe(1);
  });
});

it('creates the database anew after a first start that was killed halfway', async ({ onTestFinished }) => {
  const folder = temporaryFolder('first-start');
  const first = startDatabase(folder);
  await until('files are being written', () => fs.existsSync(join(folder, 'database.new/PG_VERSION')));
  await first.kill();

  const second = startDatabase(folder);
  onTestFinished(() => second.kill().then(() => removeFolder(folder)));
  await second.ready;
  expect(await valueOf(await connectTo(folder), 'SELECT 1')).toBe(1);
});

describe('PGlite as it is opened', () => {
  const folder = temporaryFolder('pglite');
  let pglite;
  beforeAll(async () => {
    await seedDataFolder(folder);
    pglite = await openDatabase(join(folder, 'database'));
  });
  afterAll(async () => {
    await pglite.close();
    removeFolder(folder);
  });

  it('is the major version that released data folders have, since no other opens them', async () => {
    expect(await valueOf(pglite, 'SHOW server_version')).toMatch(/^19\./);
  });

  it('flushes each commit to the disk', async () => {
    await pglite.exec('CREATE TABLE flushed (n int)');
    const flush = vi.spyOn(fs, 'fdatasyncSync');
    await pglite.exec('INSERT INTO flushed VALUES (1)');
    expect(flush).toHaveBeenCalled();
    flush.mockRestore();
  });

  it('gets back the room of deleted rows, and lets go of old log', async () => {
    const read = (sql) => valueOf(pglite, sql);
    await pglite.exec("CREATE TABLE churn AS SELECT repeat('x', 1000) FROM generate_series(1, 40000)");
    await pglite.exec('DELETE FROM churn');
    const before = await read('SELECT redo_lsn FROM pg_control_checkpoint()');
    await tidyUp(new Backend(pglite));
    expect(await read("SELECT pg_relation_size('churn')")).toBe(0);
    expect(await read('SELECT redo_lsn FROM pg_control_checkpoint()')).not.toBe(before);
  });
});
