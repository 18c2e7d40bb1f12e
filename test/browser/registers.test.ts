import { readFile } from 'node:fs/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { newPerson, PASSWORD } from '../accounts/people.js';
import { csv, rowsOf } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, userOf } from '../support/browser.js';
import { chooseFiles, chooseOption, moveTo, press, save, startTabbing, typeInto } from '../support/keyboard.js';
import { lacks } from '../support/programs.js';
import { startReceiver } from '../support/receiver.js';
import { until } from '../support/wait.js';
import { useStack } from './stack.js';

const STAFF = {
  title: 'Staff',
  fields: [
    { name: 'id', title: 'No.' },
    { name: 'name', title: 'Name' },
    { name: 'unit', title: 'Unit' },
    { name: 'pay', title: 'Pay', type: 'number' },
  ],
  primaryKey: 'id',
};
const HEADER = ['No.', 'Name', 'Unit', 'Pay'];
const staff = (count, pay: unknown = 10) =>
  Array.from({ length: count }, (_, at) => [`E/${101 + at}`, `Person ${at + 1}`, 'HR', pay]);

const WIDE = {
  title: '往来',
  translations: { en: { title: 'Dealings' } },
  fields: [
    { name: 'id', title: '编号', translations: { en: { title: 'Ref' } } },
    ...['Firm', 'Street', 'Town', 'Note'].map((title) => ({ name: title.toLowerCase(), title })),
    { name: 'at', type: 'datetime' },
    { name: 'rate', type: 'number' },
    { name: 'tel', format: 'cn-mobile' },
  ],
  primaryKey: 'id',
};
const WIDE_HEADER = ['编号', ...WIDE.fields.slice(1).map(({ name }) => name)];
const dealing = (id, tel, note = 'Two\nlines') => {
  const long = 'A text that is long enough to fill its column';
  return [id, long, long, long, note, '2021-03-04 15:30', '0.0000001', tel];
};
const PHONE = { viewport: { width: 375, height: 740 } };

