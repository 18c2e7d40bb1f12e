import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import {
  type Credential,
  type CredentialList,
  credentialListSchema,
  type NewKey,
  type NewKeyRequest,
  newKeyRequest,
  newKeySchema,
  Refusal,
  text,
} from '#contract';
import { AccountStore, type CredentialKind, type CredentialRow, CredentialStore } from '#platform/accounts/index';
import { Operation } from '../openapi/operation.js';
import { Access } from './access.js';
import { type Caller, CurrentCaller } from './caller.js';
import { Revocations } from './revocations.js';

const describe = ({ id, label, created_at, last_used_at }: CredentialRow, caller: Caller): Credential => ({
  id,
  label,
  current: id === caller.credential.id,
  created_at: created_at.toISOString(),
  last_used_at: last_used_at?.toISOString() ?? null,
});

/** A person's own API keys and sessions. */
@Controller('me')
@Access('account')
export class CredentialsController {
  constructor(
    private readonly accounts: AccountStore,
    private readonly credentials: CredentialStore,
    private readonly revocations: Revocations,
  ) {}

  @Get('keys')
  @Operation({ id: 'listKeys', summary: 'List your API keys', returns: credentialListSchema })
  keys(@CurrentCaller() caller: Caller): Promise<CredentialList> {
    return this.list(caller, 'key');
  }

  @Post('keys')
  @Operation({
    id: 'createKey',
    summary: 'Create an API key',
    description: 'Needs a session, so that revoking a leaked key leaves no others that it made.',
    status: 201,
    returns: newKeySchema,
    refusals: ['conflict'],
  })
  async createKey(
    @CurrentCaller() caller: Caller,
    @Body({ schema: newKeyRequest }) { label }: NewKeyRequest,
  ): Promise<NewKey> {
    if (caller.credential.kind !== 'session') throw new Refusal('forbidden', text('session_needed'));
    const key = await this.credentials.issue(await this.accounts.get(caller.name), 'key', label);
    return { ...describe(key, caller), key: key.secret };
  }

  @Delete('keys/:id')
  @Operation({ id: 'revokeKey', summary: 'Revoke an API key, and end its streams' })
  revokeKey(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.revoke(caller, 'key', id);
  }

  @Get('sessions')
  @Operation({
    id: 'listSessions',
    summary: 'List the browsers where you are signed in',
    returns: credentialListSchema,
  })
  sessions(@CurrentCaller() caller: Caller): Promise<CredentialList> {
    return this.list(caller, 'session');
  }

  @Delete('sessions/:id')
  @Operation({ id: 'revokeSession', summary: 'Sign a browser out, and end its streams' })
  revokeSession(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.revoke(caller, 'session', id);
  }

  private async list(caller: Caller, kind: CredentialKind): Promise<CredentialList> {
    return { items: (await this.credentials.list(caller.id, kind)).map((row) => describe(row, caller)) };
  }

  private async revoke(caller: Caller, kind: CredentialKind, id: string): Promise<void> {
    await this.credentials.revoke(caller.id, kind, id);
    this.revocations.announce(caller.id);
  }
}
