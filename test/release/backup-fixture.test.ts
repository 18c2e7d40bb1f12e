import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { sheetmill } from '../support/command.js';
import { ROOT } from '../support/project.js';
import { describeBothWays, prepareSystem } from '../support/system.js';
import { ACCOUNT } from '../support/used-system.js';
import { User } from '../support/user.js';

const FIXTURES = join(ROOT, 'test/fixtures');
const backups = readdirSync(FIXTURES).filter((name) => /^backup-.*\.zip$/.test(name));

describeBothWays('the backup of a release', (way) => {
  it.each(backups)('%s restores, and its work can be carried on', async (backup) => {
    const saved = JSON.parse(readFileSync(join(FIXTURES, backup.replace(/zip$/, 'json')), 'utf8'));
    // However old the fixture is, its question must still be open.
    const system = await prepareSystem({ way, env: { SHEETMILL_ANSWER_HOURS: '876000' } });
    onTestFinished(() => system.stop());
    expect(await sheetmill(['restore', join(FIXTURES, backup)], { env: system.env })).toMatchObject({ code: 0 });
    await system.start();

    await new User(system.url).post('/session', ACCOUNT);
    const user = await User.at(system.url, saved.key);
    const [split, imported, asking] = ['split', 'imported', 'asking'].map((name) => ({ task_id: saved[name] }));

    const zip = await user.download(await user.read(split));
    expect(Object.keys(unzipSync(zip)).sort()).toEqual(['North.csv', '华南.csv']);
    expect(await user.items('/datasets/stock/records')).toMatchObject([
      { sku: 'A-1', count: '9007199254740993', sold: true, made: '2021-03-04', created_by: ACCOUNT.name },
      { sku: 'A-2', note: 'null', count: null },
    ]);
    expect(await user.items(`/tasks/${saved.imported}/failures`)).toMatchObject([{ errors: [{ field: 'count' }] }]);

    const answered = await user.wait(await user.act(asking, 'answer', { column: 'Region' }));
    expect(answered.result).toMatchObject({ rows: 3, files: 2 });
    expect((await user.wait(await user.act(imported, 'undo'))).status).toBe('success');
    expect(await user.items('/datasets/stock/records')).toEqual([]);
  });
});
