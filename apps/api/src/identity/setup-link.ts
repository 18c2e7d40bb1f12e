import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { SETTINGS, type Settings } from '#platform';
import { AccountStore } from '#platform/accounts/index';

function addressOf({ host, port }: Settings): string {
  if (host === '0.0.0.0' || host === '::') return `http://${hostname()}:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** There is no default password: whoever can read the server's output may create the first admin. */
@Injectable()
export class SetupLink implements OnApplicationBootstrap {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly accounts: AccountStore,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (!(await this.accounts.needsSetup())) return;
    // A browser never sends the fragment, so the token reaches no proxy's log.
    const link = `${addressOf(this.settings)}/#/setup?token=${await this.accounts.newSetupToken()}`;
    const purpose = this.settings.auth === 'open' ? 'Optional, for the admin pages: create' : 'Create';
    process.stdout.write(`${purpose} the first administrator with this one-time link:\n  ${link}\n\n`);
  }
}
