/** A payroll of 300: protecting its parts, and the whole way from the upload to the mails in Chromium. */
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import officeCrypto from 'officecrypto-tool';
import { chromium } from 'playwright-core';
import { entriesOf, rowsOf, xlsx } from '../test/support/books/index.js';
import { type Mailbox, startMailbox } from '../test/support/mailbox.js';
import { firstMonth, nextMonth } from '../test/support/payroll-journey.js';
import { PAYROLL_HEADER, payslips } from '../test/support/payroll.js';
import { programPath } from '../test/support/programs.js';
import { build } from '../test/support/project.js';
import type { System } from '../test/support/running-system.js';
import { User } from '../test/support/user.js';
import { printTable, seconds } from './support/figures.js';
import { withProduct } from './support/product.js';

const PEOPLE = 300;
/** The library takes as long for each part, and minutes for all of them. */
const IN_THE_LOOP = 30;

async function protecting(system: System): Promise<void> {
  const clerk = new User(system.url, system.adminKey);
  const rows = payslips(PEOPLE, 'bench');
  const book = xlsx([PAYROLL_HEADER, ...rows]);
  const split = async (options: object): Promise<Uint8Array[]> =>
    Object.values(entriesOf(await clerk.download(await clerk.run('/splits', book, { column: 'No', ...options }))));

  const plain = await split({ drop_columns: 'Code' });
  let locked: Uint8Array[] = [];
  const ours = await seconds(async () => (locked = await split({ password_column: 'Code' })));
  const last = await officeCrypto.decrypt(Buffer.from(locked[PEOPLE - 1]), { password: rows[PEOPLE - 1][3] });
  assert.deepEqual(rowsOf(last), rowsOf(Buffer.from(plain[PEOPLE - 1])));
  const some = await seconds(() =>
    Promise.resolve(
      plain.slice(0, IN_THE_LOOP).map((part, at) => officeCrypto.encrypt(Buffer.from(part), { password: rows[at][3] })),
    ),
  );
  const loop = (some * PEOPLE) / IN_THE_LOOP;
  printTable(`Protecting ${PEOPLE} parts`, [
    { Way: 'Sheetmill, from the upload to the zip', Seconds: ours.toFixed(1), Ratio: '1.0' },
    {
      Way: `officecrypto-tool in a loop, from ${IN_THE_LOOP} parts`,
      Seconds: loop.toFixed(1),
      Ratio: (loop / ours).toFixed(1),
    },
  ]);
}

async function journey(system: System, mailbox: Mailbox): Promise<void> {
  const account = { name: 'clerk', password: randomUUID() };
  await new User(system.url, system.adminKey).post('/admin/accounts', account);
  const browser = await chromium.launch({ executablePath: programPath('chromium') });
  try {
    const page = await browser.newPage({ locale: 'en-GB', reducedMotion: 'reduce' });
    page.setDefaultTimeout(300_000);
    await page.request.post(`${system.url}/api/v1/session`, { data: account });
    await page.goto(system.url);
    const first = await seconds(() => firstMonth(page, payslips(PEOPLE, 'march')));
    const next = await seconds(() => nextMonth(page, payslips(PEOPLE, 'april', 100)));
    assert.equal(new Set(mailbox.mails.map(({ recipients }) => recipients.join())).size, 2 * PEOPLE);
    assert.equal(mailbox.mails.length, 2 * PEOPLE);
    printTable(`${PEOPLE} protected mails in Chromium, with no limit on their rate`, [
      { Month: 'The first, and saving its recipe', Seconds: first.toFixed(1) },
      { Month: 'The next, by that recipe', Seconds: next.toFixed(1) },
    ]);
  } finally {
    await browser.close();
  }
}

export async function run(): Promise<void> {
  await build('page');
  const mailbox = await startMailbox();
  await withProduct(mailbox.env, async (system) => {
    await protecting(system);
    await journey(system, mailbox);
  }).finally(mailbox.stop);
}
