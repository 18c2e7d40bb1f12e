import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sheetmill } from '../support/command.js';
import { prepareSystem } from '../support/system.js';

let system;
beforeAll(async () => (system = await prepareSystem({ env: { SHEETMILL_AUTH: 'accounts' } })));
afterAll(() => system.stop());

const admin = (args, input?) => sheetmill(args, { env: system.env, input });

describe('while Sheetmill is stopped', () => {
  it('adds an account, and runs SQL', async () => {
    expect(await admin(['users', 'add', '王芳', '--admin'], 'the first password\n')).toMatchObject({ code: 0 });
    const { stdout } = await admin(['sql', 'SELECT name, role, last_seen_at FROM accounts']);
    expect(stdout).toBe('name  role   last_seen_at\n----  -----  ------------\n王芳  admin\n');
  });

  it('does not make a database in a mistyped folder', async () => {
    const env = { SHEETMILL_DATA: join(system.dataFolder, 'mistyped') };
    const { code, stderr } = await sheetmill(['sql', 'SELECT 1'], { env });
    expect([code, existsSync(env.SHEETMILL_DATA)]).toEqual([78, false]);
    expect(stderr).toContain('There is no database in');
  });
});

describe('while Sheetmill runs', () => {
  beforeAll(() => system.start());

  const signIn = (name, password) =>
    fetch(`${system.url}/api/v1/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name, password }),
    }).then(({ ok }) => ok);
  const accepts = (key) =>
    fetch(`${system.url}/api/v1/me`, { headers: { authorization: `Bearer ${key}` } }).then(({ ok }) => ok);

  it('adds, disables, enables and resets an account', async () => {
    await admin(['users', 'add', 'nightly'], 'the old password\r\n');
    expect(await signIn('nightly', 'the old password')).toBe(true);
    const key = (await admin(['users', 'key', 'nightly'])).stdout.trim();

    await admin(['users', 'disable', 'nightly']);
    expect(await accepts(key)).toBe(false);
    const listed = JSON.parse((await admin(['users', 'list', '--json'])).stdout);
    expect(listed).toMatchObject([{ name: 'nightly', disabled: true }, { name: '王芳' }]);

    await admin(['users', 'enable', 'nightly']);
    expect(await accepts(key)).toBe(true);

    await admin(['users', 'reset', 'nightly'], 'the new password');
    expect([await accepts(key), await signIn('nightly', 'the new password')]).toEqual([false, true]);
  });

  it('refuses a short password in a sentence', async () => {
    const refused = await admin(['users', 'add', 'short'], 'abc');
    expect(refused).toMatchObject({ code: 5, stderr: expect.stringMatching(/^[^\n]*10[^\n]*\n$/) });
  });

  it('prints JSON, and CSV in which text stays text', async () => {
    const select = `SELECT '=1+1' AS a, -5 AS b, 'x,"y"' AS c, date '2021-03-04' AS d, NULL AS e`;
    expect((await admin(['sql', '--csv'], select)).stdout).toBe(`a,b,c,d,e\n"'=1+1",-5,"x,""y""",2021-03-04,\n`);
    expect(JSON.parse((await admin(['sql', '--json', select])).stdout)).toEqual([
      { a: '=1+1', b: -5, c: 'x,"y"', d: '2021-03-04', e: null },
    ]);
  });

  it.each(['DELETE FROM accounts', 'COMMIT; DELETE FROM accounts'])('needs --write for %s', async (statement) => {
    expect(await admin(['sql', statement])).toMatchObject({ code: 1, stderr: expect.stringContaining('--write') });
    expect(await system.sql('SELECT name FROM accounts')).not.toHaveLength(0);
  });

  it('passes on what the database says of wrong SQL', async () => {
    const stderr = 'The database says: relation "nothing" does not exist.\n';
    expect(await admin(['sql', 'SELECT FROM nothing'])).toEqual({ code: 1, stdout: '', stderr });
  });

  it('changes data with --write, and keeps its settings to itself', async () => {
    await admin(['sql', '--write', `CREATE TABLE notes AS SELECT 1 AS n; SET search_path = 'nowhere'`]);
    expect(await system.sql('SELECT n FROM notes')).toEqual([{ n: 1 }]);
  });
});
