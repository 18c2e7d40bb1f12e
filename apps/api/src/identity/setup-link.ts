import { addressOf, type Settings } from '#platform';
import type { AccountStore } from '#platform/accounts/index';

/** There is no default password: whoever can read the server's output may create the first admin. */
export async function printSetupLink(accounts: AccountStore, settings: Settings): Promise<void> {
  if (!(await accounts.needsSetup())) return;
  // A browser never sends the fragment, so the token reaches no proxy's log.
  const link = `${addressOf(settings)}/#/setup?token=${await accounts.newSetupToken()}`;
  const purpose = settings.auth === 'open' ? 'Optional, for the admin pages: create' : 'Create';
  process.stdout.write(`${purpose} the first administrator with this one-time link:\n  ${link}\n\n`);
}
