import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { csv, rowsOf } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { ORDERS } from './files.js';
import { pickColumn, useStack } from './stack.js';

const CHINESE_PHONE = { locale: 'zh-CN', viewport: { width: 375, height: 720 } };

const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const field = (page, name) => page.getByRole('combobox', { name });
const tabFrom = async (control) => (await Promise.all([control.page().waitForEvent('popup'), control.click()]))[0];

async function isInView(element) {
  await element.waitFor();
  return element.evaluate((shown) => {
    const { top, bottom } = shown.getBoundingClientRect();
    return shown.checkVisibility() && top >= -1 && bottom <= innerHeight;
  });
}

describe.skipIf(lacks('chromium'))('the five jobs, for a guest with no mail server', () => {
  const stack = useStack();

  it('splits with a drop and two clicks, and goes on to collect answers from the same upload', async () => {
    const page = await stack.open();
    await sees(page, 'Drop a spreadsheet here');
    expect(await page.getByRole('navigation', { name: 'What would' }).getByRole('link').allInnerTexts()).toEqual([
      'Split a file',
      'Send each person their part',
      'Collect answers',
      'Combine files',
      'Keep a list up to date',
    ]);
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], 'orders.csv'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      String(csv(ORDERS)),
    );
    await pickColumn(page, 'Region');
    await button(page, 'Split').click();
    await sees(page, '3 rows in, 3 rows out');

    await button(page.getByRole('group', { name: 'Next' }), 'Collect answers').click();
    await sees(page, 'To collect answers, choose at least one');
    await pickColumn(page, 'Region');
    expect(await button(page, 'Split').isDisabled()).toBe(true);
    await field(page, 'Columns for recipients to fill in').press('Enter');
    await page.getByRole('option', { name: 'Amount' }).click();
    await page.keyboard.press('Escape');
    await button(page, 'Split').click();
    await sees(page, 'Once answers have come back, merge them');

    await link(page, 'Split a file').click();
    await sees(page, 'Drop a spreadsheet here');
    await link(page, 'Collect answers').click();
    await button(page, 'Merge into the original').waitFor();
  });

  it('prepares the form for sending, and links its question to the guide', async () => {
    const page = await stack.open('/', { viewport: { width: 1280, height: 900 } });
    await link(page, 'Send each person their part').click();
    await sees(page, 'Pay slips, statements');
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await pickColumn(page, 'Region');
    expect(await isInView(field(page, 'Addresses from'))).toBe(true);
    expect(await isInView(field(page, 'Passwords from'))).toBe(true);

    const guide = await tabFrom(link(page, 'Help with this question'));
    await guide.locator('.sought', { hasText: 'Which column should the sheet be split by?' }).waitFor();
    expect(await isInView(guide.locator('.sought'))).toBe(true);

    await page.bringToFront();
    await button(page, 'Split').click();
    await button(page, 'Download all links').waitFor();
  });

  it('leads from the sample payroll to a recipient’s locked file', async () => {
    const page = await stack.open();
    await button(page, 'Try a sample payroll').click();
    await sees(page, 'Click the names in column A');
    await pickColumn(page, 'Name');
    await button(page, 'Split').click();
    await sees(page, 'the password is tulip-77');
    const recipient = await tabFrom(button(page, 'Open it as a recipient'));
    const [download] = await Promise.all([recipient.waitForEvent('download'), button(recipient, 'Download').click()]);
    const user = await userOf(page, stack.system.url);
    const part = await readFile(await download.path());
    expect(await user.run('/splits', part, { column: 'Name', password: 'tulip-77' })).toMatchObject({
      result: { rows: 1 },
    });
    expect(download.suggestedFilename()).toBe('Ann Abbot.xlsx');
  });

  it('leads through a round of the sample budget, which the history tells as one story', async () => {
    const page = await stack.open('/', CHINESE_PHONE);
    await button(page, '试试示例预算表').click();
    await page.getByRole('cell', { name: '设计部' }).first().click();
    await button(page, '开始拆分').click();
    await button(page, '交回示例数据').click();
    await page.locator('.panel li .tone-success').nth(2).waitFor();
    expect(await flawsOf(page)).toEqual([]);

    const user = await userOf(page, stack.system.url);
    await user.run('/splits', csv(ORDERS), { column: 'Region' }, { name: 'between.csv' });
    await button(page, '合并到原工作簿').click();
    await button(page, '开始合并').click();
    const merged = rowsOf((await downloadFrom(link(page, '下载工作簿'))).bytes);
    expect(merged.slice(2, 7).map((row) => row[3] ?? null)).toEqual([null, null, null, 10670, 7700]);
    await button(page, '查看回收情况').waitFor();

    await link(page, '历史').click();
    await link(page, '合并 1 次').waitFor();
    const lines = () => page.locator('td a').allInnerTexts();
    const story = ['预算表.xlsx', '交回 3 个文件', '合并 1 次'];
    expect(await lines()).toEqual([...story, 'between.csv']);
    expect(await flawsOf(page)).toEqual([]);
    await page.getByLabel('按文件名搜索').fill('市场部');
    await expect.poll(lines).toEqual(story);

    expect(await user.get('/tasks/stories?page=2&page_size=1')).toMatchObject({
      total: 2,
      items: [{ task: { file_name: 'between.csv' }, chapters: [] }],
    });
    const stranger = await userOf(await stack.open(), stack.system.url);
    expect(await stranger.items('/tasks/stories')).toEqual([]);
  });

  it('leads through combining the three sample reports', async () => {
    const page = await stack.open();
    await button(page, 'Try a sample of three reports').click();
    await sees(page, 'The same as “Customer”');
    await button(page, 'Continue').click();
    const rows = rowsOf((await downloadFrom(link(page, 'Download'))).bytes);
    expect([rows.length, rows[0].slice(0, 4)]).toEqual([13, ['Date', 'Customer', 'Region', 'Amount']]);
  });

  it('leads through two weeks of the sample list, apart from the real ones', async () => {
    const page = await stack.open();
    const user = await userOf(page, stack.system.url);
    const records = () => user.items('/datasets/sheetmill-sample/records');
    const goOn = () => page.locator('.question .el-button--primary').click();
    await button(page, 'Try a sample list').click();
    await sees(page, 'Nothing is written yet');
    expect(await records()).toEqual([]);
    await goOn();
    await button(page, 'Import next week’s file').click();
    await sees(page, 'A week later');
    await sees(page, 'Dune Hotel');
    await goOn();
    await page.locator('.bad :is(input, textarea)').waitFor();
    await button(page, 'Open the list').click();
    await sees(page, 'Finn Ford');
    expect(await records()).toHaveLength(6);
    expect(await user.items('/datasets/intermediary_persons/records')).toEqual([]);

    await link(page, 'Start').click();
    await button(page, 'Try a sample list').click();
    await sees(page, 'add 5 records');
  });

  it('shows the guide from the header, and loads none of it before', async () => {
    const page = await stack.open('/', CHINESE_PHONE);
    await sees(page, '将表格文件拖到这里');
    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    expect(loaded.filter((address) => /\.webp$|GuidePage|\.xlsx/.test(address))).toEqual([]);

    await link(page, '指南').click();
    await link(page, '汇总文件').click();
    const widths = await page.locator('article img').evaluateAll((pictures) =>
      Promise.all(
        pictures.map((picture) =>
          Object.assign(picture, { loading: 'eager' })
            .decode()
            .then(() => picture.naturalWidth),
        ),
      ),
    );
    expect(new Set(widths)).toEqual(new Set([1100]));
    expect(await isInView(page.getByRole('heading', { name: '汇总文件' }))).toBe(true);
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'English').click();
    await page.getByRole('heading', { name: 'Combine files' }).waitFor();
  });
});
