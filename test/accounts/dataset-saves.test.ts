import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { ADMINS_ONLY, EVERYONE, PAYROLL } from './payroll.js';
import { newPerson, statusOf, uniqueName } from './people.js';

const withField = (name) => ({ ...PAYROLL, fields: [...PAYROLL.fields, { name }] });

describeBothWays('saving a dataset', (way) => {
  let system, admin, people;

  beforeAll(async () => {
    system = await startSystem({ way });
    admin = await User.at(system.url, system.adminKey);
    people = [];
    while (people.length < 6) people.push(await newPerson(system));
  });
  afterAll(() => system?.stop());

  const save = (path, json, version?) =>
    admin.request('PUT', path, { json, headers: version === undefined ? {} : { 'if-match': version } });
  const versionOf = async (path, user = admin) => (await user.request('GET', path)).headers.get('etag');

  describe.each([
    [
      'its fields',
      (name) => [`/datasets/${name}`, `/admin/datasets/${name}`],
      (number) => withField(`extra${number}`),
      ({ schema }) => schema,
    ],
    [
      'its access',
      (name) => Array(2).fill(`/admin/datasets/${name}/access`),
      (number) => ({ read: [people[number].name], import: null }),
      (rules) => rules,
    ],
  ])('%s', (_, pathsOf, edit, storedIn) => {
    async function loaded() {
      const name = uniqueName('pay');
      await save(`/admin/datasets/${name}`, PAYROLL);
      const [readPath, path] = pathsOf(name);
      return {
        path,
        readPath,
        version: await versionOf(readPath),
        stored: async () => storedIn(await admin.get(readPath)),
      };
    }

    it('is refused from a stale version, with what is stored now', async () => {
      const { path, readPath, version, stored } = await loaded();
      const first = await save(path, edit(0), version);
      expect([first.status, first.headers.get('etag')]).toEqual([200, await versionOf(readPath)]);
      const stale = await save(path, edit(1), version);
      expect(await stale.json()).toMatchObject({ status: 412, code: 'precondition_failed', current: edit(0) });
      expect(await stored()).toEqual(edit(0));
      expect((await save(path, edit(1), first.headers.get('etag'))).status).toBe(200);
    });

    it('has one winner among saves of one version at once', async () => {
      const { path, version, stored } = await loaded();
      const statuses = await Promise.all(
        people.map(async (_, number) => (await save(path, edit(number), version)).status),
      );
      expect([...statuses].sort()).toEqual([200, 412, 412, 412, 412, 412]);
      expect(await stored()).toEqual(edit(statuses.indexOf(200)));
    });

    it('takes a version that a proxy has changed in compressing, a list, `*` or none', async () => {
      const { path, readPath } = await loaded();
      const asSent = [
        (version) => `W/${version}`,
        (version) => version.replace(/"$/, '-gzip"'),
        (version) => `"other", ${version}`,
        () => '*',
        () => undefined,
      ];
      for (const [number, sent] of asSent.entries())
        expect((await save(path, edit(number), sent(await versionOf(`${readPath}?lang=zh`)))).status).toBe(200);
      for (const wrong of ['', '""', '"other"']) expect((await save(path, edit(5), wrong)).status).toBe(412);
    });
  });

  it('keeps the versions of fields and access apart, yet never caches what the reader may do', async () => {
    const name = uniqueName('pay');
    await save(`/admin/datasets/${name}`, PAYROLL);
    const version = await versionOf(`/datasets/${name}`, people[0]);
    const headers = { 'if-none-match': version, 'cache-control': 'max-age=0' };
    expect(await statusOf(people[0], 'GET', `/datasets/${name}`, { headers })).toBe(304);
    await save(`/admin/datasets/${name}/access`, { read: null, import: [] });
    expect((await people[0].json('GET', `/datasets/${name}`, { headers })).can_import).toBe(false);
    expect((await save(`/admin/datasets/${name}`, withField('extra'), version)).status).toBe(200);
  });

  it('creates none for a save that names a version', async () => {
    const name = uniqueName('pay');
    expect((await save(`/admin/datasets/${name}`, PAYROLL, '*')).status).toBe(412);
    expect(await statusOf(admin, 'GET', `/datasets/${name}`)).toBe(404);
  });

  it('creates one with its access or not at all, and by PUT as open as ever', async () => {
    const [closed, listed, open] = [uniqueName('pay'), uniqueName('pay'), uniqueName('pay')];
    const create = (name, access?) =>
      statusOf(admin, 'POST', '/admin/datasets', { json: { name, schema: PAYROLL, access } });
    const accessTo = (name) => admin.get(`/admin/datasets/${name}/access`);
    const rules = { read: [people[0].name], import: null };

    expect(await create(listed, { ...rules, import: ['nobody-here'] })).toBe(400);
    expect(await statusOf(admin, 'GET', `/datasets/${listed}`)).toBe(404);
    expect([await create(closed), await create(listed, rules), await create(closed, EVERYONE)]).toEqual([
      201, 201, 409,
    ]);
    expect(await create('Not a name')).toBe(400);
    await save(`/admin/datasets/${open}`, PAYROLL);
    expect([await accessTo(closed), await accessTo(listed), await accessTo(open)]).toEqual([
      ADMINS_ONLY,
      rules,
      EVERYONE,
    ]);
  });
});