/** Whether its first and last pixels are on the screen, and neither cut off nor covered. Nothing is scrolled sideways. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    scrollBy(0, element.getBoundingClientRect().top - 300);
    return [...element.getClientRects()].every(({ left, right, top, height }) =>
      [left + 3, right - 3].every((x) => element.contains(document.elementFromPoint(x, top + height / 2))),
    );
  });

describe.skipIf(lacks('chromium'))('keeping a register in the browser', () => {
  const stack = useStack({ SHEETMILL_LEASE_SECONDS: '5' });
  let made = 0;

  async function register(rows, schema: object = STAFF, header = HEADER) {
    const [admin, dataset] = [await newPerson(stack.system, { role: 'admin' }), `staff${++made}`];
    await admin.json('PUT', `/admin/datasets/${dataset}`, { json: schema });
    const load = (some, options = {}) =>
      admin.run('/imports', csv([header, ...some]), { dataset, ...options }, { name: 'staff.csv' });
    const cookies = [...admin.cookies].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    const open = (path, options = {}) => stack.open(path, { storageState: { cookies, origins: [] }, ...options });
    return {
      admin,
      dataset,
      load,
      open,
      task: await load(rows),
      records: () => admin.items(`/datasets/${dataset}/records`),
    };
  }

  async function expectSound(page) {
    expect(await flawsOf(page)).toEqual([]);
  }

  it('keeps a list by keyboard alone on a phone, and takes a wrong answer back after it has written', async () => {
    const schema = { ...STAFF, title: 'Joiners', fields: STAFF.fields.with(3, { name: 'since', type: 'date' }) };
    const { open, records } = await register([], schema, ['No.']);
    const page = await open('/', PHONE);
    const [dialog, question] = [page.getByRole('dialog'), page.locator('.question')];
    const link = (name) => page.getByRole('link', { name }).first();
    const days = async () => (await records()).map(({ since }) => since);
    async function importFile(rows, ticks = []) {
      await press(button(page, 'Import'));
      await chooseFiles(dialog.getByLabel('Choose a file'), { 'week.csv': Buffer.from(csv(rows)) });
      await dialog.locator('[type=checkbox]:focus').waitFor({ state: 'attached' });
      for (const tick of ticks) await press(dialog.getByLabel(tick), 'Space');
      await press(button(dialog, 'Import'));
      await dialog.waitFor({ state: 'hidden' });
    }

    await startTabbing(page);
    await press(link('Keep a list up to date'));
    await press(link('Joiners'));
    await importFile([['Badge', 'Name', 'Unit', 'since'], ...staff(24, '03/04/2021'), ['E/200', 'Bo', 'HR', 'soon']]);
    await sees(page, 'Still needs a column');
    expect(await button(page, 'Continue').isDisabled()).toBe(true);
    await chooseOption(page.getByRole('combobox', { name: 'No.' }), 'A · Badge E/101 · E/102 · E/103');
    await press(button(page, 'Continue'));
    await press(button(question, /^Month first/));
    await sees(page.locator('.last'), 'No.: Badge');
    await expectSound(page);

    await press(link('See the failed rows'));
    await press(page.locator('.grid'));
    await page.keyboard.type('05/06/2021');
    await page.keyboard.press('Enter');
    await button(page, 'Retry with 1 corrected row').and(page.locator(':focus')).waitFor();
    await page.keyboard.press('Enter');
    await sees(page, 'Before this retry, 24 rows had got in');
    expect(await days()).toEqual([...Array(24).fill('2021-03-04'), '2021-05-06']);

    await press(button(page, 'Change: Date order'));
    await sees(dialog, 'All 2 imports of this upload will be undone');
    await press(button(dialog, 'Undo and answer again'));
    await button(question, /^Day first/).waitFor();
    expect(await records()).toEqual([]);
    await press(button(question, /^Day first/));
    await press(button(question, 'Import'));
    await press(button(page, 'Open the list'));
    expect(await days()).toEqual([...Array(24).fill('2021-04-03'), '2021-06-05']);

    await moveTo(button(page, 'Go to next page'));
    await typeInto(page.getByLabel('Search the records'), 'Bo');
    await page.getByText('1 record', { exact: true }).waitFor();
    await press(link('Open E/200 Bo'));
    await typeInto(page.getByLabel('since'), 'soon');
    await press(button(page, 'Save'));
    await page.locator('[aria-invalid=true]:focus').waitFor();
    await typeInto(page.getByLabel('since'), '2021-12-31');
    await page.keyboard.press('Enter');
    await sees(page, 'by hand');
    await press(link('Joiners'));
    expect(rowsOf((await save(button(page, 'Export'))).bytes)).toHaveLength(2);

    const week2 = [...staff(23, '2021-04-03').with(0, ['E/101', 'Person 1', 'Sales', null]), ['E/300', 'Cy']];
    await importFile(
      [['No.', 'Name', 'Unit', 'since'], ...week2],
      ['Update existing records', 'Delete the records that the file lacks', 'Review first'],
    );
    await press(question.getByRole('radio', { checked: true }), 'ArrowLeft');
    await page.keyboard.press('ArrowLeft');
    await sees(question.locator('ins'), 'Sales');
    expect(await question.locator('del').allTextContents()).toEqual(['HR']);
    await press(button(question, 'Import'));
    await sees(page.locator('.last'), '2 deleted');
    await press(button(page, 'Undo'));
    await sees(dialog, '1 record that it added will be removed.');
    await sees(dialog, '1 record that it updated will get the old values back.');
    await press(button(dialog, 'Undo'));
    await sees(page.locator('.last'), '2 deleted records brought back');
    await moveTo(link('Details'));
    expect((await records()).map(({ unit }) => unit)).toEqual(Array(25).fill('HR'));
  });

  it('reviews every list of a weekly file, deletes, and offers to clear its blanks', async () => {
    const { dataset, open, records } = await register(staff(42));
    const page = await open(`/datasets/${dataset}`);
    await button(page, 'Import').click();
    const rows = [...staff(40, 11).with(0, ['E/101', 'Person 1', null, 11]), ['E/200', 'Newcomer', 'HR', 'much']];
    await chooseFile(page, 'week.csv', csv([HEADER, ...rows]));
    for (const label of ['Update existing records', 'Delete the records that the file lacks', 'Review first'])
      await page.getByText(label, { exact: true }).click();
    await button(page.getByRole('dialog'), 'Import').click();

    const review = page.locator('.question');
    await sees(review, 'Person 42');
    await review.getByText('Will fail · 1').click();
    await sees(review, 'Write a number');
    await review.getByText('To update · 40').click();
    await review.getByLabel('page 4').click();
    await sees(review, 'Person 40');
    await expectSound(page);
    expect(rowsOf((await downloadFrom(review.getByRole('link', { name: 'Download these rows' }))).bytes)).toHaveLength(
      41,
    );
    await button(review, 'Import').click();

    await sees(page, '2 stored records: 2 deleted');
    await page.getByRole('link', { name: 'See the failed rows' }).click();
    await page.getByText('2 stored records not in the file').click();
    await sees(page, 'Person 41');
    await expectSound(page);
    await button(page, 'Erase after a review').click();
    await button(review, 'Import').click();
    await until('the blank is cleared', async () => (await records())[0].unit === null);
  });

  it('tallies failures, replaces a value in all its rows, and dismisses a duplicate', async () => {
    const { open, task, records } = await register([
      ...staff(30, 'n/a'),
      ['E/1', 'Ann', 'HR', 1],
      ['E/1', 'Ann', 'HR', 1],
      ['E/2', 'Bo', 'HR', 'tbd'],
    ]);
    const page = await open(`/tasks/${task.task_id}`);
    await page.getByLabel('Pay, row 21').press('Enter');
    await page.getByLabel('Pay, row 22').and(page.locator(':focus')).waitFor();
    await button(page, /Repeated in the file/).click();
    await button(page, 'Dismiss row 33 as a duplicate').click();
    await sees(page, '1 duplicate that you dismissed');
    await button(page, /^n\/a/).click();
    await page.getByLabel('Replace “n/a” in 30 rows with').fill('0');
    await button(page, 'Replace').click();
    expect(await page.getByLabel('Pay, row 2', { exact: true }).inputValue()).toBe('0');
    await expectSound(page);
    await button(page, 'Retry with 30 corrected rows').click();
    await sees(page, '30 imported, 1 failed');
    expect(await records()).toHaveLength(31);
  });

  it('corrects and adds a record, and overwrites nobody’s change', async () => {
    const { admin, dataset, open, records } = await register(staff(2));
    const page = await open(`/datasets/${dataset}`);
    await page.getByRole('link', { name: 'Open E/101' }).click();
    await page.getByLabel('Pay').fill('much');
    await button(page, 'Save').click();
    await sees(page, 'Write a number');
    await admin.json('PATCH', `/datasets/${dataset}/records/E%2F101`, { json: { unit: 'Sales' } });
    await page.getByLabel('Pay').fill('12');
    await button(page, 'Save').click();
    await sees(page.getByRole('alert'), 'Sales');
    await expectSound(page);
    await button(page, 'Save').click();
    await sees(page.getByRole('region', { name: 'Changes' }).locator('ins').first(), '12');

    await page.getByRole('link', { name: 'Staff' }).click();
    await page.getByRole('link', { name: 'Add a record' }).click();
    await page.getByLabel('No.').fill('E/103');
    await button(page, 'Add').click();
    await sees(page, 'by hand');
    expect(await records()).toMatchObject([{ unit: 'Sales', pay: 12 }, {}, { id: 'E/103' }]);
  });

  it('shows values as people write them, finds them, and exports what was just typed in the page’s language', async () => {
    const { dataset, open, load } = await register(
      [dealing('A', '13800000006'), dealing('B', '13900000007')],
      WIDE,
      WIDE_HEADER,
    );
    const page = await open(`/datasets/${dataset}`, { viewport: { width: 1280, height: 800 } });
    for (const name of ['2021-03-04 15:30', '0.0000001'])
      await page.getByRole('cell', { name, exact: true }).first().waitFor();
    expect(await isInView(page.getByRole('columnheader', { name: 'Last changed' }))).toBe(true);

    await page.getByLabel('Search the records').fill('2021/3/4 １３８ 0000 0006');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
    const exported = await readFile(await download.path());
    expect(download.suggestedFilename()).toMatch(/^Dealings \d{4}-\d\d-\d\d\.xlsx$/);
    expect(rowsOf(exported).map(([first]) => first)).toEqual(['Ref', 'A']);
    const template = await downloadFrom(page.getByRole('link', { name: 'Template' }));
    expect([template.name, rowsOf(template.bytes)[0][0]]).toEqual(['Dealings template.xlsx', 'Ref*']);

    const note = 'A new note that is much too long for one line of a phone’s screen';
    await load([dealing('A', '13800000006', note)], { update_existing: true, review: true });
    await page.setViewportSize(PHONE.viewport);
    await page.reload();
    expect(await isInView(page.locator('ins', { hasText: note }))).toBe(true);
    expect(await button(page, 'Import').count()).toBe(1);
    await expectSound(page);
    await button(page, 'Cancel').click();
    await sees(page, 'No row was imported.');
    await page.keyboard.press('Tab');
    expect(await page.locator('.last :focus').count()).toBe(1);
  });

  it('has a bad cell in view, keeps line breaks, and asks before corrections are left behind', async () => {
    const { open, task, records } = await register([dealing('A', null), dealing('B', '123')], WIDE, WIDE_HEADER);
    const page = await open(`/tasks/${task.task_id}`, { viewport: { width: 1280, height: 800 } });
    expect(await isInView(page.getByLabel('tel, row 3'))).toBe(true);
    await page.getByLabel('tel, row 3').fill('13800000006');
    for (const key of ['Control+End', 'Alt+Enter', '3', 'Enter']) await page.getByLabel('note, row 3').press(key);
    await button(page, 'Upload the fixed file').click();
    await sees(page.getByRole('dialog'), 'You corrected 1 row on this page');
    await button(page.getByRole('dialog'), 'Cancel').click();

    await button(page, 'Undo').click();
    await button(page.getByRole('dialog'), 'Undo').click();
    await sees(page, '1 record removed');
    await page.goBack();
    const retry = button(page, 'Retry the undone and failed rows, 1 corrected');
    await retry.waitFor();
    expect(await button(page, 'Undo').count()).toBe(0);
    await retry.click();
    await sees(page, 'All 2 rows imported');
    expect((await records()).map(({ note }) => note)).toEqual(['Two\nlines', 'Two\nlines\n3']);
  });

  it('says what a cancelled import got in, and takes corrections along with its plain Retry', async () => {
    const { open, task, records } = await register([...staff(2), ['E/200', 'Bo', 'HR', 'much']]);
    await stack.system.sql(`UPDATE tasks SET status = 'cancelled', message = '{"code": "cancelled"}' WHERE id = $1`, [
      task.task_id,
    ]);
    const page = await open(`/tasks/${task.task_id}`);
    await sees(page, 'By then 2 rows had been imported, and 1 had failed.');
    await page.getByLabel('Pay, row 4').fill('5');
    await button(page, 'Retry all rows that are not in, 1 corrected').waitFor();
    await button(page, 'Retry').click();
    await sees(page, '1 row imported');
    expect((await records()).at(-1).pay).toBe(5);
  });

  it('offers neither Undo nor Retry to someone who may no longer import', async () => {
    const { admin, dataset } = await register(staff(1));
    const page = await stack.open(`/datasets/${dataset}`);
    const guest = await userOf(page, stack.system.url);
    const task = await guest.run('/imports', csv([HEADER, ...staff(2)]), { dataset });
    await page.goto(`${stack.system.url}/#/tasks/${task.task_id}`);
    const actions = button(page, /Undo|Retry|Upload the fixed|Match the columns/);
    await until('they are offered', async () => (await actions.count()) === 4);
    await admin.json('PUT', `/admin/datasets/${dataset}/access`, { json: { read: null, import: [] } });
    await until('they are gone', async () => (await actions.count()) === 0);
    await page.getByRole('link', { name: 'Download these rows' }).waitFor();
  });

  it('keeps edits through another page and a new sign-in, words its refusals, and renames what the page shows', async () => {
    const { admin, dataset, open } = await register([dealing('A', null)], WIDE, WIDE_HEADER);
    const page = await open(`/datasets/${dataset}/records/A`);
    await page.getByLabel('Town').fill('Leeds');
    await page.goto(`${stack.system.url}/#/admin/datasets/${dataset}/fields`);
    await page.getByRole('group', { name: 'Ref' }).getByLabel('Header in the sheet').fill('Number');
    await page.getByLabel('Title', { exact: true }).fill('  ');
    await button(page, 'Save').click();
    await sees(page, 'The title of the list is blank');
    await page.getByLabel('Title', { exact: true }).fill('Orders');

    await admin.json('DELETE', '/session');
    await page.getByLabel('Name', { exact: true }).fill(admin.name);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.keyboard.press('Enter');
    await sees(page, 'These are your edits from earlier');
    await button(page, 'Save').click();
    await sees(page, 'Orders is saved');
    const { title, fields, schema } = await (await userOf(page, stack.system.url)).get(`/datasets/${dataset}`);
    expect([title, fields[0].label, schema.title, fields[0].title]).toEqual(['Orders', 'Number', '往来', '编号']);

    await page.goto(`${stack.system.url}/#/datasets/${dataset}/records/A`);
    expect(await page.getByLabel('Town').inputValue()).toBe('Leeds');
    await button(page, 'Discard them').click();
    expect(await page.getByLabel('Town').inputValue()).toContain('A text');
  });

  it('lets an admin refer to a key of several fields', async () => {
    const { admin, dataset, open } = await register([['E/1', null, null, null]]);
    const fields = [{ name: 'unit' }, { name: 'holder' }];
    await admin.json('PUT', '/admin/datasets/posts', {
      json: { title: 'Posts', fields, primaryKey: ['unit', 'holder'] },
    });
    const page = await open(`/admin/datasets/${dataset}/fields`, PHONE);
    await button(page, 'Let Unit refer to a list').click();
    await page.locator('.reference .el-select').click();
    await page.getByRole('option', { name: 'Posts · unit + holder' }).click();
    await button(page, 'Save').click();
    await sees(page, '“Unit” refers to a key of several fields');
    await page.locator('.reference .el-select', { hasText: 'Choose a field' }).click();
    await page.getByRole('option', { name: 'Name', exact: true }).click();
    await expectSound(page);
    await button(page, 'Save').click();
    await sees(page, 'Staff is saved');
    expect((await admin.get(`/datasets/${dataset}`)).schema.foreignKeys).toEqual([
      { fields: ['name', 'unit'], reference: { resource: 'posts', fields: ['holder', 'unit'] } },
    ]);
  });

  it('lets an admin set a reference, add a webhook and send a delivery again, and shows a task its place', async () => {
    const { admin, dataset, open } = await register(staff(1));
    await admin.json('PUT', '/admin/datasets/units', {
      json: { title: 'Units', fields: [{ name: 'code' }], primaryKey: 'code' },
    });
    await admin.post('/datasets/units/records', { code: 'HR' });
    const page = await open(`/admin/datasets/${dataset}/fields`);
    await button(page, 'Let Unit refer to a list').click();
    await page.locator('.reference .el-select').click();
    await page.getByRole('option', { name: 'Units · code' }).click();
    await expectSound(page);
    await button(page, 'Save').click();
    await sees(page, 'Staff is saved');
    expect((await admin.get(`/datasets/${dataset}`)).schema.foreignKeys).toMatchObject([
      { reference: { resource: 'units' } },
    ]);

    const receiver = await startReceiver((_, response) => response.end());
    onTestFinished(receiver.close);
    await page.getByRole('link', { name: 'Webhooks' }).click();
    await button(page, 'Add a webhook').click();
    await page.getByLabel('Address to call').fill(receiver.url);
    await button(page, 'Add').click();
    await sees(page, 'whsec_');

    stack.pauseWorker();
    const task = await admin.submit('/imports', csv([HEADER, ...staff(2)]), { dataset });
    await page.goto(`${stack.system.url}/#/tasks/${task.task_id}`);
    await sees(page, 'Next in the queue');
    await page.getByText('High', { exact: true }).click();
    await until('it is urgent', async () => (await admin.read(task)).options.priority === 'high');
    await expectSound(page);
    stack.resumeWorker();

    await until('it is told', () => receiver.calls.length === 1);
    await page.goto(`${stack.system.url}/#/admin/webhooks`);
    await sees(page, 'Delivered');
    await expectSound(page);
    await button(page, 'Send again').click();
    await until('it is told again', () => receiver.calls.length === 2);
  });
});
