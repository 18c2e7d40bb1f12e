import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { KEPT, LEFT_OUT } from '../../apps/cli/src/backup/tables.js';
import { sheetmill } from '../support/command.js';
import { lacks } from '../support/programs.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { startReceiver } from '../support/receiver.js';
import { prepareSystem, startSystem } from '../support/system.js';
import { SALES, useEverything } from '../support/used-system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';

const scratch = temporaryFolder('backup');
const archive = join(scratch, '备份 1.zip');
let office, original;

const tablesOf = async (system) =>
  (await system.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).map(({ tablename }) => tablename);

/** Every row and every file, read without the backup's code. */
async function contentsOf(system) {
  const contents = {};
  for (const table of (await tablesOf(system)).filter((name) => !LEFT_OUT.includes(name))) {
    const rows = await system.sql(
      `SELECT to_jsonb(t)::text AS line FROM set_config('timezone', 'UTC', true), "${table}" t`,
    );
    contents[table] = rows.map(({ line }) => line).sort();
  }
  for (const kind of ['inputs', 'results']) {
    const folder = join(system.dataFolder, 'files', kind);
    for (const name of readdirSync(folder)) contents[`${kind}/${name}`] = readFileSync(join(folder, name), 'base64');
  }
  return contents;
}

async function another(options?) {
  const system = await prepareSystem(options);
  onTestFinished(() => system.stop());
  return system;
}

/** A copy of the archive, changed. */
function altered(name, change) {
  const entries = unzipSync(readFileSync(archive));
  entries[name] = strToU8(change(strFromU8(entries[name])));
  const path = join(scratch, 'altered.zip');
  writeFileSync(path, zipSync(entries));
  return path;
}

/** A list of recipients, links, a recipe, a corrected record, and a webhook that has been called. */
async function useConnections(system) {
  const admin = await User.at(system.url, system.adminKey);
  const receiver = await startReceiver((_, response) => response.end());
  await admin.post('/admin/webhooks', { url: receiver.url });
  const body = new FormData();
  body.set('column', 'Region');
  body.set('file', new Blob([SALES]), 'sales.csv');
  body.set('recipients', new Blob(['Region,Email\n华南,south@example.com\nNorth,north@example.com\n']), 'list.csv');
  const { task_id, status } = await admin.wait(await admin.json('POST', '/splits', { body }));
  expect(status).toBe('success');
  await admin.post(`/tasks/${task_id}/links`);
  await admin.json('PUT', '/recipes/monthly', { json: { task_id } });
  await admin.json('PATCH', '/datasets/stock/records/A-2', { json: { count: 3 } });
  const isDelivered = async () => (await system.sql(`SELECT bool_and(status = 'delivered') AS is FROM outbox`))[0].is;
  await until('the webhook has been called', isDelivered);
  receiver.close();
}

beforeAll(async () => {
  office = await startSystem();
  await useEverything(office);
  await useConnections(office);
  // More than one batch, with what trips up a reader of lines or of JSON.
  await office.sql(
    `INSERT INTO records_stock (sku, note) SELECT 'B-' || n, repeat($1, 100) FROM generate_series(1, 5000) n`,
    ['华\u2028\r\n'],
  );
  await office.sql(`UPDATE tasks SET checkpoint = 'null' WHERE file_name = 'gone.csv'`);
  expect(await sheetmill(['backup', archive], { env: office.env })).toMatchObject({ code: 0, stderr: '' });
  original = await contentsOf(office);
});
afterAll(async () => {
  await office.stop();
  removeFolder(scratch);
});

