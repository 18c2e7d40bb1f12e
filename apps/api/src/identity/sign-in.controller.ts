import { Body, Controller, Delete, Get, Inject, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import {
  type AuthState,
  authStateSchema,
  type Me,
  meSchema,
  Refusal,
  type SetupRequest,
  setupRequest,
  type SignInRequest,
  signInRequest,
  text,
} from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { AccountStore } from '#platform/accounts/index';
import { Operation } from '../openapi/operation.js';
import { Access } from './access.js';
import { PasswordCheck } from './password-check.js';
import { Sessions } from './sessions.js';

@Controller()
@Access('public')
export class SignInController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly accounts: AccountStore,
    private readonly passwords: PasswordCheck,
    private readonly sessions: Sessions,
  ) {}

  @Get('auth')
  @Operation({ id: 'getAuthState', summary: 'Say how to get in', returns: authStateSchema })
  async state(): Promise<AuthState> {
    return { mode: this.settings.auth, needs_setup: await this.accounts.needsSetup() };
  }

  @Post('setup')
  @Operation({
    id: 'setUp',
    summary: 'Create the first admin, and sign in',
    status: 201,
    returns: meSchema,
    refusals: ['forbidden', 'conflict'],
  })
  async setUp(
    @Body({ schema: setupRequest }) { token, name, password }: SetupRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Me> {
    return this.sessions.begin(await this.accounts.addFirstAdmin(token, name, password), response);
  }

  @Post('session')
  @Operation({
    id: 'signIn',
    summary: 'Sign in',
    description: 'Sets the session cookie. A guest’s tasks pass to the account.',
    returns: meSchema,
    refusals: ['unauthorized', 'forbidden', 'rate_limited'],
  })
  async signIn(
    @Body({ schema: signInRequest }) { name, password }: SignInRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Me> {
    const account = await this.passwords.verify(name, password, response);
    if (!account) throw new Refusal('unauthorized', text('sign_in_failed'));
    return this.sessions.begin(account, response);
  }

  @Delete('session')
  @Operation({
    id: 'signOut',
    summary: 'Sign out',
    description: 'Also drops the cookie of a session that has ended, which is refused until then.',
  })
  signOut(@Res({ passthrough: true }) response: Response): Promise<void> {
    return this.sessions.end(response);
  }
}
