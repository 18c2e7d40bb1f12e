import { describe, expect, it } from 'vitest';
import { entriesOf, rowsOf, sheetNamesOf, workbook } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, sees } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { pickColumn, useStack } from './stack.js';

const LINES = [
  ['Sales', 'EUR', 1_100],
  ['Legal', 'USD', 2_300],
  ['Sales', 'USD', 4_700],
  ['Legal', 'EUR', 9_500],
];
const inEuros = (row) => ({ formula: `D${row}*VLOOKUP(B${row},Rates!A:B,2,FALSE)`, value: 0 });
const BUDGET = workbook([
  {
    name: 'Data',
    rows: [
      ['Centre', 'Currency', 'Actual', 'Request', 'In euros'],
      ...LINES.map((line, at) => [...line, null, inEuros(at + 2)]),
    ],
  },
  {
    name: 'Rates',
    rows: [
      ['Currency', 'Rate'],
      ['EUR', 1],
      ['USD', 0.92],
    ],
  },
  { name: 'Summary', rows: [['Spent', { formula: 'SUM(Data!C:C)', value: 17_600 }]] },
]);

const legalsCopy = async (page) =>
  entriesOf((await downloadFrom(page.getByRole('link', { name: 'Download all (zip)' }))).bytes)['Legal.xlsx'];

describe.skipIf(lacks('chromium'))('the roles of sheets in the browser', () => {
  const stack = useStack();

  it('are offered beside the table, and proposals that were taken follow the column', async () => {
    const page = await stack.open();
    await chooseFile(page, 'budget.xlsx', BUDGET);
    await sees(page, 'Proposed: Keep whole. Data!E2 reads this sheet');
    expect(await page.getByRole('group', { name: 'First rows of “Rates”' }).innerText()).toContain('0.92');

    await button(page, 'Use the proposed roles').click();
    await pickColumn(page, 'Currency');
    await sees(page, 'it lists the values that you split by');
    expect(await page.getByText('Every recipient can see all of this sheet.').count()).toBe(0);
    await pickColumn(page, 'Centre');
    await sees(page, 'Every recipient can see all of this sheet.');
    await button(page, 'Split').click();

    const part = await legalsCopy(page);
    expect([sheetNamesOf(part), rowsOf(part, 'Summary')]).toEqual([['Data', 'Rates', 'Summary'], [['Spent', 11_800]]]);
  });

  it('are asked for where a formula waits for input, and can be changed there', async () => {
    const page = await stack.open();
    await chooseFile(page, 'budget.xlsx', BUDGET);
    await pickColumn(page, 'Centre');
    await button(page, 'Split').click();

    await sees(page, 'The formula in Data!E2 waits for input');
    await page.getByRole('combobox', { name: 'Role of “Summary”' }).press('Enter');
    await page.getByRole('option', { name: 'Leave out' }).click();
    await button(page, 'Continue').click();
    expect(sheetNamesOf(await legalsCopy(page))).toEqual(['Data', 'Rates']);
  });
});
