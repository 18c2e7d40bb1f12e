import { text } from 'node:stream/consumers';
import password from '@inquirer/password';
import { AccountStore, CredentialStore, describeAccount } from '#platform/accounts/index';
import { migrate } from '#platform/database/database';
import { readSettings } from '#platform/settings';
import { withDatabase } from '../database/reach.js';
import { CommandError, EXIT } from '../exit.js';
import { isInteractive, print, remark, tableLines } from '../terminal/output.js';

function withAccounts<Result>(
  work: (accounts: AccountStore, credentials: CredentialStore) => Promise<Result>,
  mayCreate = false,
): Promise<Result> {
  const settings = readSettings();
  return withDatabase(settings, { mayCreate }, async (sql) => {
    await migrate(settings);
    return work(new AccountStore(sql), new CredentialStore(sql));
  });
}

/** Never from a flag, which would show in the shell's history and in the list of processes. */
async function newPassword(): Promise<string> {
  if (!isInteractive()) return (await text(process.stdin)).replace(/\r?\n$/, '');
  const ask = (message: string): Promise<string> => password({ message, mask: true }, { output: process.stderr });
  const first = await ask('New password:');
  if (first !== (await ask('Once more:'))) throw new CommandError('The two passwords differ: try again.', EXIT.usage);
  return first;
}

export async function add(name: string, { admin }: { admin?: boolean }): Promise<void> {
  const wanted = { name, password: await newPassword(), role: admin ? ('admin' as const) : ('user' as const) };
  const account = await withAccounts((accounts) => accounts.add(wanted), true);
  print(`Added the ${account.role} ${account.name}.`);
}

export async function reset(name: string): Promise<void> {
  const change = { password: await newPassword() };
  const account = await withAccounts((accounts) => accounts.change(name, change));
  print(`${account.name} has a new password. Their sessions and API keys are revoked.`);
}

export async function setDisabled(name: string, disabled: boolean): Promise<void> {
  const account = await withAccounts((accounts) => accounts.change(name, { disabled }));
  print(`${account.name} is ${disabled ? 'disabled' : 'enabled'}.`);
}

export async function issueKey(name: string, { label }: { label: string }): Promise<void> {
  const { secret } = await withAccounts(async (accounts, keys) => keys.issue(await accounts.get(name), 'key', label));
  print(secret);
  remark('Keep this key safe: it is not shown again.');
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const all = (await withAccounts((accounts) => accounts.list())).map(describeAccount);
  if (json) return console.log(JSON.stringify(all));
  const rows = all.map((it) => [it.name, it.role, it.disabled ? 'disabled' : 'enabled', it.last_seen_at ?? 'never']);
  for (const line of tableLines(['name', 'role', 'state', 'last seen'], rows)) print(line);
}
