import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomBytes } from 'node:crypto';
import officeCrypto from 'officecrypto-tool';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { newKey, newPerson, signIn, statusOf, uniqueName } from '../accounts/people.js';
import { entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { sheetmill } from '../support/command.js';
import { startMailbox } from '../support/mailbox.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { lacks } from '../support/programs.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { prepareSystem, startSystem } from '../support/system.js';
import { formOf, User } from '../support/user.js';
import { until } from '../support/wait.js';
import { isAlive, jobProcesses, storedFiles } from '../tasks/helpers.js';

const PUBLIC_URL = 'https://sheets.example.test/mill';
const MAILED = { column: 'No', email_column: 'Mail' };
const NOW = { subject: 'Pay slip {key}', confirm: true };

describe.skipIf(lacks('openssl'))('getting parts to their people', () => {
  let mailbox, system, clerk, admin;

  beforeAll(async () => {
    mailbox = await startMailbox({ mostBytes: 200_000 });
    const env = {
      ...mailbox.env,
      SHEETMILL_PUBLIC_URL: PUBLIC_URL,
      SHEETMILL_LEASE_SECONDS: '2',
      SHEETMILL_LOG: 'debug',
    };
    system = await startSystem({ env });
    [clerk, admin] = [await newPerson(system), new User(system.url, system.adminKey)];
  });
  afterEach(() => void (mailbox.interfere = undefined));
  afterAll(() => Promise.all([system?.stop(), mailbox?.stop()]));

  /** A finished split of a payroll whose addresses no other test has. */
  async function payroll(count, options = {}, owner = clerk) {
    const rows = payslips(count, uniqueName());
    const task = await owner.run(
      '/splits',
      xlsx([PAYROLL_HEADER, ...rows]),
      { ...MAILED, ...options },
      { name: 'March.xlsx' },
    );
    return { task, rows, addresses: rows.map((row) => row[2]), path: `/tasks/${task.task_id}` };
  }
  const send = async (task, options = NOW) => clerk.wait(await clerk.act(task, 'send', options));
  const boardOf = (task, owner = clerk) => owner.items(`/tasks/${task.task_id}/recipients`);
  const statusesOf = async (task, owner?) => (await boardOf(task, owner)).map(({ status }) => status);
  const countsTo = (addresses) => addresses.map((address) => mailbox.to(address).length);
  const holderOf = (token) => new User(system.url, token);
  const tokenIn = ({ text }) => text.match(/https:\/\/sheets\.example\.test\/mill\/#\/link\/(\S+)/)[1];

  describe('by link', () => {
    it('opens one part, and counts only a download as opened', async () => {
      const { task, rows, path } = await payroll(2);
      const [, link] = (await clerk.post(`${path}/links`)).items;
      const holder = holderOf(link.token);
      expect(link.url).toBe(`${PUBLIC_URL}/#/link/${link.token}`);
      expect(await holder.get('/link')).toMatchObject({
        sender: clerk.name,
        file: 'E2.xlsx',
        expires_at: task.expires_at,
      });
      await holder.request('HEAD', '/link/download');
      expect((await clerk.get(`${path}/recipients`)).counts).toMatchObject({ opened: 0, unopened: 2 });

      expect(rowsOf(await holder.download({ download_url: '/link/download' }))).toEqual([PAYROLL_HEADER, rows[1]]);
      expect((await clerk.items(`${path}/recipients`, { status: 'opened' })).map(({ key }) => key)).toEqual([['E2']]);
      expect(JSON.stringify(await system.sql('SELECT * FROM links')) + system.log()).not.toContain(link.token);
    });

    it('gives all links as a workbook, and exports what a search of the board finds', async () => {
      const { path, addresses } = await payroll(3);
      const book = await clerk.request('POST', `${path}/links.xlsx`);
      const [, , second] = rowsOf(Buffer.from(await book.arrayBuffer()));
      expect(await holderOf(second[5].split('/').at(-1)).get('/link')).toMatchObject({ file: second[2] });
      const found = await clerk.download({ download_url: `${path}/recipients.xlsx?q=person%20c3&lang=zh` });
      expect(
        rowsOf(found)
          .slice(1)
          .map((row) => row.slice(0, 6)),
      ).toEqual([[3, 'E3', 'E3.xlsx', 'Person C3', addresses[2], '待发送']]);
    });

    it('answers alike once it is revoked, expired or deleted, or its owner is disabled', async () => {
      const owner = await newPerson(system);
      const wrong = await holderOf('wrong').refusal('GET', '/link');
      const endings = [
        (path) => owner.json('DELETE', `${path}/links/1`),
        (path) => system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [path.slice(-36)]),
        (path) => owner.json('DELETE', `${path}/files`),
        () => admin.json('PATCH', `/admin/accounts/${owner.name}`, { json: { disabled: true } }),
      ];
      const paths = [];
      for (const end of endings) {
        const { path } = await payroll(2, {}, owner);
        const holder = holderOf((await owner.post(`${path}/links`, { numbers: [1] })).items[0].token);
        await holder.get('/link');
        await end(path);
        expect(await holder.refusal('GET', '/link/download')).toEqual(wrong);
        paths.push(path);
      }
      expect(await system.sql('SELECT FROM recipients WHERE task_id = $1', [paths[2].slice(-36)])).toEqual([]);
    });
  });

  describe('by mail', () => {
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
      expect(rowsOf(await officeCrypto.decrypt(mail.attachments[0].content, { password: rows[1][3] }))[1][4]).toBe(
        4138,
      );

      await clerk.json('PUT', '/recipes/pay', { json: { task_id: task.task_id } });
      const tables = ['tasks', 'task_events', 'task_items', 'recipients', 'recipes'];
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

    it('tries again after a 4xx, records a 5xx, and sends a corrected address alone', async () => {
      const { task, addresses, path } = await payroll(4);
      const replies = { [`recipient ${addresses[0]}`]: '451 Try later', [`text ${addresses[3]}`]: '452 Out of room' };
      mailbox.interfere = (moment, address) => {
        const reply = replies[`${moment} ${address}`];
        delete replies[`${moment} ${address}`];
        return address === addresses[1] ? '550 No such mailbox' : reply;
      };
      expect(await send(task)).toMatchObject({
        status: 'partial_success',
        result: { sent: 3, failed: 1, uncertain: 0 },
      });
      const board = await boardOf(task);
      expect(board.map(({ status, links }) => [status, links])).toEqual([
        ['sent', 1],
        ['failed', 0],
        ['sent', 1],
        ['sent', 1],
      ]);
      expect(board[1].reason).toContain('550 No such mailbox');

      expect(
        (await clerk.refusal('PATCH', `${path}/recipients/2`, { json: { email: 'a@b.test, c@d.test' } })).status,
      ).toBe(400);
      await clerk.json('PATCH', `${path}/recipients/2`, { json: { email: `new-${addresses[1]}` } });
      expect((await send(task, { only: [2], confirm: true })).result.sent).toBe(1);
      expect(countsTo([...addresses, `new-${addresses[1]}`])).toEqual([1, 0, 1, 1, 1]);
      expect(await holderOf(tokenIn(mailbox.to(addresses[3])[0])).get('/link')).toMatchObject({ file: 'E4.xlsx' });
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
    });

    it('advises a link for an attachment that is too large', async () => {
      const rows = Array.from({ length: 10 }, () => ['E1', 'big@example.test', randomBytes(22_000).toString('base64')]);
      const task = await clerk.run('/splits', xlsx([['No', 'Mail', 'Text'], ...rows]), MAILED);
      expect(await send(task, { ...NOW, attach: true })).toMatchObject({
        status: 'error',
        error_code: 'all_mails_failed',
      });
      expect((await boardOf(task))[0].reason).toContain('Send a link instead');
      expect((await send(task)).status).toBe('success');
    });

    it('does not know of a mail whose line dropped after its last byte, and leaves it to a person', async () => {
      const { task, addresses } = await payroll(2);
      mailbox.interfere = (moment, address) => (moment === 'kept' && address === addresses[0] ? 'drop' : undefined);
      expect((await send(task)).status).toBe('partial_success');
      expect((await send(task)).details.map(({ code }) => code)).toEqual(['send_leaves_uncertain']);
      expect([await statusesOf(task), countsTo(addresses)]).toEqual([
        ['uncertain', 'sent'],
        [1, 1],
      ]);
    });

    it.each([
      ['before the mail', 'recipient', '421 Gone', 'sent', 1],
      ['before the server has kept it', 'text', '451 Gone', 'uncertain', 0],
      ['after the server has kept it', 'kept', undefined, 'uncertain', 1],
    ])('tells the truth when the worker is killed %s', async (_, when, reply, status, mails) => {
      const { task, addresses } = await payroll(3);
      let meanwhile;
      mailbox.interfere = async (moment, address) => {
        if (moment !== when || address !== addresses[1]) return undefined;
        mailbox.interfere = undefined;
        meanwhile = await statusesOf(task);
        const job = jobProcesses(system);
        await system.kill('worker');
        await until('the job is gone', () => !job.some(isAlive));
        return reply;
      };
      const ended = await send(task);
      expect([meanwhile, ended.attempt]).toEqual([['sent', 'waiting', 'waiting'], 2]);
      expect([await statusesOf(task), countsTo(addresses)]).toEqual([
        ['sent', status, 'sent'],
        [1, mails, 1],
      ]);
      expect(ended.result).toEqual({
        sent: status === 'sent' ? 3 : 2,
        failed: 0,
        uncertain: status === 'sent' ? 0 : 1,
      });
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
  });

  describe('with a list of recipients', () => {
    const ORDERS = 'Region,Amount\nNorth,1\nSouth,2\n';
    const listOf = (...keys) =>
      new Blob([['Region,Email', ...keys.map((key) => `${key},${key}@example.test`)].join('\n')]);

    it('takes a corrected list, keeps it for a retry, and deletes it with the upload', async () => {
      const before = storedFiles(system, 'inputs');
      const added = () => storedFiles(system, 'inputs').filter((name) => !before.includes(name));
      const body = formOf(ORDERS, 'orders.csv', { column: 'Region' });
      body.set('recipients', listOf('North', 'West'), 'people.csv');
      const asking = await clerk.wait(await clerk.json('POST', '/splits', { body }));
      expect(asking.action.unclear).toEqual([{ key: ['South'], fault: 'unlisted', values: [] }]);

      const corrected = new FormData();
      corrected.set('recipients', listOf('North', 'South'), 'all.csv');
      await clerk.json('POST', `/tasks/${asking.task_id}/files`, { body: corrected });
      const done = await clerk.wait(await clerk.act(asking, 'answer'));
      expect(await statusOf(clerk, 'POST', `/tasks/${done.task_id}/files`, { body: corrected })).toBe(409);
      const retry = await clerk.wait(await clerk.act(done, 'retry'));
      expect((await boardOf(retry)).map(({ email }) => email)).toEqual(['North@example.test', 'South@example.test']);
      expect(added()).toHaveLength(2);
      await clerk.json('DELETE', `/tasks/${retry.task_id}/files`);
      expect(added()).toEqual([]);
    });

    it('keeps nothing of an upload that has only the list', async () => {
      const before = storedFiles(system, 'inputs');
      const body = new FormData();
      body.set('recipients', listOf('North'), 'people.csv');
      expect(await statusOf(clerk, 'POST', '/splits', { body })).toBe(400);
      expect(storedFiles(system, 'inputs').filter((name) => !before.includes(name))).toEqual([]);
    });
  });

  describe('by recipe', () => {
    const nextMonth = () => xlsx([PAYROLL_HEADER, ...payslips(3, uniqueName(), 100)]);

    it('repeats a split and its mail, and is its owner’s alone', async () => {
      const { task } = await payroll(2, {
        drop_columns: 'Code',
        last_row: 3,
        doubtful: 'keep',
        review: true,
        confirm: true,
      });
      const saved = await clerk.json('PUT', `/recipes/${encodeURIComponent('工资/月')}`, {
        json: { task_id: task.task_id },
      });
      expect([saved.header, Object.keys(saved.options).sort()]).toEqual([
        PAYROLL_HEADER,
        ['column', 'drop_columns', 'email_column', 'made_for'],
      ]);
      await send(task, { ...NOW, subject: 'Saved with {Name}' });
      await clerk.json('PATCH', `/recipes/${encodeURIComponent('工资/月')}`, { json: { name: 'monthly' } });

      const next = await clerk.run('/splits', nextMonth(), { recipe: 'monthly' });
      const review = await send(next, {});
      expect([review.action.mail.count, review.action.mail.shown.subject]).toEqual([3, 'Saved with Person A1']);
      await clerk.act(review, 'cancel');
      expect((await admin.upload('/splits', nextMonth(), { recipe: 'monthly' })).status).toBe(400);
      await clerk.json('DELETE', '/recipes/monthly');
      expect((await clerk.get('/recipes')).items.map(({ name }) => name)).not.toContain('monthly');
    });

    it('goes with a guest who signs in', async () => {
      const guest = await User.at(system.url);
      await guest.json('PUT', '/recipes/mine', { json: { task_id: (await payroll(2, {}, guest)).task.task_id } });
      await signIn(system, (await newPerson(system)).name, undefined, guest);
      expect((await guest.get('/recipes')).items.map(({ name }) => name)).toEqual(['mine']);
    });

    it('works in the command: by its name on a server, and from a file without one', async () => {
      const cwd = temporaryFolder('recipe');
      onTestFinished(() => removeFolder(cwd));
      const { task } = await payroll(2, { name_template: '{Name}' });
      writeFileSync(
        join(cwd, 'pay.json'),
        JSON.stringify(await clerk.json('PUT', '/recipes/cli', { json: { task_id: task.task_id } })),
      );
      writeFileSync(join(cwd, 'april.xlsx'), nextMonth());
      writeFileSync(join(cwd, 'list.csv'), 'No,Password\nE1,one-1\nE2,two-2\nE3,three-3\n');
      const env = { SHEETMILL_KEY: (await newKey(clerk)).key };
      for (const flags of [
        ['--recipe', 'cli', '--url', system.url],
        ['--recipe', 'pay.json'],
      ]) {
        const out = `${flags.length}.zip`;
        const { code, stderr } = await sheetmill(
          ['split', 'april.xlsx', '--recipients', 'list.csv', '--out', out, ...flags],
          { cwd, env },
        );
        expect(code, stderr).toBe(0);
        const part = Buffer.from(entriesOf(readFileSync(join(cwd, out)))['Person C3.xlsx']);
        expect(rowsOf(await officeCrypto.decrypt(part, { password: 'three-3' }))[1][0]).toBe('E3');
      }
    });
  });

  it('restores recipients, links and recipes, and stops a send that may have gone on', async () => {
    const { task, addresses, path } = await payroll(3);
    await clerk.json('PUT', '/recipes/kept', { json: { task_id: task.task_id } });
    const old = await payroll(1);
    const [oldLink] = (await clerk.post(`${old.path}/links`)).items;
    const folder = temporaryFolder('backup');
    const archive = join(folder, 'backup.zip');
    const restored = await prepareSystem({
      env: { ...mailbox.env, NODE_EXTRA_CA_CERTS: '', SHEETMILL_MAILS_PER_MINUTE: '120' },
    });
    onTestFinished(() => restored.stop().then(() => removeFolder(folder)));
    mailbox.interfere = async (moment, address) => {
      if (moment !== 'recipient' || address !== addresses[1]) return;
      await system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [old.task.task_id]);
      await sheetmill(['backup', archive], { env: system.env });
    };
    const sent = await send(task);
    expect((await sheetmill(['restore', archive], { env: restored.env })).stdout).toContain(
      'Stopped 1 unfinished send',
    );
    await restored.start();

    const there = clerk.through(restored.url);
    expect([(await there.read(sent)).status, await statusesOf(task, there)]).toEqual([
      'cancelled',
      ['sent', 'uncertain', 'uncertain'],
    ]);
    expect(await new User(restored.url, tokenIn(mailbox.to(addresses[0])[0])).get('/link')).toMatchObject({
      file: 'E1.xlsx',
    });
    expect((await new User(restored.url, oldLink.token).refusal('GET', '/link')).status).toBe(404);
    expect((await there.get('/recipes/kept')).mail.subject).toBe(NOW.subject);

    // This one does not trust the mail server's certificate, and knows no public address.
    expect((await there.refusal('POST', `${path}/send`, { json: NOW })).detail).toContain('SHEETMILL_PUBLIC_URL');
    const untrusted = await there.wait(await there.act(task, 'send', { ...NOW, attach: true, resend: [2] }));
    expect(untrusted).toMatchObject({
      error_code: 'mail_server',
      message: expect.stringMatching(/self.signed certificate/),
    });
    expect(countsTo(addresses)).toEqual([1, 1, 1]);

    await restored.halt();
    restored.env.NODE_EXTRA_CA_CERTS = mailbox.env.NODE_EXTRA_CA_CERTS;
    await restored.start();
    mailbox.interfere = undefined;
    const paced = await there.wait(await there.act(task, 'send', { ...NOW, attach: true, resend: [1, 2, 3] }));
    // Three mails at two a second have two gaps between them.
    expect(Date.parse(paced.finished_at) - Date.parse(paced.started_at)).toBeGreaterThanOrEqual(1000);
  });

  it('slows down whoever guesses links', async () => {
    const guesses = [];
    for (let guess = 0; guess < 61; guess++) guesses.push(await statusOf(holderOf(`guess-${guess}`), 'GET', '/link'));
    expect([...new Set(guesses)]).toEqual([404, 429]);
  });
});
