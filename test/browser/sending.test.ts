import officeCrypto from 'officecrypto-tool';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { newPerson, uniqueName } from '../accounts/people.js';
import { csv, encrypted, rowsOf, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, useBrowser } from '../support/browser.js';
import { startMailbox } from '../support/mailbox.js';
import { unlockedByOffice } from '../support/office.js';
import { firstMonth, nextMonth } from '../support/payroll-journey.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { lacks } from '../support/programs.js';
import { prepareSystem } from '../support/system.js';
import { pickColumn } from './stack.js';

const ON_A_PHONE = { locale: 'zh-CN', viewport: { width: 375, height: 720 } };

describe.skipIf(lacks('chromium', 'openssl'))('sending in the browser', () => {
  const visit = useBrowser();
  let mailbox, system;

  beforeAll(async () => {
    mailbox = await startMailbox();
    system = await prepareSystem({ env: { ...mailbox.env, SHEETMILL_AUTH: 'accounts' } });
    system.env.SHEETMILL_PUBLIC_URL = system.url;
    await system.start();
  });
  afterAll(() => Promise.all([system?.stop(), mailbox?.stop()]));

  async function open(person, path = '/', options = {}) {
    const cookies = [...person.cookies].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    return visit(`${system.url}/#${path}`, { storageState: { cookies }, ...options });
  }
  const inspect = async (page, screen) => {
    expect(await flawsOf(page), screen).toEqual([]);
  };

  it('takes a payroll to protected mails, and the next month’s by its recipe', async () => {
    const page = await open(await newPerson(system));
    const [march, april] = [payslips(10, 'pay'), payslips(10, 'pay', 500)];
    await firstMonth(page, march, (screen) => inspect(page, screen));
    await nextMonth(page, april, (screen) => inspect(page, screen));

    expect(march.map(([, , address]) => mailbox.to(address).length)).toEqual(march.map(() => 2));
    const [, name, address, password, pay] = april[6];
    const { subject, text, attachments } = mailbox.to(address)[1];
    expect([subject, text.split('\n')[0]]).toEqual([`Pay slip for ${name}`, `Dear ${name}, here is April.`]);
    expect(rowsOf(await officeCrypto.decrypt(attachments[0].content, { password }))[1][4]).toBe(pay);

    await button(page, 'Rename Monthly pay').click();
    await page.getByRole('dialog').getByLabel('Name').fill('Pay');
    await button(page, 'Save').click();
    await button(page, 'Delete Pay').click();
    await button(page, 'Delete').click();
    await page.getByText('Your recipes').waitFor({ state: 'detached' });
  });

  it.skipIf(lacks('libreoffice'))('makes parts that LibreOffice opens with their password', async () => {
    const clerk = await newPerson(system);
    const rows = [
      ['No', 'Code', 'Pay'],
      ['E1', '郁金香 77é', 4101],
      ['E2', 'otter-31', 5202],
    ];
    const task = await clerk.run('/splits', xlsx(rows), { column: 'No', password_column: 'Code' });
    const part = await clerk.download({ download_url: `/tasks/${task.task_id}/parts/1` });
    expect(await unlockedByOffice(part, rows[1][1])).toBe('No,,Pay\nE1,,4101\n');
  });

  it('proposes passwords for a protected workbook, and takes a corrected list', async () => {
    const page = await open(await newPerson(system));
    const addList = async (label, rows) => {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()]);
      await chooser.setFiles({
        name: 'people.csv',
        mimeType: 'text/csv',
        buffer: csv([['Area', 'Email', 'Password'], ...rows]),
      });
    };
    await chooseFile(
      page,
      'sales.xlsx',
      encrypted(
        xlsx([
          ['Area', 'Sum'],
          ['North', 1],
          ['South', 2],
        ]),
        'secret',
      ),
    );
    await page.getByLabel('Password').fill('secret');
    await page.keyboard.press('Enter');
    await sees(page, 'Protect its parts too');
    await addList('Add a list of recipients', [['North', 'north@example', 'one-1']]);
    await sees(page, 'people.csv');
    await pickColumn(page, 'Area');
    await button(page, 'Split').click();

    await sees(page, 'Not a mail address');
    await sees(page, 'Not in the list');
    await inspect(page, 'unclear');
    await addList(
      'Upload a corrected list',
      ['North', 'South'].map((key) => [key, `${key}@example.test`, `${key}-1`]),
    );
    await sees(page, 'South@example.test');
  });

  it('mends a failed address on the board, whose link opens on a phone with no account', async () => {
    const clerk = await newPerson(system, { name: '王会计' });
    const rows = payslips(3, uniqueName());
    const task = await clerk.run('/splits', xlsx([PAYROLL_HEADER, ...rows]), { column: 'No', email_column: 'Mail' });
    mailbox.interfere = (_, address) => (address === rows[1][2] ? '550 No such mailbox' : undefined);
    await clerk.wait(await clerk.act(task, 'send', { subject: 'Yours', confirm: true }));
    const narrow = await open(clerk, `/tasks/${task.task_id}`, ON_A_PHONE);
    await sees(narrow, '550 No such mailbox');
    await inspect(narrow, 'narrow board');

    const page = await open(clerk, `/tasks/${task.task_id}`);
    await button(page, 'Manage Person B2').click();
    await page.getByRole('dialog').getByLabel('Address').fill('right@example.test');
    await inspect(page, 'recipient');
    await button(page, 'Send to this person').click();
    await button(page, 'Review before sending').click();
    await page.getByLabel('Your own address').fill('me@example.test');
    await button(page, 'Send me a sample').click();
    await sees(page, 'took the mail to me@example.test');
    await button(page, 'Send 1 mail').click();
    await sees(page, '3 of 3 sent, 0 opened');

    const phone = await visit(mailbox.to('right@example.test')[0].text.match(/http\S+/)[0], ON_A_PHONE);
    await sees(phone, '王会计 给您发来一份文件');
    await inspect(phone, 'link');
    const { name, bytes } = await downloadFrom(button(phone, '下载'));
    expect([name, rowsOf(bytes)[1], await phone.context().cookies()]).toEqual(['E2.xlsx', rows[1], []]);
    await sees(page, '3 of 3 sent, 1 opened');

    expect(rowsOf((await downloadFrom(button(page, 'Download all links'))).bytes)).toHaveLength(4);
    await button(page, 'Manage Person B2').click();
    await button(page, /^Revoke/).click();
    await button(page.getByRole('dialog', { name: 'Revoke the links to this file?' }), /^Revoke/).click();
    await button(page, /^Revoke/)
      .first()
      .waitFor({ state: 'detached' });
    await phone.reload();
    await sees(phone, '此链接无法使用');
    await inspect(phone, 'dead link');
  });

  it('shows an admin what the mail server says to a test', async () => {
    const page = await open(await newPerson(system, { role: 'admin' }), '/admin/mail');
    mailbox.interfere = () => '554 Relaying is not allowed';
    await page.getByLabel('Your own address').fill('me@example.test');
    await button(page, 'Send a test mail').click();
    await sees(page, '554 Relaying is not allowed');
    await inspect(page, 'admin');
  });
});
