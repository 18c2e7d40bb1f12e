import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { RateLimiterPostgres } from 'rate-limiter-flexible';
import { Database } from '#platform';
import { type AccountRow, AccountStore, digestOf, foldName, passwordMatches } from '#platform/accounts/index';
import { spend } from './rate-limits.js';

const WINDOW_SECONDS = 300;

/** Checks passwords, and counts the wrong ones in the database, so that more API processes allow no more guesses. */
@Injectable()
export class PasswordCheck {
  private readonly byAddress: RateLimiterPostgres;
  private readonly byName: RateLimiterPostgres;

  constructor(
    database: Database,
    private readonly accounts: AccountStore,
  ) {
    const store = {
      storeType: 'pool',
      storeClient: {
        query: async ({ text, values }: { text: string; values: unknown[] }) => ({
          rows: await database.query(text, values),
        }),
      },
      tableName: 'sign_in_attempts',
      tableCreated: true,
      duration: WINDOW_SECONDS,
    };
    this.byAddress = new RateLimiterPostgres({ ...store, keyPrefix: 'address', points: 100 });
    this.byName = new RateLimiterPostgres({ ...store, keyPrefix: 'name', points: 10 });
  }

  /** The account, if this is its password. */
  async verify(name: string, password: string, response: Response): Promise<AccountRow | undefined> {
    const account = await this.accounts.find(name);
    const address = digestOf(response.req.ip ?? '');
    // By address too, so that nobody can lock a colleague out from afar; by hash, so that a reset starts afresh.
    const attempt = digestOf(address + (account?.password_hash ?? foldName(name)));
    // Points are spent first and given back after, so that guesses sent all at once are counted too.
    await spend(this.byAddress, address, 'too_many_sign_ins', response);
    await spend(this.byName, attempt, 'too_many_sign_ins', response);
    if (!(await passwordMatches(account?.password_hash, password))) return undefined;
    await this.byAddress.reward(address);
    await this.byName.delete(attempt);
    return account;
  }
}
