/** Builds a commit in a clone of its own, uses it as an office would, and keeps what it stored. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { xlsx } from '../support/books/build.js';
import { launch } from '../support/command.js';
import { removeFolder, ROOT, run, temporaryFolder } from '../support/project.js';
import { freePort } from '../support/service.js';
import { ACCOUNT } from '../support/used-system.js';
import { User } from '../support/user.js';
import { viewOfOffice } from './office-view.js';
import { pack } from './packed-folder.js';

const STAFF = {
  fields: [
    { name: 'id', type: 'string' },
    { name: 'name', title: '姓名', type: 'string', constraints: { required: true } },
    { name: 'mail', type: 'string', format: 'email', constraints: { unique: true } },
    { name: 'grade', type: 'integer' },
    { name: 'pay', type: 'number' },
    { name: 'active', type: 'boolean' },
    { name: 'joined', type: 'date' },
    { name: 'seen', type: 'datetime' },
  ],
  primaryKey: ['id'],
};

const HIRED = `id,姓名,mail,grade,pay,active,joined,seen
S-1,"李, ""雷"" 𠮷",lei@example.com,9007199254740993,12345678901234567.891,true,2021-03-04,2021-03-04 05:06:07
S-2,韩梅梅,mei@example.com,2,100.50,false,2020-12-31,
S-3,Leaver,,,,,,
S-4,Mistyped,,many,,,,
`;

const SALES = [
  ['Region', 'Amount'],
  ['华南', 10],
  ['North', 20],
  ['华南', 30],
];

/** What administrators do in SQL, and a backup of any version must survive. */
const BY_HAND = `
  CREATE TYPE mood AS ENUM ('glad', 'sad');
  ALTER TABLE records_staff ADD "Desk No." integer DEFAULT 7, ADD mood mood DEFAULT 'glad';
  ALTER TABLE accounts ADD department text DEFAULT '财务';
  ALTER TABLE records_staff ALTER name DROP NOT NULL, ALTER grade TYPE text, ALTER joined TYPE timestamp, DROP active;
  UPDATE records_staff SET name = NULL, grade = 'n/a', joined = '2020-12-31 08:30' WHERE id = 'S-2'`;

async function work(url, sheetmill) {
  for (const account of [[ACCOUNT.name], ['ada', '--admin'], ['leaver']]) {
    await sheetmill(['users', 'add', ...account], ACCOUNT.password);
  }
  const keys = {
    member: await sheetmill(['users', 'key', ACCOUNT.name, '--label', 'nightly']),
    admin: await sheetmill(['users', 'key', 'ada']),
    disabled: await sheetmill(['users', 'key', 'leaver']),
  };
  await sheetmill(['users', 'disable', 'leaver']);
  const [admin, user] = [await User.at(url, keys.admin), await User.at(url, keys.member)];

  await admin.json('PUT', '/admin/datasets/staff', { json: STAFF });
  await admin.json('PUT', '/admin/datasets/staff/access', { json: { read: [ACCOUNT.name], import: [ACCOUNT.name] } });
  await admin.json('PUT', '/admin/datasets/rooms', {
    json: { fields: [{ name: 'room' }, { name: 'seats', type: 'integer' }], primaryKey: ['room'] },
  });
  await admin.json('PUT', '/admin/datasets/rooms/access', { json: { read: null, import: null } });
  const load = (dataset, rows, options) =>
    user.run('/imports', rows, { dataset, ...options }, { name: `${dataset}.csv` });

  const tasks = {};
  tasks.imported = await load('staff', HIRED);
  await user.json('DELETE', '/datasets/staff/records/S-3');
  tasks.updated = await load('staff', 'id,姓名,pay\nS-2,韩梅梅,200\nS-5,Newcomer,1\n', { update_existing: true });

  tasks.rooms = await load('rooms', 'room,seats\nA,4\nB,few\n');
  tasks.retried = await user.wait(
    await user.act(tasks.rooms, 'retry', { fixes: [{ row: 3, values: { seats: '6' } }] }),
  );
  tasks.undone = await load('rooms', 'room,seats\nC,8\n');
  tasks.undo = await user.wait(await user.act(tasks.undone, 'undo'));
  tasks.reviewing = await load('rooms', 'room,seats\nA,5\n', { update_existing: true, review: true });
  tasks.exported = await user.wait(await user.post('/exports', { dataset: 'staff' }));

  const sales = xlsx(SALES);
  tasks.split = await user.run('/splits', sales, { column: 'Region' }, { name: '销售.xlsx' });
  tasks.deleted = await user.run('/splits', sales, { column: 'Region' });
  await user.json('DELETE', `/tasks/${tasks.deleted.task_id}/files`);
  tasks.unreadable = await user.run('/splits', sales.subarray(0, 200), { column: 'Region' });
  tasks.asking = await user.run('/splits', sales, { password: 'workbook-secret' });

  const ids = Object.fromEntries(Object.entries(tasks).map(([name, { task_id }]) => [name, task_id]));
  return { keys, ids, view: await viewOfOffice(admin, ids) };
}

export async function makeFixtures(commit) {
  const scratch = temporaryFolder('fixtures');
  const [clone, data] = [join(scratch, 'clone'), join(scratch, 'data')];
  await run('git', ['clone', '--quiet', ROOT, clone]);
  await run('git', ['checkout', '--quiet', commit], { cwd: clone });
  await run('npm', ['run', 'build', '--', 'server'], { cwd: clone });
  const { version } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  const folder = join(ROOT, 'test/fixtures', `release-${version}`);
  mkdirSync(folder, { recursive: true });

  const env = {
    PORT: String(await freePort()),
    SHEETMILL_DATA: data,
    // Its tasks must not expire while the fixture is in use.
    SHEETMILL_RETENTION_DAYS: '36500',
    // A worker is named after its machine.
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
      `import os from 'os'; import module from 'module'; os.hostname = () => 'office'; module.syncBuiltinESMExports()`,
    )}`,
  };
  const command = [process.execPath, join(clone, 'bin/sheetmill.js')];
  async function sheetmill(args, input = '') {
    const { child, ended } = launch([...command, ...args], { env });
    child.stdin.end(input);
    const { code, stdout, stderr } = await ended;
    if (code !== 0) throw new Error(`sheetmill ${args.join(' ')} ended with ${code}: ${stderr}`);
    return stdout.trim();
  }

  const server = launch(command, { env });
  try {
    await server.prints('Sheetmill is ready');
    const saved = await work(`http://127.0.0.1:${env.PORT}`, sheetmill);
    writeFileSync(join(folder, 'office.json'), `${JSON.stringify({ commit, ...saved }, null, 1)}\n`);
    await sheetmill(['backup', join(folder, 'backup.zip')]);
    server.child.kill('SIGTERM');
    await server.ended;
    pack(data, join(folder, 'data.zip.br'));

    await sheetmill(['sql', '--write', BY_HAND]);
    await sheetmill(['backup', join(folder, 'backup-changed-by-hand.zip')]);
  } finally {
    server.child.kill('SIGTERM');
    await server.ended;
    removeFolder(scratch);
  }
}
