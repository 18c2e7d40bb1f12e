import { Body, Controller, Get, Param, Post, Put, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import {
  type Dataset,
  datasetSchema,
  type NewDataset,
  newDataset,
  type Proposal,
  proposalSchema,
  Refusal,
  text,
} from '#contract';
import { checkSchema, createDataset, recall, requireDataset, saveDataset } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { AccessRuleStore } from '#platform/accounts/index';
import { checkVersion, tagged } from '../http/versions.js';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Described } from '../openapi/described.js';
import { Operation } from '../openapi/operation.js';
import { schemaNamed } from '../openapi/route.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Datasets } from './datasets.js';

@Controller()
export class DefinitionController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
  ) {}

  @Post('admin/datasets')
  @Access('admin')
  @Operation({
    id: 'createDataset',
    summary: 'Create a dataset together with its access',
    description: 'It is at no moment open to anyone else. A name that is taken is refused.',
    status: 201,
    returns: datasetSchema,
    refusals: ['conflict'],
  })
  async create(
    @Body({ schema: newDataset }) { name, schema, access = { read: [], import: [] } }: NewDataset,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Dataset> {
    const dataset = checkSchema(name, schema);
    await this.database.transaction(async (sql) => {
      if (!(await createDataset(sql, dataset, caller.name)))
        throw new Refusal('conflict', text('dataset_name_taken', { dataset: name }));
      await new AccessRuleStore(sql).set(name, access);
    });
    return this.datasets.present(caller, dataset, language);
  }

  @Put('admin/datasets/:name')
  @Access('admin')
  // Checked by `checkSchema`, whose refusals name what is not supported.
  @Described(({ ApiBody }) => [ApiBody({ schema: schemaNamed('TableSchema') })])
  @Operation({
    id: 'defineDataset',
    summary: 'Create or extend a dataset',
    description:
      'The body is a Frictionless Table Schema. A change that would lose stored data is refused. A dataset that is created here is open to everyone.',
    returns: datasetSchema,
    refusals: ['invalid_request', 'conflict', 'precondition_failed'],
  })
  async define(
    @Param('name') name: string,
    @Body() schema: unknown,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Dataset> {
    const dataset = checkSchema(name, schema);
    const saved = await this.database.transaction(async (sql) => {
      await saveDataset(sql, dataset, caller.name, (before) => checkVersion(response.req, before?.schema));
      return requireDataset(sql, name);
    });
    return tagged(response, saved.schema, await this.datasets.present(caller, saved, language));
  }

  @Get('tasks/:id/proposal')
  @Access('caller')
  @UseGuards(OwnTaskGuard)
  @Operation({
    id: 'getProposal',
    summary: 'Read the schema that a sample task proposes',
    returns: proposalSchema,
    refusals: ['wrong_status', 'expired'],
  })
  async proposal(@CurrentTask() task: TaskRow): Promise<Proposal> {
    if (task.expired) throw new Refusal('expired', text('expired'));
    const proposal = await recall(this.database, task.id, 'proposal');
    if (!proposal) throw new Refusal('wrong_status', text(task.finished_at ? 'task_has_no_proposal' : 'not_ended'));
    return proposal;
  }
}
