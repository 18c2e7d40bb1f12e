/** The one system and mail server that all topics of `sending.test.ts` share. */
import { afterAll, afterEach, beforeAll } from 'vitest';
import { newPerson, uniqueName } from '../accounts/people.js';
import { xlsx } from '../support/books/index.js';
import { startMailbox } from '../support/mailbox.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';

export const PUBLIC_URL = 'https://sheets.example.test/mill';
export const MAILED = { column: 'No', email_column: 'Mail' };
export const NOW = { subject: 'Pay slip {key}', confirm: true };
/** Between two mails. */
export const GAP_MS = 40;

export let mailbox, system, clerk, admin;

export function openOffice() {
  beforeAll(async () => {
    mailbox = await startMailbox({ mostBytes: 200_000 });
    const env = {
      ...mailbox.env,
      SHEETMILL_PUBLIC_URL: PUBLIC_URL,
      SHEETMILL_MAILS_PER_MINUTE: String(60_000 / GAP_MS),
      SHEETMILL_CONCURRENCY: '3',
      SHEETMILL_LEASE_SECONDS: '2',
      SHEETMILL_LOG: 'debug',
    };
    system = await startSystem({ env });
    [clerk, admin] = [await newPerson(system), new User(system.url, system.adminKey)];
  });
  afterEach(() => void (mailbox.interfere = undefined));
  afterAll(() => Promise.all([system?.stop(), mailbox?.stop()]));
}

/** A finished split of a payroll whose addresses no other test has. */
export async function payroll(count, options = {}, owner = clerk) {
  const rows = payslips(count, uniqueName());
  const task = await owner.run(
    '/splits',
    xlsx([PAYROLL_HEADER, ...rows]),
    { ...MAILED, ...options },
    { name: 'March.xlsx' },
  );
  return { task, rows, addresses: rows.map((row) => row[2]), path: `/tasks/${task.task_id}` };
}
export const send = async (task, options = NOW, owner = clerk) => owner.wait(await owner.act(task, 'send', options));
export const boardOf = (task, owner = clerk) => owner.items(`/tasks/${task.task_id}/recipients`);
export const statusesOf = async (task, owner?) => (await boardOf(task, owner)).map(({ status }) => status);
export const countsTo = (addresses) => addresses.map((address) => mailbox.to(address).length);
export const holderOf = (token) => new User(system.url, token);
export const tokenIn = ({ text }) => text.match(/https:\/\/sheets\.example\.test\/mill\/#\/link\/(\S+)/)[1];
