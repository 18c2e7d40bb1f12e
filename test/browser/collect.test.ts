import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { edited, f, filled } from '../../libs/collect/src/testing/round.js';
import { newPerson } from '../accounts/people.js';
import { csv, entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { button, flawsOf, sees, useBrowser } from '../support/browser.js';
import { mustOpen } from '../support/excel-rules/index.js';
import { chooseFiles, chooseOption, moveTo, press, save, startTabbing, typeInto } from '../support/keyboard.js';
import { startMailbox } from '../support/mailbox.js';
import { lacks } from '../support/programs.js';
import { prepareSystem } from '../support/system.js';

const PHONE = { width: 375, height: 700 };
const LINES = [
  ['Team', 'Mail', 'Item', 'Request'],
  ['red', 'red@example.test', 'pens'],
  ['blue', 'blue@example.test', 'desks'],
  ['red', 'red@example.test', 'ink'],
  ['green', 'green@example.test', 'lamps'],
  ['Total', null, null, f('SUM(D2:D5)', 0)],
];

const chooser = (page) => page.locator('input[type=file]:enabled');
const link = (page, name) => page.getByRole('link', { name, exact: true });

async function reviewAndSend(page, subject, sendLabel) {
  await press(button(page, 'Review before sending'));
  await page.locator('.el-dialog').waitFor({ state: 'detached' });
  await page.locator('.panel .panel:focus', { hasText: subject }).waitFor();
  await press(button(page, sendLabel));
}

describe.skipIf(lacks('chromium', 'openssl'))('collecting in the browser, by keyboard alone at a phone’s width', () => {
  const visit = useBrowser();
  let mailbox, system;

  beforeAll(async () => {
    mailbox = await startMailbox();
    system = await prepareSystem({ env: { ...mailbox.env, SHEETMILL_AUTH: 'accounts' } });
    system.env.SHEETMILL_PUBLIC_URL = system.url;
    await system.start();
  });
  afterAll(() => Promise.all([system?.stop(), mailbox?.stop()]));

  async function open(person, path) {
    const cookies = [...person.cookies].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    return visit(`${system.url}/#${path}`, { storageState: { cookies }, viewport: PHONE });
  }

  async function restart() {
    await system.halt();
    await system.start();
  }

  it('goes from a budget to its merged workbook, through a link, a reminder and a restart', async () => {
    const source = await edited(xlsx(LINES), (sheet) =>
      sheet.dataValidations.add('D2:D5', { type: 'whole', operator: 'between', formulae: [1, 99] }),
    );
    const page = await open(await newPerson(system), '/');
    await startTabbing(page);
    await press(link(page, 'Collect answers'));
    await sees(page, 'Drop the workbook, with a titled column');
    await chooseFiles(chooser(page), { 'budget.xlsx': source });
    await press(button(page, 'Column A: Team'), 'Space');
    await chooseOption(page.getByRole('combobox', { name: 'Columns for recipients to fill in' }), 'Request');
    await moveTo(page.getByLabel('Due date'));
    // The order in which a date is typed is the machine's.
    await page.getByLabel('Due date').fill(new Date(Date.now() + 9 * 86_400_000).toISOString().slice(0, 10));
    await press(page.locator('summary', { hasText: 'Send each part to its person' }));
    await chooseOption(page.getByRole('combobox', { name: 'Addresses from' }), 'Mail');
    await press(button(page, 'Split'));
    await sees(page, 'its links and its returns are kept until');
    const zip = await save(link(page, 'Download all (zip)'));
    expect(zip.name).toBe('budget.zip');
    const parts = entriesOf(zip.bytes);

    await press(button(page, 'Send by mail'));
    await typeInto(page.getByLabel('Subject'), '  ');
    await page.keyboard.press('Enter');
    await page.locator('.el-dialog input:invalid:focus').waitFor();
    await typeInto(page.getByLabel('Subject'), 'Budget of {key}');
    await press(button(page, 'Group {key}'));
    await expect.poll(() => page.getByLabel('Text', { exact: true }).inputValue()).toBe('{key}');
    await page.keyboard.press('Escape');
    await page.locator('.el-dialog').waitFor({ state: 'detached' });
    await press(button(page, 'Send by mail'));
    await reviewAndSend(page, 'Budget of red', 'Send 3 mails');
    await sees(page, '3 mails were sent');

    const [address] = mailbox.to('blue@example.test')[0].text.match(/http\S+/);
    const phone = await visit(address, { locale: 'zh-CN', viewport: PHONE });
    await startTabbing(phone);
    const { bytes } = await save(button(phone, '下载'));
    await chooseFiles(button(phone, '选择填好的文件'), { '我的.xlsx': await filled(bytes, { D2: 500 }) });
    await sees(phone, '第 2 行，D 列');
    await sees(phone, '应为整数，且介于 1 和 99');
    expect(await flawsOf(phone)).toEqual([]);
    await restart();
    await chooseFiles(button(phone, '重新提交'), { '我的.xlsx': await filled(bytes, { D2: 22 }) });
    await sees(phone, '共 1 项填写内容。');

    const red = await edited(await filled(parts['red.xlsx'], { D2: 11, D3: 33 }), (sheet) =>
      sheet.insertRow(4, [null, null, 'glue', 4]),
    );
    await chooseFiles(page.getByLabel('Drop returned files here'), {
      'final (2).xlsx': red,
      'notes.csv': csv([['a', 'b']]),
    });
    await sees(page, 'final (2).xlsx was accepted, with 2 answers for the part red.xlsx.');
    await sees(page, 'notes.csv has no hidden column');
    await press(button(page, 'Remind 1 missing'));
    await reviewAndSend(page, 'Reminder: budget - green', 'Send 1 mail');
    await sees(page, '1 mail was sent');
    expect(['red', 'blue', 'green'].map((team) => mailbox.to(`${team}@example.test`).length)).toEqual([1, 1, 2]);
    expect(await flawsOf(page)).toEqual([]);

    await press(button(page, 'Merge into the original'));
    await sees(page, '2 of 3 parts came back, and 3 cells will change');
    await sees(page, 'red: glue · 4');
    await restart();
    await page.reload();
    await startTabbing(page);
    await press(page.getByRole('checkbox', { name: 'red: glue · 4' }), 'Space');
    expect(await flawsOf(page)).toEqual([]);
    await press(button(page, 'Merge'));
    const merged = await save(link(page, 'Download the workbook'));
    expect(rowsOf(mustOpen(merged.bytes)).map((row) => row[3] ?? null)).toEqual(['Request', 11, 22, 33, null, 4, 70]);
    await page.getByRole('row', { name: /blue.*D3.*22/ }).waitFor();
    expect(rowsOf(mustOpen((await save(link(page, 'Download the change log'))).bytes))).toHaveLength(7);

    await press(link(page.getByRole('navigation'), 'History'));
    await link(page, '1 merge').waitFor();
    expect(await page.locator('td a').allInnerTexts()).toEqual([
      'budget.xlsx',
      '2 mailings',
      '4 files handed in',
      '1 merge',
    ]);
    await press(link(page, '2 mailings'));
    await press(button(page, 'See the recipients'));
    await sees(page, '3 of 3 sent');
  });

  it('combines files through a question and a restart, and splits the result', async () => {
    const page = await open(await newPerson(system), '/combine');
    // Too many to pass one by one with Tab.
    const weeks = Array.from({ length: 30 }, (_, at) => at + 1);
    await startTabbing(page);
    await chooseFiles(chooser(page), {
      '10.csv': csv([
        ['Client', 'City', 'Amount', ...weeks.map((week) => `Week ${week}`)],
        ['Corvo', 'York', '5.5', ...weeks],
      ]),
      '2.xlsx': xlsx([
        ['March'],
        ['City', 'Customer', 'Amount'],
        ['Leeds', 'Alba', 10],
        ['York', 'Brio', 20],
        ['Total', null, 30],
      ]),
    });
    await press(button(page, 'Combine 2 files'));
    await sees(page, 'The same as “Customer”');
    await restart();
    await page.reload();
    await startTabbing(page);
    await press(button(page, 'Continue'));
    await sees(page, '3 rows in, 3 rows out');
    await page.getByRole('region', { name: '2.xlsx and 1 more' }).waitFor();
    expect(rowsOf(mustOpen((await save(link(page, 'Download'))).bytes)).at(-1)).toEqual([
      'York',
      'Corvo',
      5.5,
      ...weeks,
      '10.csv',
    ]);
    expect(await flawsOf(page)).toEqual([]);

    await press(button(page, 'Split it'));
    await press(button(page, 'Column D: Week 1'), 'Home');
    await page.keyboard.press('Space');
    await press(button(page, 'Split'));
    expect((await save(link(page, 'Download York.xlsx'))).name).toBe('York.xlsx');
  });
});
