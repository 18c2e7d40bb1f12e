import { describe, expect, it } from 'vitest';
import { csv, entriesOf, workbook, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { User } from '../support/user.js';
import { ORDERS } from './files.js';
import { notices, pickColumn, useStack } from './stack.js';

const zipLink = (page) => page.getByRole('link', { name: /zip/ });
const zipOf = async (page) => entriesOf((await downloadFrom(zipLink(page))).bytes);
const openMore = (page) => page.getByText('More', { exact: true }).click();

describe.skipIf(lacks('chromium'))('a new user’s stumbles', () => {
  const stack = useStack();
  const admin = () => User.at(stack.system.url, stack.system.adminKey);

  it('shows a slip beside its field, keeps the form, and acts with what was just typed', async () => {
    const page = await stack.open('/split');
    const sheets = [
      { name: 'Orders', rows: [['Orders of May'], ...ORDERS] },
      { name: 'Spare', rows: [] },
    ];
    await chooseFile(page, 'orders.xlsx', workbook(sheets));
    await pickColumn(page, 'Region');
    await button(page, 'Spare').click();
    await sees(page.locator('.viewer'), '“Spare” is empty');

    await openMore(page);
    const lastRow = page.getByLabel('Last data row');
    await lastRow.fill('1');
    await lastRow.press('Enter');
    await sees(page.locator('details'), 'That did not work');
    expect([await lastRow.inputValue(), await page.getByRole('alert').count()]).toEqual(['', 1]);

    await page.getByLabel('File names').fill('{Order}');
    await button(page, 'Split').click();
    await page
      .getByRole('alert')
      .filter({ hasText: /That did not work.*\{Order\}/ })
      .waitFor();
    await page.getByText('More', { exact: true }).evaluate((summary) => (summary.parentElement.open = true));
    expect(await page.getByLabel('File names').inputValue()).toBe('{Order}');
    expect(await flawsOf(page)).toEqual([]);

    await page.getByLabel('File names').fill('{key}');
    await lastRow.fill('４');
    await button(page, 'Split').click();
    await sees(page.getByRole('list', { name: 'Your answers' }).or(page.locator('.verdict')), /Region|2 rows/);
    const [task] = await (await userOf(page, stack.system.url)).items('/tasks');
    expect(task.options).toMatchObject({ column: 'Region', last_row: 4 });
  });

  it('goes back to an earlier answer while the task asks, and after it has failed', async () => {
    const page = await stack.open('/split');
    await chooseFile(page, 'orders.xlsx', xlsx([...ORDERS, [4, 'NORTH', 40]]));
    await pickColumn(page, 'Region');
    await button(page, 'Preview').click();
    await page.locator('.choices').getByRole('button').first().click();
    await sees(page, 'will be split into 2 files');
    await button(page, 'Change: Similar values').click();
    await page.locator('.choices').getByRole('button').nth(1).click();
    await sees(page, 'will be split into 3 files');
    await button(page, 'Change: Split by').click();
    await sees(page, '3 groups');
    expect(await page.getByRole('list', { name: 'Your answers' }).count()).toBe(0);

    const schema = { fields: [{ name: 'id' }, { name: 'due', type: 'date', constraints: { maximum: '2021-03-31' } }] };
    await (await admin()).post('/admin/datasets', { name: 'dues', schema: { ...schema, primaryKey: 'id' } });
    await (await admin()).json('PUT', '/admin/datasets/dues/access', { json: { read: null, import: null } });
    const user = await userOf(page, stack.system.url);
    const asking = await user.run('/imports', 'id,due\na,03/04/2021\n', { dataset: 'dues' }, { name: 'dues.csv' });
    const failed = await user.wait(await user.act(asking, 'answer', { date_order: 'dmy' }));
    expect(failed.error_code).toBe('all_rows_failed');
    await page.goto(`${stack.system.url}/#/tasks/${failed.task_id}`);
    await button(page, 'Change: Date order').click();
    await button(page, asking.action.choices.find(({ value }) => value === 'mdy').label).click();
    await expect.poll(() => user.items('/datasets/dues/records')).toMatchObject([{ due: '2021-03-04' }]);
  });

  it('ends a script’s task on a wrong answer, as released, and has no way back from the first question', async () => {
    const user = await admin();
    const asking = await user.run('/splits', csv(ORDERS));
    expect(await user.refusal('POST', `/tasks/${asking.task_id}/back`, { json: {} })).toMatchObject({ status: 400 });
    const failed = await user.wait(await user.act(asking, 'answer', { column: 'Region', name_template: '{Order}' }));
    expect(failed).toMatchObject({ error_code: 'invalid_option', answers: [{ option: 'column' }] });
    expect((await user.json('DELETE', `/tasks/${failed.task_id}/files`)).answers).toEqual([]);
  });

  it('cancels while an answer hangs', async () => {
    const page = await stack.open('/split');
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await pickColumn(page, 'Region');
    await page.route(/\/answer/, () => {});
    await Promise.all([page.waitForRequest(/\/answer/), button(page, 'Split').click()]);
    await button(page, 'Cancel').click();
    await sees(page, 'The task was cancelled.');
  });

  it('gives a part’s true name as the example, and tells what “Split again” kept', async () => {
    const page = await stack.open('/split');
    const rows = [
      ['Team', 'Head', 'Pay'],
      ['R&D: labs [north], second floor, west wing', 'Ann Lee Jr.', 1],
      ['Sales', 'Bob', 2],
      ['Sales', 'Bob', 3],
    ];
    const example = async () => (await page.getByText('For example: ').innerText()).replace('For example: ', '');
    await chooseFile(page, 'pay.xls', csv(rows));
    await pickColumn(page, 'Team');
    await openMore(page);
    await page.getByLabel('File names').fill('{index} {key} {date} {Head}');
    const fileName = await example();
    await button(page, 'Split').click();
    expect(Object.keys(await zipOf(page))[0]).toBe(fileName);

    await button(page, 'Split again').click();
    await openMore(page);
    await page.getByText('One workbook, a sheet for each group').click();
    const sheetName = await example();
    await button(page, 'Split').click();
    const [book] = Object.values(await zipOf(page));
    expect(String(entriesOf(book)['xl/workbook.xml'])).toContain(`name="${sheetName.replace('&', '&amp;')}"`);

    await button(page, 'Split again').click();
    await sees(page, 'Output: Sheets of one workbook');
    await sees(page, 'Click a group to see its sheet first.');
  });

  it('clears stale notices, covers nothing with them, and offers nothing that cannot work', async () => {
    const page = await stack.open('/split', { viewport: { width: 1280, height: 500 } });
    await chooseFile(page, 'scan.pdf', '%PDF-1.7\n');
    await button(page, 'Delete now').waitFor();
    expect(await button(page, /Split again|Retry/).count()).toBe(0);

    await page.route(/\/splits/, (route) => route.abort(), { times: 1 });
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await button(page.getByRole('alert'), 'Close').click();
    await page.getByRole('alert').waitFor({ state: 'detached' });

    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await pickColumn(page, 'Region');
    await page.route(/\/answer/, (route) => route.abort(), { times: 1 });
    await button(page, 'Split').click();
    await sees(notices(page), 'cannot be reached');
    await button(page, 'Split').click();
    await zipLink(page).waitFor();
    expect(await notices(page).innerText()).toBe('');

    const user = await userOf(page, stack.system.url);
    const [{ task_id }] = await user.items('/tasks');
    await page.goto(`${stack.system.url}/#/tasks/${task_id}`);
    await sees(page, 'Timeline');
    await sees(page, '3 rows in, 3 rows out');
    await user.json('DELETE', `/tasks/${task_id}/files`);
    await page.getByRole('link', { name: 'Download North.csv' }).click();
    await sees(notices(page), 'expired or were deleted');
    expect(await zipLink(page).count()).toBe(0);
    const overlap = () =>
      page.evaluate(() => {
        scrollTo(0, document.documentElement.scrollHeight);
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        return box('main').bottom - box('.notices').top;
      });
    await expect.poll(overlap).toBeLessThan(1);
  });

  it('keeps the chosen tab and the parts’ names in view on a phone, in the language of the page', async () => {
    const page = await stack.open('/split', { viewport: { width: 375, height: 700 } });
    const team = (name) => `华东大区销售管理中心客户服务部第${name}分部`;
    const rows = [['部门', '金额'], ...['一', '二', '一', '二'].map((name) => [team(name), 1]), [null, 2]];
    const covers = Array.from({ length: 6 }, (_, at) => ({ name: `Cover sheet ${at}`, rows: [] }));
    await chooseFile(page, '费用.xlsx', workbook([...covers, { name: '明细', rows }]));
    await pickColumn(page, '部门');
    const { x, width } = await button(page, '明细').boundingBox();
    expect(x + width).toBeLessThan(375);

    await button(page, /中文/).click();
    await button(page, '开始拆分').click();
    expect(Object.keys(await zipOf(page))).toContain('(空白).xlsx');
    const name = page.getByRole('cell', { name: `${team('二')}.xlsx`, exact: true });
    expect(await name.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
  });
});
