import { Body, Controller, Get, Put, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type Me, meSchema, type PasswordChange, passwordChange, Refusal, text } from '#contract';
import { AccountStore } from '#platform/accounts/index';
import { Operation } from '../openapi/operation.js';
import { Access } from './access.js';
import { type Caller, CurrentCaller } from './caller.js';
import { PasswordCheck } from './password-check.js';
import { Revocations } from './revocations.js';

@Controller('me')
export class MeController {
  constructor(
    private readonly accounts: AccountStore,
    private readonly passwords: PasswordCheck,
    private readonly revocations: Revocations,
  ) {}

  @Get()
  @Access('caller')
  @Operation({ id: 'getMe', summary: 'Say who is calling', returns: meSchema })
  me(@CurrentCaller() { name, role }: Caller): Me {
    return { name, role };
  }

  @Put('password')
  @Access('account')
  @Operation({ id: 'changePassword', summary: 'Change your password, and end your other sessions' })
  async changePassword(
    @CurrentCaller() caller: Caller,
    @Body({ schema: passwordChange }) change: PasswordChange,
    @Res({ passthrough: true }) response: Response,
  ): Promise<void> {
    if (!(await this.passwords.verify(caller.name, change.current_password, response)))
      throw new Refusal('forbidden', text('current_password_wrong'));
    await this.accounts.changeOwnPassword(caller.id, change.new_password, caller.credential.id);
    this.revocations.announce(caller.id);
  }
}
