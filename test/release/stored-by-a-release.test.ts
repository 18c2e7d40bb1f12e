import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sheetmill } from '../support/command.js';
import { removeFolder, ROOT } from '../support/project.js';
import { describeBothWays, prepareSystem } from '../support/system.js';
import { ACCOUNT } from '../support/used-system.js';
import { User } from '../support/user.js';
import { viewOfOffice } from './office-view.js';
import { unpack } from './packed-folder.js';

const FIXTURES = join(ROOT, 'test/fixtures');

async function emptySystem(way) {
  // However old the fixture is, its questions must still be open.
  const system = await prepareSystem({ way, env: { SHEETMILL_ANSWER_HOURS: '876000' } });
  onTestFinished(() => system.stop());
  return system;
}

async function expectWhole(system, { keys, ids, view }) {
  await system.start();
  const [admin, user] = [await User.at(system.url, keys.admin), await User.at(system.url, keys.member)];
  // A retry had got this failed row in, so it is listed only once that retry is undone.
  const mended = { ...view.tasks, rooms: { ...view.tasks.rooms, failures: [] } };
  expect(await viewOfOffice(admin, ids)).toMatchObject({ ...view, tasks: mended });

  await new User(system.url).post('/session', ACCOUNT);
  expect(await new User(system.url, keys.disabled).refusal('GET', '/tasks')).toMatchObject({ status: 401 });
  expect(await system.sql('SELECT dataset, deleted_by FROM deleted_records')).toEqual([
    { dataset: 'staff', deleted_by: ACCOUNT.name },
  ]);

  const [link] = (await user.post(`/tasks/${ids.split}/links`)).items;
  expect(await new User(system.url, link.token).get('/link')).toMatchObject({ file: link.file });

  const act = async (name, verb, json?) => user.wait(await user.act({ task_id: ids[name] }, verb, json));
  const stored = async (dataset, ...fields) =>
    (await user.items(`/datasets/${dataset}/records`)).map((record) => fields.map((field) => record[field]).join());

  for (const split of [await act('asking', 'answer', { column: 'Region' }), await act('split', 'retry')]) {
    expect(Object.keys(unzipSync(await user.download(split))).sort()).toEqual(['North.xlsx', '华南.xlsx']);
  }

  let reviewed = await act('reviewing', 'answer', { confirm: true });
  // A review that an older version made may be shown once more.
  if (reviewed.action?.option === 'confirm') reviewed = await act('reviewing', 'answer', { confirm: true });
  expect(reviewed).toMatchObject({ status: 'success', result: { updated: 1 } });
  expect(await act('retried', 'undo')).toMatchObject({ status: 'success' });
  expect(await stored('rooms', 'room', 'seats')).toEqual(['A,5']);
  expect(await user.items(`/tasks/${ids.rooms}/failures`)).toMatchObject(view.tasks.rooms.failures);

  expect(await act('updated', 'undo')).toMatchObject({ status: 'success' });
  expect(await stored('staff', 'id', 'pay')).toEqual(['S-1,12345678901234567.891', 'S-2,100.5']);
  const fixed = await act('imported', 'retry', { fixes: [{ row: 5, values: { grade: '4' } }] });
  expect(fixed).toMatchObject({ status: 'success', result: { inserted: 1 } });
  await act('imported', 'undo');
  expect(await stored('staff', 'id', 'grade')).toEqual(['S-4,4']);
}

describe.each(readdirSync(FIXTURES).filter((name) => name.startsWith('release-')))('what %s stored', (release) => {
  const fixture = (name) => join(FIXTURES, release, name);
  const office = JSON.parse(readFileSync(fixture('office.json'), 'utf8'));

  it('opens whole from its data folder, and its work can be carried on', async () => {
    const system = await emptySystem('embedded');
    removeFolder(system.dataFolder);
    unpack(fixture('data.zip.br'), system.dataFolder);
    // Old enough for the sweep.
    const files = join(system.dataFolder, 'files');
    for (const name of readdirSync(files, { recursive: true })) utimesSync(join(files, name), 0, 0);
    await expectWhole(system, office);
  });

  describeBothWays('its backup', (way) => {
    it('restores whole, and its work can be carried on', async () => {
      const system = await emptySystem(way);
      expect(await sheetmill(['restore', fixture('backup.zip')], { env: system.env })).toMatchObject({ code: 0 });
      await expectWhole(system, office);
    });
  });
});
