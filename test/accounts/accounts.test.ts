import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import {
  askingTask,
  finishedTask,
  newKey,
  newPerson,
  openStream,
  PASSWORD,
  signIn,
  statusOf,
  uniqueName,
} from './people.js';

describeBothWays('accounts mode', (way) => {
  let system, nobody, admin;
  const change = (name, json) => admin.json('PATCH', `/admin/accounts/${encodeURIComponent(name)}`, { json });
  const signInAs = (name, password, headers?) =>
    new User(system.url).request('POST', '/session', { json: { name, password }, headers });

  beforeAll(async () => {
    system = await startSystem({ way, env: { SHEETMILL_AUTH: 'accounts', SHEETMILL_TRUST_PROXY: 'loopback' } });
    nobody = new User(system.url);
    admin = await User.at(system.url, system.adminKey);
  });
  afterAll(() => system?.stop());

  it('has no default password: a printed link makes the first admin, once', async () => {
    const [, token] = await until('the link is printed', () => /#\/setup\?token=(\S+)/.exec(system.log()));
    const setUp = (json) =>
      statusOf(new User(system.url), 'POST', '/setup', { json: { token, password: PASSWORD, ...json } });
    expect(await nobody.get('/auth')).toEqual({ mode: 'accounts', needs_setup: true });
    expect(await setUp({ name: 'mallory', token: 'a guess' })).toBe(403);
    expect(await setUp({ name: 'admin' })).toBe(400);
    expect(await setUp({ name: 'first', password: 'short' })).toBe(400); // and the link is still good

    const race = await Promise.all(['first', 'second', 'third'].map((name) => setUp({ name })));
    expect(race.sort()).toEqual([201, 403, 403]);
    expect((await admin.get('/admin/accounts')).items).toMatchObject([{ role: 'admin' }]);
    expect((await nobody.get('/auth')).needs_setup).toBe(false);
  });

  it('always keeps an admin, even when two are removed at once', async () => {
    await newPerson(system, { role: 'admin' });
    const admins = (await admin.get('/admin/accounts')).items.filter(({ role }) => role === 'admin');
    const race = admins.map(({ name }, index) =>
      statusOf(admin, 'PATCH', `/admin/accounts/${name}`, { json: index % 2 ? { role: 'user' } : { disabled: true } }),
    );
    expect((await Promise.all(race)).filter((status) => status !== 200)).toEqual([409]);
    await newPerson(system, { role: 'admin' });
  });

  it('lets no guest in, not even to the API’s documents', async () => {
    for (const path of ['/me', '/api/docs', '/api/openapi.json']) {
      const response = await nobody.request('GET', path);
      expect([response.status, response.headers.get('www-authenticate'), (await response.json()).code]).toEqual([
        401,
        'Bearer',
        'unauthorized',
      ]);
    }
    expect(nobody.cookies.size).toBe(0);
  });

  it('stores no password, session or key, and logs none', async () => {
    const person = await newPerson(system);
    const secrets = [PASSWORD, (await newKey(person)).key, ...person.cookies.values()];
    const stored = JSON.stringify(
      await system.sql('SELECT * FROM accounts JOIN credentials ON account_id = accounts.id'),
    );
    expect(stored).toContain('$argon2id$v=19$m=19456,t=2,p=1$');
    for (const secret of secrets) expect(stored + system.log()).not.toContain(secret);
  });

  it('sets a Secure cookie only over HTTPS', async () => {
    const { name } = await newPerson(system);
    const cookieOver = async (protocol) =>
      (await signInAs(name, PASSWORD, { 'x-forwarded-proto': protocol })).headers.get('set-cookie');
    expect(await cookieOver('http')).toMatch(/; HttpOnly; SameSite=Lax$/);
    expect(await cookieOver('https')).toMatch(/; HttpOnly; Secure; SameSite=Lax$/);
  });

  it('takes a name in any letter case or width, and refuses one that could be mistaken', async () => {
    await newPerson(system, { name: '张伟 Li' });
    expect((await signIn(system, ' 张伟　ｌｉ ')).name).toBe('张伟 Li');
    const add = async (name) =>
      (await admin.refusal('POST', '/admin/accounts', { json: { name, password: PASSWORD } })).code;
    expect(await add('张伟 LI')).toBe('conflict');
    for (const name of [
      '',
      'Guest-1a2b3c4d',
      ' Ａdmin',
      'Sheetmill',
      '=cmd',
      'a\0b',
      'a\u202Eb',
      '../x',
      'x'.repeat(65),
    ])
      expect(await add(name)).toBe('invalid_request');
  });

  it('answers a wrong name as it does a wrong password', async () => {
    const { name } = await newPerson(system);
    const [known, ...unknown] = await Promise.all(
      [name, uniqueName(), '\0\uD800'].map(async (who) => (await signInAs(who, 'not the password')).json()),
    );
    expect(known.status).toBe(401);
    expect(unknown).toEqual([known, known]);
  });

  it('allows ten guesses, also sent at once, without locking out other addresses', async () => {
    const { name } = await newPerson(system);
    const guesser = { 'x-forwarded-for': '192.0.2.1' };
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, index) => signInAs(name, `guess ${index}`, guesser)),
    );
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);

    const refused = await signInAs(name, PASSWORD, guesser);
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(200);
    expect((await signInAs(name, PASSWORD)).status).toBe(200);
    await change(name, { password: 'a fresh password' });
    expect((await signInAs(name, 'a fresh password', guesser)).status).toBe(200);
  });

  it('lets an account’s tasks follow it to another browser and to its keys', async () => {
    const person = await newPerson(system);
    const task = await finishedTask(person);
    for (const same of [await signIn(system, person.name), await newKey(person)])
      expect((await same.get('/tasks/recover')).items).toMatchObject([
        { task_id: task.task_id, created_by: person.name },
      ]);
  });

  it('shows a key once, and lets no key make another', async () => {
    const person = await newPerson(system);
    const script = await newKey(person, 'nightly');
    const { items } = await person.get('/me/keys');
    expect(items).toEqual([
      {
        id: script.keyId,
        label: 'nightly',
        current: false,
        created_at: expect.any(String),
        last_used_at: expect.any(String),
      },
    ]);
    expect(await statusOf(script, 'POST', '/me/keys', { json: { label: 'more' } })).toBe(403);
    expect(await statusOf(new User(system.url, person.cookies.get('sheetmill_session')), 'GET', '/me')).toBe(401);
  });

  it('lets a session lapse after 14 idle days, but never a key', async () => {
    const person = await newPerson(system);
    const script = await newKey(person);
    await system.sql(
      `UPDATE credentials SET last_used_at = now() - interval '15 days' FROM accounts WHERE accounts.id = account_id AND name = $1`,
      [person.name],
    );
    expect([await statusOf(person, 'GET', '/me'), await statusOf(script, 'GET', '/me')]).toEqual([401, 200]);
  });

  describe('a revocation refuses the next request and ends open streams', () => {
    const signOut = ({ browser }) => statusOf(new User(system.url), 'DELETE', '/session', { headers: browser.headers });
    const endSession = async ({ person, browser }) => {
      const { id } = (await browser.get('/me/sessions')).items.find(({ current }) => current);
      await person.json('DELETE', `/me/sessions/${id}`);
    };
    const changePassword = ({ person }) =>
      person.json('PUT', '/me/password', { json: { current_password: PASSWORD, new_password: 'another password' } });

    it.each([
      ['revoking a key', ['script'], ({ person, script }) => person.json('DELETE', `/me/keys/${script.keyId}`)],
      ['signing out', ['browser'], signOut],
      ['signing another browser out', ['browser'], endSession],
      ['changing the password', ['browser'], changePassword],
      [
        'a reset',
        ['person', 'browser', 'script'],
        ({ person }) => change(person.name, { password: 'another password' }),
      ],
    ])('%s', async (_, revoked, revoke) => {
      const person = await newPerson(system);
      const callers = { person, browser: await signIn(system, person.name), script: await newKey(person) };
      const task = await askingTask(person);
      const streams = {};
      for (const [name, caller] of Object.entries(callers)) streams[name] = await openStream(caller, task);

      await revoke(callers);
      for (const name of revoked) expect(await streams[name].ended).toEqual([]);
      await admin.act(task, 'cancel');
      for (const [name, caller] of Object.entries(callers)) {
        expect(await statusOf(caller, 'GET', '/me')).toBe(revoked.includes(name) ? 401 : 200);
        if (!revoked.includes(name)) expect(await streams[name].ended).toMatchObject([{ status: 'cancelled' }]);
      }
    });

    it('disabling', async () => {
      const overseer = await newPerson(system, { role: 'admin' });
      const callers = [overseer, await newKey(overseer)];
      // Someone else's task, since the account's own would end, and their streams with them.
      const task = await askingTask(await newPerson(system));
      const streams = await Promise.all(callers.map((caller) => openStream(caller, task)));
      await change(overseer.name, { disabled: true });
      for (const { ended } of streams) expect(await ended).toEqual([]);
      for (const caller of callers) expect(await statusOf(caller, 'GET', '/me')).toBe(401);
    });

    it('taking the admin role away', async () => {
      const overseer = await newPerson(system, { role: 'admin' });
      const task = await askingTask(await newPerson(system));
      const { ended } = await openStream(overseer, task);
      await change(overseer.name, { role: 'user' });
      expect(await ended).toEqual([]);
      expect(await statusOf(overseer, 'GET', `/tasks/${task.task_id}`)).toBe(404);
    });
  });

  it('tells a disabled person so, and gives their keys back when enabled', async () => {
    const person = await newPerson(system);
    const script = await newKey(person);
    await change(person.name, { disabled: true });
    expect((await (await signInAs(person.name, PASSWORD)).json()).detail).toContain('disabled');
    await change(person.name, { disabled: false });
    expect([await statusOf(person, 'GET', '/me'), await statusOf(script, 'GET', '/me')]).toEqual([401, 200]);
  });

  it('changes a password only for someone who knows it', async () => {
    const person = await newPerson(system);
    const put = (current_password) =>
      statusOf(person, 'PUT', '/me/password', { json: { current_password, new_password: 'another password' } });
    expect([await put('a wrong guess'), await put(PASSWORD)]).toEqual([403, 204]);
    expect([
      (await signInAs(person.name, PASSWORD)).status,
      (await signInAs(person.name, 'another password')).status,
    ]).toEqual([401, 200]);
  });
});
