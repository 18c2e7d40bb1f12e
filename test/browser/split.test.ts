import { describe, expect, it } from 'vitest';
import { csv, encrypted, entriesOf, patched, rowsOf, SHEET_PATH, workbook, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, sees, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { ORDERS } from './files.js';
import { notices, pickColumn, useStack } from './stack.js';

const zipLink = (page) => page.getByRole('link', { name: 'Download all (zip)' });
const zipOf = async (page) => entriesOf((await downloadFrom(zipLink(page))).bytes);

async function splitBy(page, title) {
  await pickColumn(page, title);
  await button(page, 'Split').click();
}

describe.skipIf(lacks('chromium'))('splitting in the browser', () => {
  const stack = useStack({ SHEETMILL_MAX_UPLOAD_MB: '1' });

  it('takes the sample to a zip in two clicks, and splits it again without an upload', async () => {
    const page = await stack.open();
    await button(page, 'Try a sample workbook').click();
    await page.getByRole('cell', { name: 'North' }).first().click();
    expect(await page.locator('input[type=file]').isDisabled()).toBe(true);
    expect(await page.title()).toBe('Needs your answer · Sheetmill');
    await sees(page, '5 groups');
    await button(page, 'Split').click();

    await sees(page, '1,200 rows in, 1,200 rows out');
    await sees(page, 'Kept on the server until');
    const zip = await zipOf(page);
    expect(Object.keys(zip).sort()).toEqual(['Central.xlsx', 'East.xlsx', 'North.xlsx', 'South.xlsx', 'West.xlsx']);
    const part = await downloadFrom(page.getByRole('link', { name: 'Download West.xlsx' }));
    expect([part.name, part.bytes.equals(zip['West.xlsx'])]).toEqual(['West.xlsx', true]);
    expect(await page.locator('input[type=file]').isEnabled()).toBe(true);

    await button(page, 'Split again').click();
    await splitBy(page, 'Channel');
    await sees(page, 'Online.xlsx');
    expect(Object.keys(await zipOf(page))).toHaveLength(3);
  });

  it('changes the sheet and the header row by a click, and names the files as its example says', async () => {
    const page = await stack.open();
    const second = [['Id', 'Area', 'Sum'], ...ORDERS];
    await chooseFile(
      page,
      'year.xlsx',
      workbook([
        { name: 'Q1', rows: ORDERS },
        { name: 'Q2', rows: second },
      ]),
    );
    await button(page, 'Q2').click();
    await page.getByRole('cell', { name: 'Area' }).waitFor();
    await button(page, 'Use row 2 as the header').click();
    await pickColumn(page, 'Region');

    await page.getByText('More', { exact: true }).click();
    await page.getByLabel('File names').fill('{file} {sheet} {key}');
    await sees(page, 'For example: year Q2 North.xlsx');
    await button(page, 'Preview').click();
    await sees(page, '3 rows will be split into 2 files');
    await button(page, 'Split').click();

    const zip = await zipOf(page);
    expect(rowsOf(zip['year Q2 South.xlsx'])).toEqual([second[0], ORDERS[0], ORDERS[2]]);
  });

  it('shows a group’s file as it will be sent, without the columns and the note that are left out', async () => {
    const page = await stack.open();
    const slips = [
      ['Pay for March 2026'],
      ['Name', 'Team', 'Pay', 'Bank', 'Remark'],
      ['Ann Lee', 'Sales', 5100, 'Northbank', 'leaving soon'],
      ['Bob Ray', 'Sales', 4800, 'Southbank', 'often late'],
      ['Cy Dunn', 'Stores', 3900, 'Northbank', 'promote'],
      [],
      ['Best of the month: Bob Ray'],
    ];
    const hidden = '<cols><col min="5" max="5" width="9" hidden="1"/></cols><sheetData>';
    await chooseFile(
      page,
      'pay.xlsx',
      patched(xlsx(slips), { [SHEET_PATH]: (xml) => xml.replace('<sheetData>', hidden) }),
    );
    await pickColumn(page, 'Name');
    expect(await page.getByRole('switch', { name: 'Remark hidden' }).isChecked()).toBe(false);
    await page.getByRole('switch', { name: 'Bank' }).click();
    await page.getByText('More', { exact: true }).click();
    await page.getByLabel('Folders').fill('{Dept}');
    await sees(page, '{Dept} is not a column of this table.');
    await page.getByLabel('Folders').fill('{Team}');
    await page.getByRole('button', { name: 'Cy Dunn' }).click();

    await sees(page, 'As its recipient will get it');
    const cells = async () => (await page.getByRole('cell').allInnerTexts()).map((text) => text.trim()).filter(Boolean);
    const own = ['Pay for March 2026', 'Name', 'Team', 'Pay', 'Cy Dunn', 'Stores', '3900'];
    expect(await cells()).toEqual(own);
    await sees(page.getByRole('region', { name: 'Goes to everyone' }), 'Pay for March 2026');
    const leftOut = page.getByRole('region', { name: 'Left out, unless you keep it' });
    await sees(leftOut, 'It names a value from other groups’ rows.');
    await leftOut.getByText('Keep', { exact: true }).click();
    await expect.poll(cells).toEqual([...own, slips[6][0]]);

    await button(page, 'Split').click();
    const sent = rowsOf((await zipOf(page))['Stores/Cy Dunn.xlsx']);
    expect(sent.flat().filter(Boolean).map(String)).toEqual([...own, slips[6][0]]);
  });

  it('takes “No header”, and a header’s row that is typed', async () => {
    const page = await stack.open();
    const preface = Array.from({ length: 60 }, (_, at) => [`Setting ${at}`, 'on', at]);
    await chooseFile(page, 'log.csv', csv([...preface, ...ORDERS]));
    await page.getByText('No header', { exact: true }).click();
    await button(page, 'Column A:').waitFor();
    await page.getByLabel('Header row').fill('61');
    await page.keyboard.press('Tab');
    await pickColumn(page, 'Region');
    await sees(page, '2 groups');
  });

  it('asks for a password and about similar values, each in its own form', async () => {
    const page = await stack.open();
    const book = xlsx([...ORDERS, [4, 'NORTH', 40]]);
    await chooseFile(page, 'locked.xlsx', encrypted(book, 'sesame'));
    await page.getByLabel('Password').fill('barley');
    await page.keyboard.press('Enter');
    await sees(page, 'That password does not open the workbook');
    await page.getByLabel('Password').and(page.locator(':focus')).fill('sesame');
    await page.keyboard.press('Enter');
    await splitBy(page, 'Region');
    await sees(page.locator('.findings'), 'NORTH');
    await page.locator('.choices').getByRole('button').first().click();
    await sees(page, '4 rows in, 4 rows out');
    await sees(page, /things? to know/);
    expect(Object.keys(await zipOf(page)).sort()).toEqual(['North.xlsx', 'South.xlsx']);
  });

  it('puts a question of an unknown kind by its choices', async () => {
    const page = await stack.open();
    const user = await userOf(page, stack.system.url);
    const task = await user.run('/splits', csv(ORDERS));
    const question = { option: 'paper', prompt: { code: 'Which paper?' }, choices: [{ value: 'a4', label: 'A4' }] };
    await stack.system.sql('UPDATE tasks SET question = $2 WHERE id = $1', [task.task_id, question]);
    await page.reload();
    await sees(page, 'Which paper?');
    const [answer] = await Promise.all([page.waitForRequest(/\/answer/), button(page, 'A4').click()]);
    expect(answer.postDataJSON()).toEqual({ paper: 'a4' });
  });

  it('takes a dropped file, shows markup as text, and ignores a second drop', async () => {
    const page = await stack.open();
    const markup = '<img src=x onerror=alert(1)>';
    const drop = (name) =>
      page.evaluate(
        ([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, csv([...ORDERS, [4, markup, 1]]).toString()],
      );
    await sees(page, 'Drop a spreadsheet here');
    await drop(`${markup}.csv`);
    await page.getByRole('cell', { name: markup }).click();
    await sees(page, `${markup}.csv`);
    expect(await page.locator('main img').count()).toBe(0);

    await drop('second.csv');
    await sees(notices(page), 'Finish or cancel this split');
    expect((await (await userOf(page, stack.system.url)).get('/tasks')).total).toBe(1);
  });

  it('cancels, and uploads the new content of a file that is chosen again', async () => {
    const page = await stack.open();
    await chooseFile(page, 'broken.xlsx', 'PK\x03\x04 and no more');
    await sees(page, 'Download or save it again');
    // Only an emptied input reports the same file a second time.
    expect(await page.locator('input[type=file]').inputValue()).toBe('');
    await chooseFile(page, 'broken.xlsx', xlsx(ORDERS));
    await page.getByRole('cell', { name: 'South' }).waitFor();
    await button(page, 'Cancel').click();
    await sees(page, 'The task was cancelled.');
    await sees(page, 'Drop a spreadsheet here');
  });

  it('shows the running task when a duplicate is refused', async () => {
    const page = await stack.open();
    await sees(page, 'Drop a spreadsheet here');
    await (await userOf(page, stack.system.url)).submit('/splits', csv(ORDERS), {}, { name: 'first.csv' });
    await chooseFile(page, 'second.csv', csv(ORDERS));
    await page.getByRole('region', { name: 'first.csv' }).waitFor();
    await sees(notices(page), 'You already have a task of this kind');
  });

  it('explains a file over the limit, a proxy’s refusal and a stale page', async () => {
    const page = await stack.open();
    await chooseFile(page, 'large.csv', Buffer.alloc(2 * 2 ** 20, 'a'));
    await sees(page, 'the limit is 1 MB');

    const proxyPage = { status: 413, contentType: 'text/html', body: '<h1>413 Request Entity Too Large</h1>' };
    await page.route(/\/splits/, (route) => route.fulfill(proxyPage));
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await sees(page, 'The file is larger than this server accepts');

    await page.route(/\/splits/, (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-contract-version': '0' } }),
    );
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await sees(page, 'This page is out of date');
    await button(page, 'Reload').waitFor();
  });

  it('lists my tasks, each with its address, timeline, retry and deletion', async () => {
    const page = await stack.open('/tasks');
    await sees(page, 'No tasks yet');
    const user = await userOf(page, stack.system.url);
    await user.run('/splits', csv(ORDERS), { column: 'Region' }, { name: 'finished.csv' });
    const open = await user.run('/splits', csv(ORDERS), {}, { name: 'waiting.csv' });
    await page.reload();
    await page.getByLabel('Search by file name').fill('WAIT');
    await page.getByRole('link', { name: 'finished.csv' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'waiting.csv' }).click();

    await sees(page, 'Asked a question');
    expect(page.url()).toContain(`/tasks/${open.task_id}`);
    await button(page, 'Cancel').click();
    await button(page, 'Retry').click();
    await sees(page, 'An earlier task');
    await splitBy(page, 'Region');

    await button(page, 'Delete now').click();
    await button(page.getByRole('dialog'), 'Delete').click();
    await sees(page, 'Its files were removed');
    expect(await zipLink(page).count()).toBe(0);

    await sees(await stack.open(`/tasks/${open.task_id}`), 'There is no such task.');
  });
});
