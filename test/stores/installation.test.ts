import { randomUUID } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectionConfig } from '#platform/database/connection';
import { migrate } from '#platform/database/database';
import { FolderFileStore } from '#platform/files/folder-file-store';
import { Installation } from '#platform/files/installation';
import { MARK_KEY } from '#platform/files/keys';
import { unpack } from '../release/packed-folder.js';
import { sheetmill } from '../support/command.js';
import { seedDataFolder } from '../support/embedded-template.js';
import { lacks } from '../support/programs.js';
import { removeFolder, ROOT, temporaryFolder } from '../support/project.js';
import { queryOnce, startPostgres } from '../support/services.js';
import { prepareSystem } from '../support/system.js';
import { SALES } from '../support/used-system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { mockBucket } from './mock-bucket.js';

const scratch = temporaryFolder('installation');
afterAll(() => removeFolder(scratch));

async function systemWith(env?) {
  const system = await prepareSystem({ env });
  onTestFinished(() => system.stop());
  return system;
}

async function split(system) {
  const user = await User.at(system.url, system.adminKey);
  const task = await user.run('/splits', SALES, { column: 'Region' }, { name: 'sales.csv' });
  return { task, download: () => user.download(task) };
}

/** Also makes them old enough for the sweep. */
function filesOf({ dataFolder }) {
  const folder = join(dataFolder, 'files');
  const names = readdirSync(folder, { recursive: true }).sort();
  for (const name of names) utimesSync(join(folder, name), 0, 0);
  return names;
}

async function expectNoStart({ env }, cause) {
  const { code, stderr } = await sheetmill([], { env });
  expect(stderr).toMatch(
    new RegExp(`^${cause}, so Sheetmill deletes nothing there: set DATABASE_URL .*sheetmill adopt`, 'm'),
  );
  expect(code).toBe(78);
}

describe('on the embedded database, a start deletes nothing', () => {
  it('with another database or an older one, until that adopts the files', async () => {
    const system = await systemWith();
    const { env } = system;
    const database = join(system.dataFolder, 'database');
    await system.start();
    const first = await split(system);
    await system.halt();
    cpSync(database, `${database}-older`, { recursive: true });
    await system.start();
    await split(system);
    await system.halt();
    const files = filesOf(system);

    renameSync(database, `${database}-newer`);
    await seedDataFolder(system.dataFolder);
    await expectNoStart(system, 'The files in .* belong to another database');

    removeFolder(database);
    renameSync(`${database}-older`, database);
    await expectNoStart(system, 'This database is older than the files in .*');
    expect(await sheetmill(['adopt'], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('2 files') });
    expect(filesOf(system)).toEqual(files);

    expect(await sheetmill(['adopt', '--delete-unknown'], { env })).toMatchObject({ code: 0 });
    expect(filesOf(system)).toHaveLength(files.length - 2);
    await system.start();
    expect((await first.download()).length).toBeGreaterThan(0);
  }, 600_000);

  it('in a store of 1.0.0 whose database is not there', async () => {
    const system = await systemWith();
    removeFolder(system.dataFolder);
    unpack(join(ROOT, 'test/fixtures/release-1.0.0/data.zip.br'), system.dataFolder);
    removeFolder(join(system.dataFolder, 'database'));
    await seedDataFolder(system.dataFolder);
    const files = filesOf(system);
    await expectNoStart(system, '.* holds \\d+ files that this database does not know');
    expect(filesOf(system)).toEqual(files);
  });
});

