/** What a payroll clerk does in the page, month by month. Free of Vitest, so that the benchmark goes the same way. */
import type { Locator, Page } from 'playwright-core';
import { xlsx } from './books/index.js';
import { PAYROLL_HEADER, type Payslip } from './payroll.js';

/** Is called at each screen on the way, by its name. */
type Look = (screen: string) => Promise<void>;

const RECIPE = 'Monthly pay';
const lookAway: Look = () => Promise.resolve();

const button = (scope: Page | Locator, name: string): Locator => scope.getByRole('button', { name, exact: true });

const drop = (page: Page, name: string, rows: Payslip[]): Promise<void> =>
  page
    .locator('input[type=file]:enabled')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: xlsx([PAYROLL_HEADER, ...rows]) });

async function choose(page: Page, label: string, title: string): Promise<void> {
  const select = page.getByRole('combobox', { name: label });
  await select.press('Enter');
  const list = page.locator(`[id="${await select.getAttribute('aria-controls')}"]`);
  await list.getByRole('option', { name: title, exact: true }).click();
}

async function reviewAndSend(page: Page, count: number, look: Look): Promise<void> {
  await button(page, 'Review before sending').click();
  await button(page, `Send ${count} mails`).waitFor();
  await look('review');
  await button(page, `Send ${count} mails`).click();
  await page.getByText(`${count} of ${count} sent`).waitFor();
  await button(page, 'Send by mail').and(page.locator(':enabled')).waitFor();
}

/** From the upload to protected mails, and a recipe. */
export async function firstMonth(page: Page, rows: Payslip[], look = lookAway): Promise<void> {
  await drop(page, 'March.xlsx', rows);
  await button(page, 'Column A: No').click();
  await page.getByText('Send each part to its person').click();
  await choose(page, 'Addresses from', 'Mail');
  await choose(page, 'Passwords from', 'Code');
  await look('columns');
  await button(page, 'Split').click();

  await button(page, 'Send by mail').click();
  await page.getByLabel('Subject').fill('Pay slip for ');
  await button(page, '{Name}').click();
  await page.getByLabel('Text', { exact: true }).fill('Dear {Name}, here is {file}.');
  await page.getByText('As an attachment').click();
  await look('wording');
  await reviewAndSend(page, rows.length, look);

  await button(page, 'Save as a recipe').click();
  await page.getByRole('dialog').getByLabel('Name').fill(RECIPE);
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await look('board');
}

export async function nextMonth(page: Page, rows: Payslip[], look = lookAway): Promise<void> {
  await drop(page, 'April.xlsx', rows);
  await button(page, `Use “${RECIPE}”`).waitFor();
  await look('offer');
  await button(page, `Use “${RECIPE}”`).click();
  await page.locator('.review').getByRole('button', { name: 'Split', exact: true }).click();
  await button(page, 'Send by mail').click();
  await reviewAndSend(page, rows.length, lookAway);
}
