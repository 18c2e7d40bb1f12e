import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Database } from '#platform';
import { AccountStore, CredentialStore } from '#platform/accounts/index';
import { AccessStreams } from './access-streams.js';
import { AccessGuard } from './access.guard.js';
import { Callers } from './callers.js';
import { CredentialsController } from './credentials.controller.js';
import { DatasetAccess } from './dataset-access.js';
import { LinkCheck } from './link-check.js';
import { MeController } from './me.controller.js';
import { PasswordCheck } from './password-check.js';
import { RateLimits } from './rate-limits.js';
import { Revocations } from './revocations.js';
import { Sessions } from './sessions.js';
import { SignInController } from './sign-in.controller.js';

/** They know nothing of Nest, so that the command line can use them too. */
const stores = [AccountStore, CredentialStore].map((Store) => ({
  provide: Store,
  inject: [Database],
  useFactory: (database: Database) => new Store(database),
}));

@Global()
@Module({
  controllers: [SignInController, MeController, CredentialsController],
  providers: [
    ...stores,
    AccessGuard,
    { provide: APP_GUARD, useExisting: AccessGuard },
    AccessStreams,
    Callers,
    DatasetAccess,
    LinkCheck,
    PasswordCheck,
    RateLimits,
    Revocations,
    Sessions,
  ],
  exports: [AccountStore, DatasetAccess, Revocations],
})
export class IdentityModule {}
