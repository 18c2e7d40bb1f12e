import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SqlClient } from '#platform/database/sql-client';
import { operationsOf } from '../api/document.js';
import { startCluster } from '../support/cluster.js';
import { lacks } from '../support/programs.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import {
  ADMINS_ONLY,
  changeAccount,
  EVERYONE,
  load,
  newPayroll,
  paysIn,
  SECRET,
  setAccess,
  waitingReview,
} from './payroll.js';
import {
  askingTask,
  finishedTask,
  newKey,
  newPerson,
  openStream,
  ORDERS,
  PASSWORD,
  signIn,
  statusOf,
} from './people.js';

const ACCESS_LOST = { status: 'cancelled', message: expect.stringContaining('lost the access') };
const DISABLED = { status: 'cancelled', message: expect.stringContaining('was disabled') };
const WITHHELD = { withheld: true, action: null, download_url: null, result: null, details: [] };

const exported = async (user, options) => user.wait(await user.post('/exports', options));

describe('in open mode', () => {
  let system, admin;

  beforeAll(async () => {
    system = await startSystem();
    admin = await User.at(system.url, system.adminKey);
  });
  afterAll(() => system?.stop());

  /** The routes under a task that do not refuse its owner. A new route is among them unless it is guarded. */
  async function routesOpenTo(owner, task) {
    const open = [];
    for (const { method, path, operationId } of operationsOf(await admin.get('/api/openapi.json'))) {
      if (!path.includes('/tasks/{id}') || operationId === 'deleteTaskFiles') continue;
      const response = await owner.request(method, path.replace('{id}', task.task_id).replace(/{\w+}/, '1'));
      expect(await response.text()).not.toContain(SECRET);
      if (response.status !== 403) open.push(operationId);
    }
    return open.sort();
  }
  const SHOW_ONLY_THE_TASK = ['cancelTask', 'getTask', 'planTaskFilesDeletion', 'streamTask'];

  describe.each([
    ['a member', () => newPerson(system)],
    ['a guest', () => User.at(system.url)],
  ])('%s who loses a dataset', (_, newOwner) => {
    it('gets nothing from earlier tasks by any route, until the access is given back', async () => {
      const [owner, dataset] = [await newOwner(), await newPayroll(admin)];
      const imported = await load(owner, dataset, '1,taken\n2,b');
      const tasks = [
        imported,
        await owner.wait(await owner.act(imported, 'undo')),
        await exported(owner, { dataset, q: SECRET }),
        await waitingReview(owner, dataset),
      ];
      const split = await finishedTask(owner);
      expect(JSON.stringify(tasks[3].action)).toContain(SECRET);
      const seen = (await owner.request('GET', `/tasks/${imported.task_id}`)).headers.get('etag');

      await setAccess(admin, dataset, ADMINS_ONLY);
      for (const task of tasks) {
        expect(await routesOpenTo(owner, task)).toEqual(SHOW_ONLY_THE_TASK);
        expect(await owner.read(task)).toMatchObject({ ...WITHHELD, message: expect.stringContaining('no longer') });
      }
      for (const path of ['/tasks', '/tasks/recover']) {
        const { items } = await owner.get(path);
        expect(JSON.stringify(items)).not.toContain(SECRET);
        expect(items.filter(({ withheld }) => !withheld).map(({ kind }) => kind)).toEqual(['split']);
      }
      const headers = { 'if-none-match': seen, 'cache-control': 'max-age=0' };
      expect(await statusOf(owner, 'GET', `/tasks/${imported.task_id}`, { headers })).toBe(200);
      expect(await owner.download(split)).not.toHaveLength(0);
      expect(await admin.download(tasks[2])).not.toHaveLength(0);

      await setAccess(admin, dataset, EVERYONE);
      expect(await owner.read(tasks[2])).toEqual(tasks[2]);
      expect(await owner.items(`/tasks/${imported.task_id}/failures`)).toHaveLength(1);
    });
  });

  it('cancels the waiting and the queued import of someone who loses the dataset, and nobody else’s', async () => {
    const [member, colleague, dataset] = [await newPerson(system), await newPerson(system), await newPayroll(admin)];
    const options = { dataset, queue: true, update_existing: true };
    const lost = [
      await waitingReview(member, dataset),
      await member.submit('/imports', 'id,pay\n1,overwritten\n', options, { name: 'b.csv' }),
    ];
    const kept = [await waitingReview(colleague, dataset), await askingTask(member)];

    await setAccess(admin, dataset, { read: [colleague.name], import: null });
    for (const task of lost) expect(await admin.read(task)).toMatchObject(ACCESS_LOST);
    for (const task of kept) expect((await admin.read(task)).status).toBe('action_required');
    expect((await admin.get(`/tasks/${lost[0].task_id}/timeline`)).items.at(-1).actor).toBe('admin');
    expect(await paysIn(admin, dataset)).toEqual([SECRET]);
  });

  it('lets someone who may still read see their tasks, but run none that writes', async () => {
    const [member, dataset] = [await newPerson(system), await newPayroll(admin)];
    const [imported, waiting] = [await load(member, dataset, '1,taken\n2,b'), await waitingReview(member, dataset)];
    await setAccess(admin, dataset, { read: null, import: [] });
    expect(await member.read(waiting)).toMatchObject({ ...ACCESS_LOST, withheld: false });
    expect(await member.items(`/tasks/${imported.task_id}/failures`)).toHaveLength(1);
    expect((await exported(member, { dataset })).status).toBe('success');
    for (const verb of ['retry', 'undo'])
      expect(await statusOf(member, 'POST', `/tasks/${imported.task_id}/${verb}`, { json: {} })).toBe(403);
  });

  it('lets someone delete the files that are withheld from them, since they count towards the quota', async () => {
    const [member, dataset] = [await newPerson(system), await newPayroll(admin)];
    const task = await exported(member, { dataset });
    await setAccess(admin, dataset, ADMINS_ONLY);
    expect(await member.json('DELETE', `/tasks/${task.task_id}/files`)).toMatchObject({ ...WITHHELD, expired: true });
  });

  it('refuses an admin’s retry for an owner who may not run it, but not the admin’s own undo', async () => {
    const [member, dataset] = [await newPerson(system), await newPayroll(admin)];
    const [imported, split] = [await load(member, dataset, '1,taken\n2,b'), await finishedTask(member)];
    const retry = (task) => admin.refusal('POST', `/tasks/${task.task_id}/retry`, { json: {} });
    await setAccess(admin, dataset, ADMINS_ONLY);
    expect(await retry(imported)).toMatchObject({ status: 403, detail: expect.stringContaining(member.name) });
    await changeAccount(admin, member, { disabled: true });
    expect(await retry(split)).toMatchObject({ status: 403, detail: expect.stringContaining('disabled') });
    expect((await admin.wait(await admin.act(imported, 'undo'))).status).toBe('success');
  });

  it('takes the history, samples and closed datasets from an admin who is demoted', async () => {
    const [overseer] = [await newPerson(system, { role: 'admin' }), await newPerson(system, { role: 'admin' })];
    const [open, closed] = [await newPayroll(admin), await newPayroll(admin)];
    await setAccess(admin, closed, ADMINS_ONLY);
    const lost = [
      await exported(overseer, { history: {} }),
      await overseer.run('/samples', `id,pay\n1,${SECRET}\n`, {}, { name: 'sample.csv' }),
      await exported(overseer, { dataset: closed }),
      await waitingReview(overseer, closed),
    ];
    const kept = await exported(overseer, { dataset: open });

    await changeAccount(admin, overseer, { role: 'user' });
    for (const task of lost) expect(await routesOpenTo(overseer, task)).toEqual(SHOW_ONLY_THE_TASK);
    expect(await admin.read(lost[3])).toMatchObject(ACCESS_LOST);
    expect(await overseer.download(kept)).not.toHaveLength(0);
  });

  it.each([
    ['by an admin', (member) => changeAccount(admin, member, { disabled: true })],
    [
      'with no message, as the command line does',
      ({ name }) => system.sql('UPDATE accounts SET disabled = true WHERE name = $1', [name]),
    ],
  ])('ends the active tasks of an account that is disabled %s', async (_, disable) => {
    const member = await newPerson(system);
    const done = await finishedTask(member);
    const active = [
      await askingTask(member),
      await member.submit('/splits', ORDERS, { column: 'Region', queue: true }, { name: 'orders.csv' }),
    ];
    await disable(member);
    for (const task of active) expect(await admin.wait(task, ({ finished_at }) => finished_at)).toMatchObject(DISABLED);
    expect(await admin.read(done)).toEqual(done);
  });

  describe('a session that has ended', () => {
    it.each([
      ['disabling', (member) => changeAccount(admin, member, { disabled: true })],
      ['a reset', (member) => changeAccount(admin, member, { password: 'another password' })],
      ['signing out', ({ headers }) => statusOf(new User(system.url), 'DELETE', '/session', { headers })],
    ])('by %s is refused again and again, until the browser signs out to be a guest', async (_, end) => {
      const member = await newPerson(system);
      await end(member);
      expect((await member.upload('/splits', ORDERS, { column: 'Region' })).status).toBe(401);
      expect(await member.refusal('GET', '/me')).toMatchObject({
        status: 401,
        detail: expect.stringContaining('signed out'),
      });
      await member.json('DELETE', '/session');
      expect((await member.get('/me')).role).toBe('guest');
    });

    it('does not keep the browser from signing in again', async () => {
      const member = await newPerson(system);
      await changeAccount(admin, member, { password: PASSWORD });
      await signIn(system, member.name, PASSWORD, member);
      expect(await statusOf(member, 'GET', '/me')).toBe(200);
    });
  });

  it('acts only as the person whom a request names', async () => {
    const [shown, browser] = [await newPerson(system, { name: '王芳 Li' }), await newPerson(system, { role: 'admin' })];
    const as = `as=${encodeURIComponent(shown.name)}`;
    const task = await finishedTask(shown);
    for (const [method, path, json] of [
      ['POST', '/me/keys', { label: 'by mistake' }],
      ['GET', `/tasks/${task.task_id}/download`],
      ['GET', `/tasks/${task.task_id}/events`],
      ['DELETE', '/session'],
    ])
      expect(await browser.refusal(method, `${path}?${as}`, { json })).toMatchObject({
        status: 409,
        code: 'caller_changed',
      });
    expect((await browser.get('/me/keys')).items).toEqual([]);

    const guest = await User.at(system.url);
    expect(await statusOf(shown, 'GET', `/tasks?${as}`)).toBe(200);
    expect(await statusOf(shown, 'GET', `/tasks?${as}&${as}`)).toBe(400);
    expect(await statusOf(guest, 'GET', `/tasks?${as}`)).toBe(401);
    expect(await statusOf(shown, 'GET', `/tasks?as=${guest.name}`)).toBe(409);
  });

  it('says what the caller may do, which does not keep a session alive', async () => {
    const member = await newPerson(system);
    const [open, readOnly, closed] = [await newPayroll(admin), await newPayroll(admin), await newPayroll(admin)];
    await setAccess(admin, readOnly, { read: [member.name], import: [] });
    await setAccess(admin, closed, { read: [], import: [member.name] });
    const { datasets, ...me } = await member.get('/me/access');
    expect([me, datasets[open], datasets[readOnly], datasets[closed]]).toEqual([
      { name: member.name, role: 'user' },
      'import',
      'read',
      undefined,
    ]);
    const { items } = await admin.get('/admin/accounts');
    expect(items.find(({ name }) => name === member.name).last_seen_at).toBeNull();
  });
});

