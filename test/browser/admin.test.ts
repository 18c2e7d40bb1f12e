import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { askingTask, finishedTask, newPerson, ORDERS, signIn, statusOf } from '../accounts/people.js';
import { rowsOf } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, setHidden, useBrowser } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { startSystem } from '../support/system.js';
import { until } from '../support/wait.js';

const PERSONS = { dataset: 'intermediary_persons' };
const BAD_ROWS = '姓名,证件号码\n张三,110105194912310021\n';

describe.skipIf(lacks('chromium'))('the admin pages', () => {
  const visit = useBrowser();
  let system, admin, clerk, sample;

  async function open(path, { as = admin, ...options } = {}) {
    const cookies = [...as.cookies].map(([name, value]) => ({
      name,
      value,
      domain: '127.0.0.1',
      path: '/',
      expires: -1,
      httpOnly: true,
      secure: false,
      sameSite: 'Lax',
    }));
    return visit(`${system.url}/#${path}`, { storageState: { cookies, origins: [] }, ...options });
  }
  const link = (page, name) => page.getByRole('link', { name, exact: true });
  const listed = (page) => page.locator('tbody a').allTextContents();
  async function choose(page, select, option) {
    await select.press('Enter');
    await page.getByRole('option', { name: option, exact: true }).click();
  }

  beforeAll(async () => {
    system = await startSystem({ env: { SHEETMILL_AUTH: 'accounts' } });
    [admin, clerk] = [await newPerson(system, { role: 'admin' }), await newPerson(system, { name: '王芳' })];
    // At 00:30 in Shanghai it is still the day before in UTC.
    for (const [name, daysAgo] of [
      ['older.csv', 2],
      ['yesterday.csv', 1],
      ['today.csv', 0],
    ]) {
      const { task_id } = await clerk.run('/imports', BAD_ROWS, PERSONS, { name });
      await system.sql(
        `UPDATE tasks SET created_at = date_trunc('day', now(), 'Asia/Shanghai') + interval '30 minutes' - interval '1 day' * $2 WHERE id = $1`,
        [task_id, daysAgo],
      );
    }
    await finishedTask(clerk);
    sample = await admin.run('/samples', ORDERS, {}, { name: 'orders.csv' });
  });
  afterAll(() => system?.stop());

  it('find yesterday’s failed import, and why it failed', async () => {
    const page = await open('/admin', { timezoneId: 'Asia/Shanghai' });
    await link(page, 'Every row failed').click();
    await button(page, 'Yesterday').click();
    await sees(page, /^1 task$/);
    await page.reload();
    await sees(page, '王芳');
    expect(await listed(page)).toEqual(['yesterday.csv']);

    const exported = rowsOf((await downloadFrom(button(page, 'Export to Excel'))).bytes);
    expect(exported).toHaveLength(2);
    expect(exported[1]).toEqual(expect.arrayContaining(['yesterday.csv', '王芳']));

    await link(page, 'yesterday.csv').click();
    const [{ task_id }] = await admin.items('/admin/tasks', { q: 'yesterday' });
    const [{ errors }] = await admin.items(`/tasks/${task_id}/failures`);
    await sees(page, errors[0].message);
    await page.goBack();
    await sees(page, /^1 task$/);
  });

  it('cancel and retry someone else’s task', async () => {
    const task = await askingTask(clerk);
    const page = await open('/admin/tasks');
    await page.getByLabel('Started by (whole name)').fill('王芳');
    await choose(page, page.getByRole('combobox', { name: 'All kinds' }), 'Split');
    await sees(page, /^2 tasks$/);
    await link(page, 'orders.csv').first().click();
    await button(page, 'Cancel').click();
    await button(page, /Retry|Try again/).click();
    const retry = await until('the retry exists', async () =>
      (await clerk.items('/tasks')).find(({ parent_id }) => parent_id === task.task_id),
    );
    expect((await clerk.read(task)).status).toBe('cancelled');
    await clerk.act(retry, 'cancel');
  });

  it('list a new task by themselves, count it as in progress, and export what was just typed, in words', async () => {
    const page = await open('/admin/tasks', { locale: 'zh-CN' });
    await link(page, 'today.csv').waitFor();
    const { task_id } = await clerk.run('/splits', ORDERS, { column: 'Region' }, { name: 'newest.csv' });
    await setHidden(page, false);
    await link(page, 'newest.csv').waitFor();

    const all = rowsOf((await downloadFrom(button(page, '导出到 Excel'))).bytes);
    expect(all[1].slice(0, 3)).toEqual([task_id, '拆分', '已完成']);
    await page.getByLabel('按文件名搜索').fill('older');
    const { name, bytes } = await downloadFrom(button(page, '导出到 Excel'));
    expect(name).toMatch(/^任务历史.\d{4}-\d\d-\d\d\.xlsx$/);
    expect(rowsOf(bytes).slice(1)).toEqual([expect.arrayContaining(['导入', '失败', 'older.csv', '所有行均失败'])]);

    const days = [{ day: '2026-03-04', tasks: { queued: 3, cancelled: 1 } }];
    const overview = { ...(await admin.get('/admin/overview')), days };
    await page.route(/\/api\/v1\/admin\/overview/, (route) => route.fulfill({ json: overview }));
    await page.goto(`${system.url}/#/admin/overview`);
    await page.getByRole('link', { name: /已取消 1 · 进行中 3$/ }).waitFor();
  });

  it('keep a member’s retried import apart from the admin’s own, and offer no retry that its owner may not run', async () => {
    const member = await newPerson(system);
    const asking = await member.run('/imports', 'a,b\n1,2\n', PERSONS, { name: 'theirs.csv' });
    const page = await open(`/tasks/${(await member.act(asking, 'cancel')).task_id}`);
    await button(page, 'Retry').click();
    await sees(page, 'An earlier task');
    const retried = page.url();
    await page.goto(`${system.url}/#/datasets/${PERSONS.dataset}`);
    await button(page, /^Import/).click();
    await page.getByRole('dialog').waitFor();
    expect(await page.getByRole('region', { name: 'theirs.csv' }).count()).toBe(0);

    await admin.json('PATCH', `/admin/accounts/${member.name}`, { json: { disabled: true } });
    await page.goto(retried);
    await page.reload();
    await sees(page.locator('p.soft'), new RegExp(`${member.name}.*disabled`));
    expect(await button(page, 'Retry').count()).toBe(0);
  });

  it('ask before they make an administrator, and begin a sign-in in its first field', async () => {
    const { name } = await newPerson(system);
    const page = await open('/admin/accounts');
    const roleOf = async () => (await admin.get('/admin/accounts')).items.find((one) => one.name === name).role;
    await button(page, `Manage ${name}`).click();
    await page.getByRole('menuitem', { name: 'Make an administrator' }).click();
    await sees(page.getByRole('dialog'), 'everyone’s tasks and files');
    expect(await roleOf()).toBe('user');
    await button(page.getByRole('dialog'), 'Make an administrator').click();
    await expect.poll(roleOf).toBe('admin');

    await page.goto(`${system.url}/#/sign-in`);
    await page.locator('[autocomplete=username]:focus').waitFor();
    await (await visit(system.url)).locator('[autocomplete=username]:focus').waitFor();
  });

  it('reset and disable an account, by keyboard', async () => {
    const { name } = await newPerson(system);
    const page = await open('/admin/accounts');
    async function manage(item, warning) {
      await button(page, `Manage ${name}`).press('Enter');
      await page.getByRole('menuitem', { name: item }).press('Enter');
      await sees(page.getByRole('dialog'), warning);
      await button(page.getByRole('dialog'), item).press('Enter');
    }
    await manage('Reset the password', 'API keys are revoked');
    const person = await signIn(system, name, await page.locator('code').textContent());
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Done').press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await manage('Disable', 'waiting tasks are cancelled');
    await sees(page.getByRole('row', { name }), 'Disabled');
    expect(await statusOf(person, 'GET', '/me')).toBe(401);
  });

  it('define a dataset from a sample, extend it, and limit who uses it', async () => {
    const stock = 'SKU,Count,Checked on\n007,3,2026-03-04\n008,3,2026-03-05\n';
    const page = await open('/admin/datasets');
    await link(page, 'Define a list').click();
    await chooseFile(page, 'Stock.csv', stock);
    const count = page.getByRole('group', { name: 'Count', exact: true });
    await choose(page, count.getByRole('combobox'), 'Number');
    await count.getByText('Required').click();
    await page.getByLabel('Code', { exact: true }).fill(PERSONS.dataset);
    await button(page, 'Create the list').click();
    await sees(page, 'There is already a list with the code');
    await page.getByLabel('Code', { exact: true }).fill('stock');
    await button(page, 'Create the list').click();

    const card = page.getByRole('region', { name: 'Stock' });
    await link(card, 'Edit the fields').click();
    await button(page, 'Add a field').click();
    await page.keyboard.type('Note');
    await button(page, 'Save').click();
    await button(card, 'Change access').click();
    await page.getByRole('radiogroup', { name: 'Who may read' }).getByText('Everyone').click();
    await page.getByRole('radiogroup', { name: 'Who may import' }).getByText('Only these people').click();
    await choose(page, page.getByRole('combobox', { name: 'Who may import: accounts' }), '王芳');
    await page.keyboard.press('Escape');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Save').click();
    await sees(card, '王芳');

    const { key, fields } = await admin.get('/datasets/stock');
    expect([key, fields.map(({ title, type, required }) => [title, type, required])]).toEqual([
      ['sku'],
      [
        ['SKU', 'string', true],
        ['Count', 'number', true],
        ['Checked on', 'date', false],
        ['Note', 'string', false],
      ],
    ]);
    expect((await clerk.run('/imports', stock, { dataset: 'stock' }, { name: 'stock.csv' })).status).toBe('success');
    expect((await (await newPerson(system)).get('/datasets/stock')).can_import).toBe(false);
  });

  it('are not offered to a member', async () => {
    const page = await open('/admin/accounts', { as: clerk });
    await page.waitForURL('**/#/split');
    expect(await link(page, 'Admin').count()).toBe(0);
  });

  it.each([
    ['in English, light and wide', {}],
    [
      'in Chinese, dark and on a phone',
      { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 375, height: 700 } },
    ],
  ])('have no flaw %s', async (_, options) => {
    const page = await open('/admin/overview', options);
    for (const [path, ready] of [
      ['/admin/overview', '.days a'],
      ['/admin/tasks', 'tbody a'],
      ['/admin/accounts', 'tbody button'],
      ['/admin/datasets', 'dd'],
      [`/admin/datasets/new?sample=${sample.task_id}`, '.fields'],
      ['/account', 'tbody tr'],
      ['/sign-in', '[autocomplete=username]'],
    ]) {
      await page.goto(`${system.url}/#${path}`);
      await page.locator(ready).first().waitFor();
      expect(await flawsOf(page), path).toEqual([]);
    }
  });
});
