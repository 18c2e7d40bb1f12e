import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { type DatasetRules, datasetRulesSchema } from '#contract';
import { AccessRuleStore } from '#platform/accounts/index';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

@Controller('admin/datasets/:name/access')
@Access('admin')
export class DatasetRulesController {
  constructor(private readonly rules: AccessRuleStore) {}

  @Get()
  @Operation({ id: 'getDatasetAccess', summary: 'Say who may use a dataset', returns: datasetRulesSchema })
  get(@Param('name') name: string): Promise<DatasetRules> {
    return this.rules.get(name);
  }

  @Put()
  @Operation({ id: 'setDatasetAccess', summary: 'Limit who may use a dataset', returns: datasetRulesSchema })
  set(@Param('name') name: string, @Body({ schema: datasetRulesSchema }) rules: DatasetRules): Promise<DatasetRules> {
    return this.rules.set(name, rules);
  }
}