describe.skipIf(lacks('postgres', 'redis'))('with two API processes', () => {
  const adminKey = 'admin-key-only-for-tests-0123456789';
  let cluster, first, admin;

  beforeAll(async () => {
    cluster = await startCluster({ apis: 2, env: { SHEETMILL_ADMIN_KEY: adminKey } });
    first = { url: cluster.apis[0].url, adminKey };
    admin = await User.at(cluster.apis[1].url, adminKey);
  });
  afterAll(() => cluster?.stop());

  it('ends the owner’s stream with a task that holds nothing, and an admin’s with the reason', async () => {
    const [member, dataset] = [await newPerson(first), await newPayroll(admin)];
    const task = await waitingReview(member, dataset);
    const streams = [await openStream(await newKey(member), task), await openStream(admin.through(first.url), task)];
    await setAccess(admin, dataset, ADMINS_ONLY);
    expect(await streams[0].ended).toMatchObject([{ ...WITHHELD, status: 'cancelled' }]);
    expect(await streams[1].ended).toMatchObject([{ ...ACCESS_LOST, withheld: false }]);
  });

  it('tells a page at one process of new rules and a new role that were saved at the other', async () => {
    const [member, dataset] = [await newPerson(first), await newPayroll(admin)];
    const events = (await member.request('GET', '/me/access/changes')).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    // One at the start, and one when its process first reads the rules.
    let heard = '';
    const hear = (count) =>
      until('it is told', async () => (heard += (await events.read()).value).match(/(?<!ping\n)data/g).length >= count);
    await hear(2);
    await setAccess(admin, dataset, ADMINS_ONLY);
    await hear(3);
    await changeAccount(admin, member, { role: 'admin' });
    await until('the stream has closed', async () => (await events.read()).done);
  });

  const closeDataset = (sql, dataset) => sql.query(`INSERT INTO access_rules VALUES ($1, NULL, '{}')`, [dataset]);
  const disable = (sql, _, { name }) => sql.query('UPDATE accounts SET disabled = true WHERE name = $1', [name]);
  const startImport = (member, dataset) => member.submit('/imports', 'id,pay\n3,c\n', { dataset }, { name: 'c.csv' });
  const startUndo = (member, _, imported) => member.act(imported, 'undo');

  it.each([
    ['an import whose owner loses the dataset', startImport, closeDataset, ACCESS_LOST],
    ['an undo whose owner loses the dataset', startUndo, closeDataset, ACCESS_LOST],
    ['an import whose owner is disabled', startImport, disable, DISABLED],
  ])('rolls back the batch of %s while the batch is under way', async (_, start, takeAway, ending) => {
    const [member, dataset] = [await newPerson(first), await newPayroll(admin)];
    const imported = await load(member, dataset, '2,b');
    const sql = await SqlClient.open({ connectionString: cluster.postgres.url });
    try {
      // The batch has passed the fence and holds its task's row, so no cancel can come before its commit.
      await sql.query('BEGIN');
      await sql.query('SELECT FROM datasets WHERE name = $1 FOR NO KEY UPDATE', [dataset]);
      const task = await start(member, dataset, imported);
      await until('the batch waits', async () => (await cluster.sql('SELECT FROM pg_locks WHERE NOT granted')).length);
      await takeAway(sql, dataset, member);
      await sql.query('COMMIT');
      expect(await admin.wait(task)).toMatchObject(ending);
    } finally {
      await sql.close();
    }
    expect(await paysIn(admin, dataset)).toEqual([SECRET, 'b']);
  });

  it('holds a guest’s running import to the access of the account that they sign in to', async () => {
    const [guest, member, dataset] = [await User.at(first.url), await newPerson(first), await newPayroll(admin)];
    const ahead = await waitingReview(guest, dataset);
    const task = await guest.submit('/imports', 'id,pay\n3,c\n', { dataset, queue: true }, { name: 'c.csv' });
    const sql = await SqlClient.open({ connectionString: cluster.postgres.url });
    try {
      // The job starts as the guest's, and stops at reading the dataset, before any batch holds its task's row.
      await sql.query('BEGIN');
      await sql.query('LOCK datasets');
      await guest.act(ahead, 'cancel');
      await until('the job waits', async () => (await cluster.sql('SELECT FROM pg_locks WHERE NOT granted')).length);
      await signIn(first, member.name, PASSWORD, guest);
      await sql.query('INSERT INTO access_rules SELECT $1, ARRAY[id::text] FROM accounts WHERE name = $2', [
        dataset,
        member.name,
      ]);
      await sql.query('COMMIT');
    } finally {
      await sql.close();
    }
    expect((await member.wait(task)).status).toBe('success');
  });
});
