import officeCrypto from 'officecrypto-tool';
import { expect, it } from 'vitest';
import { statusOf, uniqueName } from '../accounts/people.js';
import { rowsOf, xlsx } from '../support/books/index.js';
import { User } from '../support/user.js';
import {
  admin,
  boardOf,
  clerk,
  countsTo,
  holderOf,
  mailbox,
  MAILED,
  NOW,
  payroll,
  send,
  statusesOf,
  system,
  tokenIn,
} from './office.js';

export function mailTests() {
  it('stops on a review, and then gives each their own protected part, whose password is stored nowhere', async () => {
    const { task, rows, addresses, path } = await payroll(2, { password_column: 'Code' });
    const wording = { subject: '{file}: {Name}', body: 'Dear {name},\nyou get {Pay}.', attach: true };
    expect((await clerk.refusal('POST', `${path}/send`, { json: { subject: '{Code}' } })).detail).toContain(
      'cannot use {Code}',
    );
    const first = await send(task, wording);
    const asking = await clerk.wait(await clerk.act(first, 'answer', { preview: 2 }));
    const { count, recipients, shown } = asking.action.mail;
    expect([count, recipients.map(({ email }) => email), countsTo(addresses)]).toEqual([2, addresses, [0, 0]]);

    const trial = await clerk.post(`${path}/send/sample`, { ...wording, to: 'me@example.test', number: 2 });
    expect([trial.sent, mailbox.to('me@example.test')[0].subject]).toEqual([true, '[Sample] March: Person B2']);
    expect(await statusesOf(task)).toEqual(['waiting', 'waiting']);

    const sent = await clerk.wait(await clerk.act(asking, 'answer', { confirm: true }));
    expect(sent).toMatchObject({ status: 'success', result: { sent: 2, failed: 0, uncertain: 0 } });
    const [mail] = mailbox.to(addresses[1]);
    expect([mail.recipients, mail.subject, mail.text.trim()]).toEqual([[addresses[1]], shown.subject, shown.text]);
    expect(mail.text).toContain('Dear Person B2,\nyou get 4138.');
    expect(mail.attachments.map(({ filename }) => filename)).toEqual([shown.attachment]);
    expect(rowsOf(await officeCrypto.decrypt(mail.attachments[0].content, { password: rows[1][3] }))[1][4]).toBe(4138);

    await clerk.json('PUT', '/recipes/pay', { json: { task_id: task.task_id } });
    const tables = ['tasks', 'task_events', 'task_items', 'recipients', 'outbox', 'recipes'];
    const stored = await Promise.all(tables.map((table) => system.sql(`SELECT * FROM ${table}`)));
    expect(
      JSON.stringify([stored, mailbox.mails.map(({ text, headerLines }) => [text, headerLines])]) + system.log(),
    ).not.toMatch(new RegExp(rows.map((row) => row[3]).join('|')));
  });

  it('keeps text from cells as text', async () => {
    const address = `${uniqueName()}@example.test`;
    const name = 'Ann", <x@example.test>\r\nBcc: y@example.test';
    const key = '=?utf-8?Q?a?= "工资";{link}';
    const task = await clerk.run(
      '/splits',
      xlsx([
        ['No', 'Name', 'Mail'],
        [key, name, address],
        ['E2', 'Bo', 'bo@example.test'],
      ]),
      MAILED,
    );
    await send(task, {
      subject: '{key} {Name}',
      body: '<b>{key}</b>\n.\n{Name}',
      attach: true,
      only: [1],
      confirm: true,
    });
    const [mail] = mailbox.to(address);
    const oneLine = 'Ann", <x@example.test> Bcc: y@example.test';
    expect([mail.recipients, mail.to.value, mail.bcc, mail.html]).toEqual([
      [address],
      [{ address, name: oneLine }],
      undefined,
      false,
    ]);
    expect([mail.subject, mail.text.trim()]).toEqual([`${key} ${oneLine}`, `<b>${key}</b>\n.\n${oneLine}`]);
    expect(mail.attachments[0].filename).toBe((await boardOf(task))[0].file);
  });

  it('does not count as opened what was opened at a wrong address', async () => {
    const { task, addresses, path } = await payroll(1);
    await send(task);
    await holderOf(tokenIn(mailbox.to(addresses[0])[0])).download({ download_url: '/link/download' });
    const correct = (email) => clerk.json('PATCH', `${path}/recipients/1`, { json: { email } });
    expect(await correct(addresses[0].toUpperCase())).toMatchObject({ opened_at: expect.any(String) });
    expect(await correct(`new-${addresses[0]}`)).toMatchObject({ status: 'waiting', opened_at: null, links: 0 });
  });

  it('mails nobody twice unless asked, and inherits neither the asking nor the confirmation', async () => {
    const { task, addresses, path } = await payroll(2);
    await send(task);
    expect((await send(task)).message).toContain('Nobody is waiting');
    const again = await send(task, { ...NOW, resend: [2] });
    await clerk.wait(await clerk.act(again, 'retry', { options: { confirm: true } }));
    expect(countsTo(addresses)).toEqual([1, 2]);

    const mislaid = holderOf(tokenIn(mailbox.to(addresses[0])[0]));
    await clerk.json('PATCH', `${path}/recipients/1`, { json: { email: `new-${addresses[0]}` } });
    expect(await statusOf(mislaid, 'GET', '/link')).toBe(404);
    const retry = await clerk.wait(await clerk.act(again, 'retry'));
    expect(retry.action.mail.count).toBe(1);
    await clerk.act(retry, 'cancel');
    await clerk.json('DELETE', `${path}/files`);
    expect(await clerk.read(again)).toMatchObject({ expired: true, options: { subject: '…' } });
    expect(await system.sql('SELECT FROM outbox WHERE destination = ANY($1)', [addresses])).toEqual([]);
  });

  it('is not for guests, and shows an admin the server’s own words', async () => {
    const guest = await User.at(system.url);
    const { path } = await payroll(2, {}, guest);
    for (const route of ['send', 'send/sample']) {
      const json = { subject: 'Hello', ...(route !== 'send' && { to: 'me@example.test' }) };
      expect((await guest.refusal('POST', `${path}/${route}`, { json })).detail).toContain('Guests cannot send mail');
    }
    mailbox.interfere = () => '554 Relaying is not allowed';
    const trial = await admin.post('/admin/mail/test', { to: 'me@example.test' });
    expect(trial).toEqual({ sent: false, message: expect.stringContaining('554 Relaying is not allowed') });
    expect((await admin.get('/admin/mail')).server).toMatch(/^smtp:\/\/127\.0\.0\.1:\d+$/);
  });
}
