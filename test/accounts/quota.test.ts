import { expect, it, onTestFinished } from 'vitest';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { finishedTask } from './people.js';

it('lets an owner who is past their quota undo an import', async () => {
  // Room for both uploads, but not for the split's zip as well.
  const system = await startSystem({ env: { SHEETMILL_QUOTA_MB: '0.0001' } });
  onTestFinished(() => system.stop());
  const user = await User.at(system.url);
  const person = '姓名,证件号码\n张三,11010519491231002X\n';
  const imported = await user.run('/imports', person, { dataset: 'intermediary_persons' }, { name: 'people.csv' });
  await finishedTask(user);

  expect(await user.refusal('POST', `/tasks/${imported.task_id}/retry`)).toMatchObject({ code: 'quota_exceeded' });
  expect((await user.wait(await user.act(imported, 'undo'))).status).toBe('success');
});
