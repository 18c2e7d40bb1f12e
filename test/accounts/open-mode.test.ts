import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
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

const GUESTS_PER_MINUTE = 20;
let system;

beforeAll(async () => {
  system = await startSystem({
    env: {
      SHEETMILL_ALLOWED_HOSTS: 'sheets.office.example',
      SHEETMILL_TRUST_PROXY: 'loopback',
      SHEETMILL_GUESTS_PER_MINUTE: String(GUESTS_PER_MINUTE),
      SHEETMILL_REQUESTS_PER_SECOND: '50',
    },
  });
});
afterAll(() => system?.stop());

/** `fetch` would not send another Host. */
const statusForHost = (host, headers = {}) =>
  new Promise((resolve, reject) => {
    get(`${system.url}/api/v1/auth`, { headers: { host, ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', reject);
  });

describe('guests', () => {
  it('get a cookie with the first response, and keep their name', async () => {
    const guest = new User(system.url);
    const first = await guest.request('GET', '/me');
    expect(first.headers.get('set-cookie')).toMatch(/^sheetmill_guest=[\w-]{43};.*; HttpOnly; SameSite=Lax$/);
    const second = await guest.request('GET', '/me');
    expect(second.headers.get('set-cookie')).toBeNull();
    expect(await second.json()).toEqual(await first.json());
  });

  it('are not what a wrong key falls back to, but are what a proxy’s Basic password does', async () => {
    const withHeader = (authorization) => statusOf(new User(system.url), 'GET', '/me', { headers: { authorization } });
    for (const wrong of ['Bearer wrong', 'Bearer', 'Token wrong']) expect(await withHeader(wrong)).toBe(401);
    expect(await withHeader('Basic b2ZmaWNlOnB3')).toBe(200);
  });

  it('keep their tasks at sign-in, also where the account has an active one under the same Idempotency-Key', async () => {
    const sameKey = { 'idempotency-key': 'monday' };
    const person = await newPerson(system);
    const own = await askingTask(person, sameKey);
    const guest = await User.at(system.url);
    const tasks = [await finishedTask(guest), await askingTask(guest, sameKey)];
    const formerSelf = Object.assign(new User(system.url), { cookies: new Map(guest.cookies) });
    const { ended } = await openStream(formerSelf, tasks[1]);

    await signIn(system, person.name, PASSWORD, guest);
    expect(await ended).toEqual([]);
    expect(await formerSelf.items('/tasks')).toEqual([]);
    expect((await person.items('/tasks')).map(({ task_id, created_by }) => [task_id, created_by])).toEqual(
      [tasks[1], tasks[0], own].map(({ task_id }) => [task_id, person.name]),
    );
    for (const task of [tasks[1], own]) await person.act(task, 'answer', { column: 'Region' });
    for (const task of [tasks[1], own]) expect((await person.wait(task)).status).toBe('success');
  });
});

describe('a page elsewhere', () => {
  it.each([
    ['localhost:3000', 200],
    ['[::1]:3000', 200],
    ['192.168.1.20', 200],
    ['Sheets.Office.Example:8080', 200],
    ['rebound.example', 403],
    ['localhost.rebound.example', 403],
    ['127.0.0.1.rebound.example', 403],
  ])('reaches the host %s with %i', async (host, status) => {
    expect(await statusForHost(host)).toBe(status);
  });

  it('cannot vouch for its own host', async () => {
    expect(await statusForHost('rebound.example', { 'x-forwarded-host': 'localhost' })).toBe(403);
  });

  it('cannot upload, sign in or sign out with the browser’s cookies', async () => {
    const person = await newPerson(system);
    const upload = async (headers) => (await person.upload('/splits', ORDERS, { queue: true }, { headers })).status;
    for (const headers of [
      { origin: 'https://elsewhere.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect(await upload(headers)).toBe(403);
      expect(await statusOf(person, 'DELETE', '/session', { headers })).toBe(403);
      expect(
        await statusOf(person, 'POST', '/session', { headers, json: { name: person.name, password: PASSWORD } }),
      ).toBe(403);
    }
    expect(await person.items('/tasks')).toEqual([]);
    expect([await upload({ origin: system.url }), await upload({ 'sec-fetch-site': 'same-origin' })]).toEqual([
      202, 202,
    ]);
  });
});

describe('rate limits', () => {
  it('slow one caller down for a moment, and nobody else', async () => {
    const [hasty, calm] = [await User.at(system.url), await User.at(system.url)];
    const burst = () => Promise.all(Array.from({ length: 80 }, () => hasty.request('GET', '/me')));
    const refused = await until('a burst is refused', async () => (await burst()).find(({ status }) => status === 429));
    expect([(await refused.json()).code, refused.headers.get('retry-after')]).toEqual(['rate_limited', '1']);
    expect(await statusOf(calm, 'GET', '/me')).toBe(200);
    await until('the caller is let in again', async () => (await statusOf(hasty, 'GET', '/me')) === 200);
  });

  it('count an address’s new guests, made-up cookies too, and spare those it has', async () => {
    const office = { 'x-forwarded-for': '192.0.2.7' };
    const guests = Array.from({ length: GUESTS_PER_MINUTE }, () => new User(system.url));
    for (const guest of guests) expect(await statusOf(guest, 'GET', '/me', { headers: office })).toBe(200);
    const newcomer = (headers) => statusOf(new User(system.url), 'GET', '/me', { headers });
    expect(await newcomer(office)).toBe(429);
    expect(await newcomer({ ...office, cookie: `sheetmill_guest=${'a'.repeat(43)}` })).toBe(429);
    expect(await statusOf(guests[0], 'GET', '/me', { headers: office })).toBe(200);
    expect(await newcomer({ 'x-forwarded-for': '192.0.2.8' })).toBe(200);
  });
});

it('ends a stream whose key was revoked with no message, as the command line does', async () => {
  const script = await newKey(await newPerson(system));
  const { ended } = await openStream(script, await askingTask(script));
  await system.sql('DELETE FROM credentials WHERE id = $1', [script.keyId]);
  expect(await ended).toEqual([]);
});

describe('a dataset’s rules', () => {
  const dataset = 'intermediary_persons';
  const PERSON = '姓名,证件号码\n张三,11010519491231002X\n';
  const rulesPath = `/admin/datasets/${dataset}/access`;
  const admin = () => new User(system.url, system.adminKey);
  const mayDo = async (user) => ({
    see: (await user.items('/datasets')).some(({ name }) => name === dataset),
    read: await statusOf(user, 'GET', `/datasets/${dataset}/records`),
    export: await statusOf(user, 'POST', '/exports', { json: { dataset, queue: true } }),
    import: (await user.upload('/imports', PERSON, { dataset, queue: true }, { name: 'people.csv' })).status,
  });

  it('limit who reads and who imports, and never an admin', async () => {
    const [clerk, reader, outsider] = [await newPerson(system), await newPerson(system), await newPerson(system)];
    const rules = { read: [clerk.name, reader.name].sort(), import: [clerk.name, outsider.name].sort() };
    expect(await admin().json('PUT', rulesPath, { json: rules })).toEqual(rules);

    const everything = { see: true, read: 200, export: 202, import: 202 };
    const nothing = { see: false, read: 403, export: 403, import: 403 };
    expect(await mayDo(clerk)).toEqual(everything);
    expect(await mayDo(admin())).toEqual(everything);
    expect(await mayDo(reader)).toEqual({ ...everything, import: 403 });
    expect(await mayDo(outsider)).toEqual(nothing);
    expect(await mayDo(await User.at(system.url))).toEqual(nothing);

    await admin().json('PUT', rulesPath, { json: { read: null, import: null } });
    expect(await mayDo(outsider)).toEqual(everything);
  });

  it('also hold for the tasks that someone started before losing access', async () => {
    const clerk = await newPerson(system);
    const options = { dataset, update_existing: true };
    const ended = await clerk.run('/imports', PERSON.replace('张三', '张叁'), options, { name: 'people.csv' });
    const asking = await clerk.run('/imports', PERSON, { ...options, review: true }, { name: 'people.csv' });
    await admin().json('PUT', rulesPath, { json: { read: [], import: null } });
    expect(await statusOf(clerk, 'POST', `/tasks/${asking.task_id}/answer`, { json: { confirm: true } })).toBe(403);
    for (const verb of ['retry', 'undo'])
      expect(await statusOf(clerk, 'POST', `/tasks/${ended.task_id}/${verb}`, { json: {} })).toBe(403);
  });

  it('name an unknown account or dataset', async () => {
    const put = (path, read) => admin().refusal('PUT', path, { json: { read, import: null } });
    expect(await put(rulesPath, ['nobody-here'])).toMatchObject({
      status: 400,
      detail: expect.stringContaining('nobody-here'),
    });
    expect(await put('/admin/datasets/missing/access', null)).toMatchObject({ status: 404 });
  });
});
