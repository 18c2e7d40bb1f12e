import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import {
  type Account,
  type AccountChange,
  accountChange,
  type AccountList,
  accountListSchema,
  accountSchema,
  type NewAccount,
  newAccount,
} from '#contract';
import { OwnerAccess } from '#platform';
import { AccountStore, describeAccount } from '#platform/accounts/index';
import { Access, type Caller, CurrentCaller, Revocations } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

@Controller('admin/accounts')
@Access('admin')
export class AccountsController {
  constructor(
    private readonly accounts: AccountStore,
    private readonly revocations: Revocations,
    private readonly access: OwnerAccess,
  ) {}

  @Get()
  @Operation({ id: 'listAccounts', summary: 'List the accounts', returns: accountListSchema })
  async list(): Promise<AccountList> {
    return { items: (await this.accounts.list()).map(describeAccount) };
  }

  @Post()
  @Operation({
    id: 'addAccount',
    summary: 'Add an account',
    status: 201,
    returns: accountSchema,
    refusals: ['conflict'],
  })
  async add(@Body({ schema: newAccount }) account: NewAccount): Promise<Account> {
    return describeAccount(await this.accounts.add(account));
  }

  @Patch(':name')
  @Operation({
    id: 'changeAccount',
    summary: 'Disable an account, reset its password or change its role',
    description: 'Cancels the active tasks that the account may no longer run.',
    returns: accountSchema,
    refusals: ['conflict'],
  })
  async change(
    @Param('name') name: string,
    @Body({ schema: accountChange }) change: AccountChange,
    @CurrentCaller() caller: Caller,
  ): Promise<Account> {
    const account = await this.accounts.change(name, change);
    this.revocations.announce(account.id);
    await this.access.cancelBarred(caller.name);
    return describeAccount(account);
  }
}
