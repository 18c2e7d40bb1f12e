import { describe, expect, it } from 'vitest';
import { csv, rowsOf, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, newTab, sees, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { creditCode, persons } from './files.js';
import { notices, useStack } from './stack.js';

const PERSONS = '/datasets/intermediary_persons';

async function importFile(page, content, { name = 'register.csv', tick = [] } = {}) {
  await button(page, 'Import').click();
  const dialog = page.getByRole('dialog');
  await chooseFile(page, name, content);
  for (const label of tick) await dialog.getByText(label, { exact: true }).click();
  await button(dialog, 'Import').click();
  await dialog.waitFor({ state: 'hidden' });
}

const notice = (page, tone, text) => sees(notices(page).locator(`.tone-${tone}`), text);

describe.skipIf(lacks('chromium'))('importing in the browser', () => {
  const stack = useStack();

  it('imports persons and entities in two tabs at once, and each list refreshes by itself', async () => {
    const page = await stack.open('/datasets');
    await page.locator(`a[href$="${PERSONS}"]`).click();
    await sees(page, 'No records yet');
    const tab = await newTab(page, `${stack.system.url}/#/datasets/intermediary_entities`);
    const entities = [
      ['机构名称', '统一社会信用代码'],
      ...[1, 2, 3].map((serial) => [`Firm ${serial}`, creditCode(serial)]),
    ];

    stack.pauseWorker();
    await importFile(page, csv(persons('Tab', 0, 10)));
    await notice(page, 'info', 'The import goes on in the background');
    expect(await button(page, 'Import').count()).toBe(0);
    await importFile(tab, csv(entities));
    stack.resumeWorker();

    await notice(page, 'success', 'All 10 imported');
    await notice(tab, 'success', 'All 3 imported');
    await page.getByRole('cell', { name: 'Tab 10', exact: true }).waitFor();
    await tab.getByRole('cell', { name: 'Firm 3', exact: true }).waitFor();
  });

  it('opens the mapping before an import, in its review and after it', async () => {
    const [header, row] = persons('Match', 7000, 1);
    const page = await stack.open(PERSONS);
    const file = csv([[...header.slice(0, 2), 'Tel'], row.slice(0, 3)]);
    await importFile(page, file, { tick: ['Review first', 'Match the columns myself'] });
    await sees(page, 'Will not be imported: Tel');
    await button(page, 'Continue').click();
    await sees(page, 'These columns match no field');
    await button(page, 'Match the columns').click();
    await button(page, 'Continue').click();
    await button(page.locator('.question'), 'Import').click();
    await notice(page, 'success', 'imported');

    const user = await userOf(page, stack.system.url);
    const [{ task_id }] = await user.items('/tasks');
    await page.goto(`${stack.system.url}/#/tasks/${task_id}`);
    await button(page, 'Match the columns anew').click();
    await page.locator('.match', { hasText: 'Mobile' }).locator('.el-select').click();
    await page.getByRole('option', { name: 'C · Tel' }).click();
    await button(page, 'Continue').click();
    await sees(page, 'add 0 records, update 1');
  });

  it('takes a row with an extra cell only once the user says that its values are in place', async () => {
    const [header, good, wide] = persons('Extra', 7100, 2);
    const page = await stack.open(PERSONS);
    await importFile(page, csv([header, good, [...wide, 'stray']]));
    await button(notices(page), 'See the failed rows').click();
    await page.getByText('The values are in place').click();
    await button(page, 'Retry with 1 corrected row').click();
    await sees(page, 'Before this retry, 1 row had got in');
    await sees(page, '1 row imported');
  });

  it('lets the user move on, then fix failed rows in the grid and in the workbook', async () => {
    const rows = persons('Fix', 1000, 100);
    for (const row of [3, 20, 40, 60, 80]) rows[row][2] = '12345';
    const page = await stack.open(PERSONS);
    stack.pauseWorker();
    await importFile(page, csv(rows));
    await page.getByRole('link', { name: 'Start', exact: true }).click();
    stack.resumeWorker();
    await notice(page, 'warning', '95 imported, 5 failed');
    await button(notices(page), 'See the failed rows').click();

    const cell = page.getByLabel('Mobile number, row 4', { exact: true });
    expect(await cell.getAttribute('aria-invalid')).toBe('true');
    await cell.fill('13900139000');
    await page.keyboard.press('Enter');
    await page.keyboard.type('13900139001');
    await page.reload();
    await sees(page, 'Your corrections count once you retry');
    const first = page.url();
    await button(page, 'Retry with 2 corrected rows').click();

    await sees(page, 'An earlier task');
    await page.getByLabel('Mobile number, row 41').waitFor();
    expect(await page.locator('[aria-invalid=true]').count()).toBe(3);
    const { name, bytes } = await downloadFrom(page.getByRole('link', { name: 'Download' }));
    expect(name).toBe('register - Failed rows.xlsx');
    const fixed = rowsOf(bytes).map((row) => row.map((cell) => (cell === '12345' ? '13700137000' : cell)));
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Upload the fixed file').click(),
    ]);
    await chooser.setFiles({ name: 'fixed.xlsx', mimeType: 'application/octet-stream', buffer: xlsx(fixed) });
    await sees(page, 'All 3 rows imported');

    await page.goto(first);
    await sees(page, 'The rows that failed here have all been imported since.');
    expect(await button(page, 'Retry the failed rows').count()).toBe(0);

    // A new tab has seen neither task, and the retry is no longer the latest import.
    const tab = await newTab(page, first);
    await sees(tab, 'This task was run again');
    await button(tab, 'Undo').click();
    await sees(tab, 'each retry and each fixed file are undone separately');

    const user = await userOf(page, stack.system.url);
    const { items } = await user.get(`${PERSONS}/records?q=1390013900`);
    expect(items.map(({ name }) => name)).toEqual(['Fix 3', 'Fix 20']);
  });

  it('updates from a file that has only the key and what changes', async () => {
    const page = await stack.open(PERSONS);
    const user = await userOf(page, stack.system.url);
    const rows = persons('Moved', 2500, 1);
    await user.run('/imports', csv(rows), { dataset: 'intermediary_persons' });
    await importFile(
      page,
      csv([
        ['证件号码', '职位'],
        [rows[1][1], 'Partner'],
      ]),
      { tick: ['Update existing records'] },
    );
    await button(page, 'Continue').click();
    await sees(page, '1 updated');
    expect(await user.items(`${PERSONS}/records`, { q: 'Moved' })).toMatchObject([
      { name: 'Moved 1', position: 'Partner' },
    ]);
  });

  it('reviews the retry and the fixed file of a reviewed import', async () => {
    const page = await stack.open(PERSONS);
    const user = await userOf(page, stack.system.url);
    const rows = persons('Again', 3100, 1);
    await user.run('/imports', csv(rows), { dataset: 'intermediary_persons' });
    rows[1][3] = 'Globex';
    const first = await user.run('/imports', csv(rows), { dataset: 'intermediary_persons', review: true });
    await user.wait(await user.act(first, 'answer', { confirm: true }));

    const sendFixed = async () => {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button(page, 'Upload the fixed file').click(),
      ]);
      await chooser.setFiles({ name: 'fixed.csv', mimeType: 'text/csv', buffer: Buffer.from(csv(rows)) });
    };
    for (const send of [() => button(page, 'Retry the failed rows').click(), sendFixed]) {
      await page.goto(`${stack.system.url}/#/tasks/${first.task_id}`);
      await page.getByText('Update existing records when sending these rows again').click();
      await send();
      await page.locator('ins', { hasText: 'Globex' }).waitFor();
      await button(page, 'Cancel').click();
      await button(page, 'Retry').waitFor();
    }
    expect(JSON.stringify(await user.items(`${PERSONS}/records`, { q: 'Again' }))).toContain('Acme');
  });

  it('names every task that “Delete now” covers, waits for an active one, and shows which have files', async () => {
    const page = await stack.open(PERSONS);
    const user = await userOf(page, stack.system.url);
    const rows = [...persons('Gone', 3200, 1), ['No id']];
    const first = await user.run('/imports', csv(rows), { dataset: 'intermediary_persons' }, { name: 'gone.csv' });
    await user.run(
      '/imports',
      csv(persons('Kept', 3300, 1)),
      { dataset: 'intermediary_persons' },
      { name: 'kept.csv' },
    );
    const retry = await user.wait(await user.act(first, 'retry', { options: { review: true } }));
    await page.goto(`${stack.system.url}/#/tasks/${first.task_id}`);
    await button(page, 'Delete now').click();
    await notice(page, 'warning', 'Another task is still using this upload');

    await user.act(retry, 'cancel');
    await button(page, 'Delete now').click();
    const dialog = page.getByRole('dialog');
    await sees(dialog, 'These tasks came from the same upload');
    expect((await dialog.innerText()).match(/^•.*/gm)).toEqual([
      expect.stringMatching(/Import \(this one\).*its undo is lost$/),
      expect.stringMatching(/Import ·.*Cancelled$/),
    ]);
    await button(dialog, 'Delete').click();
    await sees(page, 'Its files were removed');

    await page.getByRole('link', { name: 'History' }).click();
    await page.getByRole('row', { name: /kept\.csv.*On the server/ }).waitFor();
    expect(await page.getByRole('row', { name: /gone\.csv.*Removed/ }).count()).toBe(2);
  });

  it('searches, pages, deletes and exports records, and gives the template', async () => {
    const page = await stack.open(PERSONS);
    const user = await userOf(page, stack.system.url);
    await user.run('/imports', csv(persons('List', 4000, 21)), { dataset: 'intermediary_persons' });
    await page.reload();
    await page.getByLabel('Search the records').fill('list');
    await sees(page, '1–20 of 21');
    await button(page, 'Go to next page').click();
    await button(page, /^Delete List 21/).click();
    await button(page.getByRole('dialog'), 'Delete').click();
    await page.getByRole('cell', { name: 'List 20', exact: true }).waitFor();

    expect(rowsOf((await downloadFrom(button(page, 'Export'))).bytes)).toHaveLength(21);
    const [titles] = rowsOf((await downloadFrom(page.getByRole('link', { name: 'Template' }))).bytes);
    expect(titles.join()).toContain('ID number');
  });
});
