import { randomBytes } from 'node:crypto';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { newPerson, statusOf } from '../accounts/people.js';
import { xlsx } from '../support/books/index.js';
import { until } from '../support/wait.js';
import { isAlive, jobProcesses } from '../tasks/helpers.js';
import {
  admin,
  boardOf,
  clerk,
  countsTo,
  GAP_MS,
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

export function mailFaultTests() {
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

  it('ends at once when the server refuses the sender, and leaves everyone as they were', async () => {
    const { task, addresses } = await payroll(2);
    await send(task, { ...NOW, only: [1] });
    mailbox.interfere = (moment) => (moment === 'text' ? '530 Sign in first' : undefined);
    expect(await send(task, { ...NOW, resend: [1] })).toMatchObject({
      error_code: 'mail_server',
      result: { uncertain: 0 },
    });
    expect((await boardOf(task)).map(({ status, links }) => [status, links])).toEqual([
      ['sent', 1],
      ['waiting', 0],
    ]);
    expect(countsTo(addresses)).toEqual([1, 0]);
  });

  it('waits for a server that is away, and tries no other mail meanwhile', async () => {
    const { task, addresses } = await payroll(2);
    mailbox.awayFor = 1;
    expect((await send(task)).result).toEqual({ sent: 2, failed: 0, uncertain: 0 });
    expect([mailbox.awayFor, mailbox.mails.slice(-2).flatMap(({ recipients }) => recipients)]).toEqual([0, addresses]);
  });

  it('gives up on a server that stays away, and leaves everyone waiting', async () => {
    const { task, addresses } = await payroll(2);
    // Its waits would take 40 seconds, so each mail is made due as soon as it is put off.
    await system.sql(`CREATE FUNCTION hurry() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN NEW.due_at = now(); RETURN NEW; END'`);
    await system.sql(`CREATE TRIGGER hurry BEFORE UPDATE ON outbox FOR EACH ROW
      WHEN (NEW.due_at > now()) EXECUTE FUNCTION hurry()`);
    onTestFinished(() => system.sql('DROP FUNCTION hurry CASCADE'));
    mailbox.awayFor = 4;
    const ended = await send(task);
    expect(ended).toMatchObject({ error_code: 'mail_server', message: expect.stringContaining('Not now') });
    expect([mailbox.awayFor, await statusesOf(task), countsTo(addresses)]).toEqual([0, ['waiting', 'waiting'], [0, 0]]);
    expect([(await send(task)).status, countsTo(addresses)]).toEqual(['success', [1, 1]]);
  });

  it('begins no mail once its owner is disabled', async () => {
    const owner = await newPerson(system);
    const { task, addresses } = await payroll(3, {}, owner);
    mailbox.interfere = async (moment, address) => {
      if (moment === 'kept' && address === addresses[0])
        await admin.json('PATCH', `/admin/accounts/${owner.name}`, { json: { disabled: true } });
    };
    expect((await admin.wait(await owner.act(task, 'send', NOW))).status).toBe('cancelled');
    expect(await statusesOf(task, admin)).toEqual(['uncertain', 'waiting', 'waiting']);
    expect(countsTo(addresses)).toEqual([1, 0, 0]);
    expect(await statusOf(holderOf(tokenIn(mailbox.to(addresses[0])[0])), 'GET', '/link')).toBe(404);
  });

  it('keeps to one rate across sends', async () => {
    const owners = [clerk, admin];
    const splits = await Promise.all(owners.map((owner) => payroll(3, {}, owner)));
    const start = Date.now() + 500;
    await system.sql(
      `INSERT INTO outbox_turns VALUES ('mail', $1) ON CONFLICT (channel) DO UPDATE SET booked_for = $1`,
      [new Date(start)],
    );
    const moments = [];
    mailbox.interfere = (moment) => void (moment === 'recipient' && moments.push(Date.now()));
    await Promise.all(splits.map(({ task }, at) => send(task, NOW, owners[at])));
    expect(moments.map((moment, at) => moment >= start + at * GAP_MS)).toEqual(Array(6).fill(true));
  });

  it('mails nobody twice when two sends cover them at once, nor an address that was corrected meanwhile', async () => {
    const { task, addresses, path } = await payroll(3);
    let second, refusal;
    mailbox.interfere = async (moment, address) => {
      if (moment !== 'text' || address !== addresses[0]) return;
      refusal = await statusOf(clerk, 'PATCH', `${path}/recipients/1`, { json: { email: 'late@example.test' } });
      await clerk.json('PATCH', `${path}/recipients/3`, { json: { email: `new-${addresses[2]}` } });
      second = await send(task, { ...NOW, only: [1, 2], resend: [1] }, admin);
    };
    expect([(await send(task)).result.sent, second.result.sent, refusal]).toEqual([1, 1, 409]);
    expect([await statusesOf(task), countsTo(addresses)]).toEqual([
      ['sent', 'sent', 'waiting'],
      [1, 1, 0],
    ]);
  });

  it('begins no mail once it is cancelled', async () => {
    const { task, addresses } = await payroll(3);
    mailbox.interfere = async (moment, address) => {
      if (moment === 'kept' && address === addresses[1]) await clerk.act(await sending, 'cancel');
    };
    const sending = clerk.act(task, 'send', NOW);
    expect((await clerk.wait(await sending)).status).toBe('cancelled');
    expect(await statusesOf(task)).toEqual(['sent', 'uncertain', 'waiting']);
    expect((await boardOf(task))[1].reason).toContain('cut off');
    await send(task);
    expect(countsTo(addresses)).toEqual([1, 1, 1]);
  });

  describe('when the worker is killed', () => {
    const CASES = [
      ['before the mail', 'recipient', '421 Gone', 'sent', 1],
      ['before the server has kept it', 'text', '451 Gone', 'uncertain', 0],
      ['after the server has kept it', 'kept', undefined, 'uncertain', 1],
    ];
    let runs;

    // One death serves all three: each send is held at its moment until the others have reached theirs.
    beforeAll(async () => {
      const owners = [clerk, admin, await newPerson(system)];
      runs = await Promise.all(
        CASES.map(async ([, when, reply], at) => ({
          when,
          reply,
          owner: owners[at],
          ...(await payroll(3, {}, owners[at])),
        })),
      );
      const killed = until('each is at its moment', () => runs.every(({ meanwhile }) => meanwhile)).then(async () => {
        const jobs = jobProcesses(system);
        await system.kill('worker');
        await until('the jobs are gone', () => !jobs.some(isAlive));
      });
      mailbox.interfere = async (moment, address) => {
        const run = runs.find(
          ({ when, addresses, meanwhile }) => !meanwhile && moment === when && address === addresses[1],
        );
        if (!run) return undefined;
        run.meanwhile = await statusesOf(run.task, run.owner);
        await killed;
        return run.reply;
      };
      await Promise.all(runs.map(async (run) => (run.ended = await send(run.task, NOW, run.owner))));
    });

    it.each(CASES)('tells the truth %s', async (_, when, __, status, mails) => {
      const { task, owner, addresses, meanwhile, ended } = runs.find((run) => run.when === when);
      expect([meanwhile, ended.attempt]).toEqual([['sent', 'waiting', 'waiting'], 2]);
      expect([await statusesOf(task, owner), countsTo(addresses)]).toEqual([
        ['sent', status, 'sent'],
        [1, mails, 1],
      ]);
      const uncertain = status === 'sent' ? 0 : 1;
      expect(ended.result).toEqual({ sent: 3 - uncertain, failed: 0, uncertain });
    });
  });
}