describe.skipIf(lacks('postgres'))('on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());

  async function newDatabase(original?) {
    const name = `office_${randomUUID().slice(0, 8)}`;
    await queryOnce({ connectionString: postgres.url }, `CREATE DATABASE ${name} TEMPLATE ${original ?? 'template1'}`);
    return { name, url: postgres.url.replace(/postgres$/, name) };
  }

  it('keeps a second installation, and a restore, from harming a live bucket', async () => {
    const { env, objects } = await mockBucket();
    const beside = async () => systemWith({ ...env, DATABASE_URL: (await newDatabase()).url });
    const [live, second, restored] = [await beside(), await beside(), await beside()];
    const backup = join(scratch, 'live.zip');
    await live.start();
    await split(live);
    await sheetmill(['backup', backup], { env: live.env });
    const later = await split(live);
    for (const object of objects.values()) object.at = new Date(0);
    const keys = [...objects.keys()];

    await expectNoStart(second, 'The files in s3://office/files belong to another database');
    expect(await sheetmill(['restore', backup], { env: restored.env })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('will not start yet. This database is older'),
    });
    await expectNoStart(restored, 'This database is older than .*');

    expect([...objects.keys()]).toEqual(keys);
    expect((await later.download()).length).toBeGreaterThan(0);
    await split(live);
    expect(live.log()).not.toMatch(/"level":"(warn|error)"/);
  }, 600_000);

  it('takes over the files in a move from the embedded database, which then cannot delete them', async () => {
    const system = await systemWith();
    const backup = join(scratch, 'move.zip');
    await system.start();
    const before = await split(system);
    await system.halt();
    await sheetmill(['backup', backup], { env: system.env });

    system.env.DATABASE_URL = (await newDatabase()).url;
    expect(await sheetmill(['restore', backup], { env: system.env })).toMatchObject({ code: 0, stderr: '' });
    await system.start();
    expect((await before.download()).length).toBeGreaterThan(0);
    await split(system);
    await system.halt();

    delete system.env.DATABASE_URL;
    await expectNoStart(system, 'This database is older than .*');
  }, 600_000);

  it('stops sweeping, and says so, when the store changes hands while it runs', async () => {
    const system = await systemWith({ DATABASE_URL: (await newDatabase()).url, SHEETMILL_ORPHAN_MINUTES: '0.1' });
    await system.start();
    const env = { ...system.env, DATABASE_URL: (await newDatabase()).url };
    expect(await sheetmill(['adopt'], { env })).toMatchObject({ code: 0 });
    const complaints = () => system.log().match(/belong to another database.*Removing orphaned files failed/g) ?? [];
    const theirs = `inputs/${randomUUID()}`;
    await new FolderFileStore(join(system.dataFolder, 'files')).put(theirs, Readable.from([Buffer.from('theirs')]));
    const files = filesOf(system);
    await until('the API and the worker have both swept', () => complaints().length === 2);
    expect(filesOf(system)).toEqual(files);
  });

  describe('a store', () => {
    const newStore = () => new FolderFileStore(join(scratch, randomUUID()));
    const put = (store, key) => store.put(key, Readable.from([Buffer.from(key)]));

    /** A database and the part of Sheetmill that minds the store. */
    async function office(store, original?) {
      const { name, url: databaseUrl } = await newDatabase(original?.name);
      await migrate({ databaseUrl });
      const sql = { query: (query, params?) => queryOnce(connectionConfig({ databaseUrl }), query, params) };
      const installation = new Installation(sql, store);

      async function storeTask() {
        const id = randomUUID();
        for (const key of [`inputs/${id}`, `results/${id}-1`]) await put(store, key);
        await sql.query(
          `INSERT INTO tasks (id, kind, owner_id, owner_name, language, slot, holds_slot, options, phase, input_key)
           VALUES ($1, 'split', '', '', 'en', '', false, '{}', '{}', $2)`,
          [id, `inputs/${id}`],
        );
      }
      async function work() {
        await storeTask();
        installation.noteNewTask();
        await installation.confirm().catch(() => undefined);
      }
      return { name, sql, installation, storeTask, work, start: () => Installation.open(sql, store) };
    }

    it('without a mark goes only to a database that knows every file, whatever a crash has left', async () => {
      const store = newStore();
      const owner = await office(store);
      await owner.storeTask();
      const older = await office(store, owner);
      await owner.storeTask();
      await owner.sql.query('UPDATE tasks SET expired = true');
      for (const key of [`inputs/${randomUUID()}.1.partial`, `passwords/${randomUUID()}`, 'notes.txt'])
        await put(store, key);

      await expect((await office(store)).start()).rejects.toThrow('holds 4 files that this database does not know');
      await expect(older.start()).rejects.toThrow('holds 2 files that');
      await Promise.all([owner.start(), owner.start(), owner.start()]);
      await expect(older.start()).rejects.toThrow('is older');
    });

    it('that two copies of a database both write to is swept by neither, until one adopts it', async () => {
      const store = newStore();
      const one = await office(store);
      await one.work();
      const two = await office(store, one);
      await Promise.all([one.start(), two.start()]);

      for (const copy of [one, two, one, one, two]) await copy.work();
      for (const copy of [one, two]) await expect(copy.installation.confirm()).rejects.toThrow('or shares them');
      expect(JSON.parse(readFileSync(join(store.place, MARK_KEY), 'utf8')).tasks).toHaveLength(2);

      await one.installation.adopt();
      await expect(two.start()).rejects.toThrow('belong to another database');
      await one.start();
    });

    it('that is older than its database, or has lost its mark, is marked again', async () => {
      const store = newStore();
      const mark = join(store.place, MARK_KEY);
      const owner = await office(store);
      await owner.work();
      const older = readFileSync(mark);
      await owner.work();
      const newest = readFileSync(mark);
      for (const setBack of [() => writeFileSync(mark, older), () => rmSync(mark)]) {
        setBack();
        await owner.start();
        expect(readFileSync(mark)).toEqual(newest);
      }
    });

    it.each(['', '{"installation"', 'null', '{"tasks":[1]}'])('whose mark reads %j is left alone', async (content) => {
      const store = newStore();
      const owner = await office(store);
      await owner.work();
      writeFileSync(join(store.place, MARK_KEY), content);
      await expect(owner.start()).rejects.toThrow('is damaged');
      await owner.installation.adopt();
      await owner.start();
    });
  });
});