describe('a backup', () => {
  it('knows what to do with every table', async () => {
    const tables = (await tablesOf(office)).filter((name) => !name.startsWith('records_'));
    expect(tables.sort()).toEqual([...KEPT, ...LEFT_OUT].sort());
    for (const table of KEPT) expect(original[table], table).not.toHaveLength(0);
  });

  it('leaves out the password of a waiting workbook', () => {
    expect(readdirSync(join(office.dataFolder, 'files/passwords'))).toHaveLength(1);
    const entries = Object.values(unzipSync(readFileSync(archive)));
    expect(entries.filter((bytes) => strFromU8(bytes).includes('workbook-secret'))).toEqual([]);
  });

  it.skipIf(lacks('postgres', 'redis'))('carries every row and file to PostgreSQL, and back', async () => {
    const server = await another({ way: 'server' });
    await server.sql(`ALTER DATABASE postgres SET datestyle = 'German'`);
    await server.sql(`ALTER DATABASE postgres SET timezone = 'Asia/Shanghai'`);
    expect(await sheetmill(['restore', archive], { env: server.env })).toMatchObject({ code: 0, stderr: '' });
    expect(await contentsOf(server)).toEqual(original);

    const second = join(scratch, 'second.zip');
    await sheetmill(['backup', second], { env: server.env });
    // One that has been started, but not used, counts as empty.
    const laptop = await another();
    await laptop.start();
    await laptop.halt();
    expect(await sheetmill(['restore', second, '--keep-links'], { env: laptop.env })).toMatchObject({
      code: 0,
      stderr: '',
    });
    await laptop.start();
    expect(await contentsOf(laptop)).toEqual(original);

    // The links of a backup come back only as far as the database that it came from vouches for them.
    const linksAfter = async (backup, name) => {
      await server.sql(`CREATE DATABASE ${name}`);
      const beside = await another({ env: { DATABASE_URL: server.env.DATABASE_URL.replace(/postgres$/, name) } });
      const { stdout } = await sheetmill(['restore', backup], { env: beside.env });
      return [stdout, await beside.sql('SELECT number FROM links')];
    };
    await server.sql('DELETE FROM links WHERE number = 1');
    await laptop.sql('DELETE FROM links WHERE number = 2');
    await laptop.halt();
    const from = (folder) => altered('manifest.json', (it) => it.replace(office.dataFolder, folder));
    expect((await linksAfter(from(laptop.dataFolder), 'stopped'))[1]).toEqual([{ number: 1 }]);
    expect(await linksAfter(second, 'asked')).toEqual([expect.stringContaining('Left out 1 link '), [{ number: 2 }]]);
    expect(await linksAfter(from(join(scratch, 'gone')), 'unasked')).toEqual([
      expect.stringContaining('cannot be asked'),
      [],
    ]);
  });

  it('says when files are missing', async () => {
    removeFolder(join(office.dataFolder, 'files/results'));
    const partial = await sheetmill(['backup', join(scratch, 'partial.zip')], { env: office.env });
    expect(partial).toMatchObject({ code: 4, stderr: expect.stringContaining('2 files that tasks own') });
  });
});

describe('a restore is refused', () => {
  it.each([
    ['a changed row', () => altered('tables/tasks.jsonl', (rows) => rows.replace('split', 'spilt')), 'is damaged'],
    ['a newer format', () => altered('manifest.json', (it) => it.replace('"version": 1', '"version": 2')), 'newer'],
    ['a newer schema', () => altered('manifest.json', (it) => it.replace(/Tasks\d+/, 'Later1')), 'newer'],
    ['another kind of file', () => import.meta.filename, 'not a Sheetmill backup'],
  ])('for %s, before anything is made', async (_, path, sentence) => {
    const env = { SHEETMILL_DATA: join(scratch, 'untouched') };
    expect(await sheetmill(['restore', path()], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(sentence),
    });
    expect(existsSync(env.SHEETMILL_DATA)).toBe(false);
  });

  it('while Sheetmill runs, and over data', async () => {
    expect((await sheetmill(['restore', archive], { env: office.env })).stderr).toContain('stop it, then restore');
    await office.halt();
    expect((await sheetmill(['restore', archive], { env: office.env })).stderr).toContain('already holds data');
  });
});
