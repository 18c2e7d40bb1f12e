import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { edited, f, filled } from '../../libs/collect/src/testing/round.js';
import { newPerson } from '../accounts/people.js';
import { csv, entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, useBrowser } from '../support/browser.js';
import { startMailbox } from '../support/mailbox.js';
import { lacks } from '../support/programs.js';
import { prepareSystem } from '../support/system.js';
import { pickColumn } from './stack.js';

const PHONE = { width: 375, height: 700 };
const LINES = [
  ['Team', 'Mail', 'Item', 'Request'],
  ['red', 'red@example.test', 'pens'],
  ['blue', 'blue@example.test', 'desks'],
  ['red', 'red@example.test', 'ink'],
  ['green', 'green@example.test', 'lamps'],
  ['Total', null, null, f('SUM(D2:D5)', 0)],
];

const filesOf = (contents) =>
  Object.entries(contents).map(([name, buffer]) => ({ name, buffer, mimeType: 'application/octet-stream' }));
const link = (page, name) => page.getByRole('link', { name, exact: true });

describe.skipIf(lacks('chromium', 'openssl'))('collecting in the browser', () => {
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
    return visit(`${system.url}/#${path}`, { storageState: { cookies } });
  }

  async function restart() {
    await system.halt();
    await system.start();
  }

  it('goes from a budget to its merged workbook, through a link, a reminder and a restart', async () => {
    const source = await edited(xlsx(LINES), (sheet) =>
      sheet.dataValidations.add('D2:D5', { type: 'whole', operator: 'between', formulae: [1, 99] }),
    );
    const user = await newPerson(system);
    const page = await open(user, '/');
    await chooseFile(page, 'budget.xlsx', source);
    await pickColumn(page, 'Team');
    await page.getByText('Send each part to its person').click();
    for (const [field, title] of [
      ['Columns for recipients to fill in', 'Request'],
      ['Addresses from', 'Mail'],
    ]) {
      const select = page.getByRole('combobox', { name: field });
      await select.press('Enter');
      await page
        .locator(`[id="${await select.getAttribute('aria-controls')}"]`)
        .getByRole('option', { name: title })
        .click();
      await page.keyboard.press('Escape');
    }
    await page.getByLabel('Due date').fill(new Date(Date.now() + 9 * 86_400_000).toISOString().slice(0, 10));
    await button(page, 'Split').click();
    await sees(page, 'its links and its returns are kept until');
    const parts = entriesOf((await downloadFrom(link(page, 'Download all (zip)'))).bytes);

    const [split] = await user.items('/tasks', { kind: 'split' });
    const { items } = await user.post(`/tasks/${split.task_id}/links`);
    const phone = await visit(items[1].url, { locale: 'zh-CN', viewport: PHONE });
    const { bytes } = await downloadFrom(button(phone, '下载'));
    await chooseFile(phone, '我的.xlsx', await filled(bytes, { D2: 500 }));
    await sees(phone, '第 2 行，D 列');
    await sees(phone, '应为整数，且介于 1 和 99');
    expect(await flawsOf(phone)).toEqual([]);
    await restart();
    await chooseFile(phone, '我的.xlsx', await filled(bytes, { D2: 22 }));
    await sees(phone, '共 1 项填写内容。');

    const red = await edited(await filled(parts['red.xlsx'], { D2: 11, D3: 33 }), (sheet) =>
      sheet.insertRow(4, [null, null, 'glue', 4]),
    );
    await page
      .getByLabel('Drop returned files here')
      .setInputFiles(filesOf({ 'final (2).xlsx': red, 'notes.csv': csv([['a', 'b']]) }));
    await sees(page, 'final (2).xlsx was taken for red.xlsx, with 2 answers.');
    await sees(page, 'notes.csv has no hidden column');
    await button(page, 'Remind 1 missing').click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /Review/ })
      .click();
    await sees(page, 'Reminder: budget - green');
    await button(page, /^Send 1/).click();
    await sees(page, '1 of 3 sent');
    expect(['red', 'blue', 'green'].map((team) => mailbox.to(`${team}@example.test`).length)).toEqual([0, 0, 1]);
    expect(await flawsOf(page)).toEqual([]);

    await button(page, 'Merge into the original').click();
    await sees(page, '2 of 3 parts came back, and 3 cells will change');
    await sees(page, 'red: glue · 4');
    await restart();
    await page.reload();
    await page.getByText('red: glue · 4').click();
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Merge').click();
    const merged = await downloadFrom(link(page, 'Download the workbook'));
    expect(rowsOf(merged.bytes).map((row) => row[3] ?? null)).toEqual(['Request', 11, 22, 33, null, 4, 70]);
    await page.getByRole('row', { name: /blue.*D3.*22/ }).waitFor();
    expect(rowsOf((await downloadFrom(link(page, 'Download the change log'))).bytes)).toHaveLength(7);

    await link(page.getByRole('navigation'), 'History').click();
    await link(page, '1 merge').waitFor();
    expect(await page.locator('td a').allInnerTexts()).toEqual([
      'budget.xlsx',
      '1 mailing',
      '4 files handed in',
      '1 merge',
    ]);
    await link(page, '1 mailing').click();
    await button(page, 'See the recipients').click();
    await sees(page, '1 of 3 sent');
  });

  it('combines files through a question and a restart, and splits the result', async () => {
    const page = await open(await newPerson(system), '/combine');
    await page.getByLabel('Drop spreadsheets or a zip here').setInputFiles(
      filesOf({
        '10.csv': csv([
          ['Client', 'City', 'Amount'],
          ['Corvo', 'York', '5.5'],
        ]),
        '2.xlsx': xlsx([
          ['March'],
          ['City', 'Customer', 'Amount'],
          ['Leeds', 'Alba', 10],
          ['York', 'Brio', 20],
          ['Total', null, 30],
        ]),
      }),
    );
    await button(page, 'Combine 2 files').click();
    await sees(page, 'The same as “Customer”');
    await restart();
    await page.reload();
    await button(page, 'Continue').click();
    await sees(page, '3 rows in, 3 rows out');
    expect(rowsOf((await downloadFrom(link(page, 'Download'))).bytes).at(-1)).toEqual(['York', 'Corvo', 5.5, '10.csv']);
    await page.setViewportSize(PHONE);
    expect(await flawsOf(page)).toEqual([]);

    await button(page, 'Split it').click();
    await pickColumn(page, 'City');
    await button(page, 'Split').click();
    await sees(page, 'York.xlsx');
  });
});
