import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import officeCrypto from 'officecrypto-tool';
import { expect, it, onTestFinished } from 'vitest';
import { newKey, newPerson, signIn, uniqueName } from '../accounts/people.js';
import { entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { sheetmill } from '../support/command.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { User } from '../support/user.js';
import { admin, clerk, NOW, payroll, send, system } from './office.js';

export function recipeTests() {
  const nextMonth = () => xlsx([PAYROLL_HEADER, ...payslips(3, uniqueName(), 100)]);

  it('repeats a split and its mail, and is its owner’s alone', async () => {
    const { task } = await payroll(2, {
      drop_columns: 'Code',
      last_row: 3,
      doubtful: 'keep',
      review: true,
      confirm: true,
    });
    const saved = await clerk.json('PUT', `/recipes/${encodeURIComponent('工资/月')}`, {
      json: { task_id: task.task_id },
    });
    expect([saved.header, Object.keys(saved.options).sort()]).toEqual([
      PAYROLL_HEADER,
      ['column', 'drop_columns', 'email_column', 'made_for'],
    ]);
    await send(task, { ...NOW, subject: 'Saved with {Name}' });
    await clerk.json('PATCH', `/recipes/${encodeURIComponent('工资/月')}`, { json: { name: 'monthly' } });

    const next = await clerk.run('/splits', nextMonth(), { recipe: 'monthly' });
    const review = await send(next, {});
    expect([review.action.mail.count, review.action.mail.shown.subject]).toEqual([3, 'Saved with Person A1']);
    await clerk.act(review, 'cancel');
    expect((await admin.upload('/splits', nextMonth(), { recipe: 'monthly' })).status).toBe(400);
    await clerk.json('DELETE', '/recipes/monthly');
    expect((await clerk.get('/recipes')).items.map(({ name }) => name)).not.toContain('monthly');
  });

  it('goes with a guest who signs in', async () => {
    const guest = await User.at(system.url);
    await guest.json('PUT', '/recipes/mine', { json: { task_id: (await payroll(2, {}, guest)).task.task_id } });
    await signIn(system, (await newPerson(system)).name, undefined, guest);
    expect((await guest.get('/recipes')).items.map(({ name }) => name)).toEqual(['mine']);
  });

  it('works in the command: by its name on a server, and from a file without one', async () => {
    const cwd = temporaryFolder('recipe');
    onTestFinished(() => removeFolder(cwd));
    const { task } = await payroll(2, { name_template: '{Name}' });
    writeFileSync(
      join(cwd, 'pay.json'),
      JSON.stringify(await clerk.json('PUT', '/recipes/cli', { json: { task_id: task.task_id } })),
    );
    writeFileSync(join(cwd, 'april.xlsx'), nextMonth());
    writeFileSync(join(cwd, 'list.csv'), 'No,Password\nE1,one-1\nE2,two-2\nE3,three-3\n');
    const env = { SHEETMILL_KEY: (await newKey(clerk)).key };
    const splitWith = async (...flags) => {
      const out = `${flags.length}.zip`;
      const { code, stderr } = await sheetmill(
        ['split', 'april.xlsx', '--recipients', 'list.csv', '--out', out, ...flags],
        { cwd, env },
      );
      expect(code, stderr).toBe(0);
      const part = Buffer.from(entriesOf(readFileSync(join(cwd, out)))['Person C3.xlsx']);
      expect(rowsOf(await officeCrypto.decrypt(part, { password: 'three-3' }))[1][0]).toBe('E3');
    };
    await Promise.all([splitWith('--recipe', 'cli', '--url', system.url), splitWith('--recipe', 'pay.json')]);
  });
}
