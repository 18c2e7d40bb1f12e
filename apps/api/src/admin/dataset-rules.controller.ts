import { Body, Controller, Get, Param, Put, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type DatasetRules, datasetRulesSchema } from '#contract';
import { Database, OwnerAccess } from '#platform';
import { AccessRuleStore } from '#platform/accounts/index';
import { checkVersion, tagged } from '../http/versions.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

@Controller('admin/datasets/:name/access')
@Access('admin')
export class DatasetRulesController {
  constructor(
    private readonly database: Database,
    private readonly access: OwnerAccess,
  ) {}

  @Get()
  @Operation({ id: 'getDatasetAccess', summary: 'Say who may use a dataset', returns: datasetRulesSchema })
  async get(@Param('name') name: string, @Res({ passthrough: true }) response: Response): Promise<DatasetRules> {
    const rules = await new AccessRuleStore(this.database).get(name);
    return tagged(response, rules, rules);
  }

  @Put()
  @Operation({
    id: 'setDatasetAccess',
    summary: 'Limit who may use a dataset',
    description: 'Cancels the active tasks whose owners lose the access that they need.',
    returns: datasetRulesSchema,
    refusals: ['precondition_failed'],
  })
  async set(
    @Param('name') name: string,
    @Body({ schema: datasetRulesSchema }) rules: DatasetRules,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<DatasetRules> {
    const saved = await this.database.transaction(async (sql) => {
      const store = new AccessRuleStore(sql);
      checkVersion(response.req, await store.lock(name));
      return store.set(name, rules);
    });
    await this.access.cancelBarred(caller.name);
    return tagged(response, saved, saved);
  }
}
