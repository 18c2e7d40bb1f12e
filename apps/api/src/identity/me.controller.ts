import { Body, Controller, Get, Put, Res } from '@nestjs/common';
import type { Response } from 'express';
import {
  type Me,
  meSchema,
  type MyAccess,
  myAccessSchema,
  type PasswordChange,
  passwordChange,
  Refusal,
  text,
} from '#contract';
import { AccountStore } from '#platform/accounts/index';
import { Operation } from '../openapi/operation.js';
import { AccessStreams } from './access-streams.js';
import { Access, Unattended } from './access.js';
import { type Caller, CurrentCaller } from './caller.js';
import { DatasetAccess } from './dataset-access.js';
import { PasswordCheck } from './password-check.js';
import { Revocations } from './revocations.js';

@Controller('me')
export class MeController {
  constructor(
    private readonly accounts: AccountStore,
    private readonly datasets: DatasetAccess,
    private readonly streams: AccessStreams,
    private readonly passwords: PasswordCheck,
    private readonly revocations: Revocations,
  ) {}

  @Get()
  @Access('caller')
  @Operation({ id: 'getMe', summary: 'Say who is calling', returns: meSchema })
  me(@CurrentCaller() { name, role }: Caller): Me {
    return { name, role };
  }

  @Get('access')
  @Access('caller')
  @Unattended()
  @Operation({
    id: 'getMyAccess',
    summary: 'Say who is calling, and what they may do',
    description: 'An open page asks this by itself, so it does not count as a use of the session or key.',
    returns: myAccessSchema,
  })
  async access(@CurrentCaller() caller: Caller): Promise<MyAccess> {
    return { name: caller.name, role: caller.role, datasets: await this.datasets.grantsOf(caller) };
  }

  @Get('access/changes')
  @Access('caller')
  @Unattended()
  @Operation({
    id: 'streamAccessChanges',
    summary: 'Hear when the caller’s access may have changed',
    description:
      'Server-sent events without content: one now, one whenever to read `/me/access` again, and a `ping` every 15 s. ' +
      'The stream closes when the session or key ends, or the role changes.',
    returns: 'text/event-stream',
  })
  changes(@CurrentCaller() caller: Caller, @Res() response: Response): void {
    this.streams.open(caller, response);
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
