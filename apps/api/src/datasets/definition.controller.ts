import { Body, Controller, Get, Param, Put, UseGuards } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { type Dataset, datasetSchema, type Proposal, proposalSchema, Refusal, text } from '#contract';
import { checkSchema, recall, saveDataset } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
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

  @Put('admin/datasets/:name')
  @Access('admin')
  // Checked by `checkSchema`, whose refusals name what is not supported.
  @ApiBody({ schema: schemaNamed('TableSchema') })
  @Operation({
    id: 'defineDataset',
    summary: 'Create or extend a dataset',
    description: 'The body is a Frictionless Table Schema. A change that would lose stored data is refused.',
    returns: datasetSchema,
    refusals: ['invalid_request', 'conflict'],
  })
  async define(
    @Param('name') name: string,
    @Body() schema: unknown,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Dataset> {
    const dataset = checkSchema(name, schema);
    await this.database.transaction((sql) => saveDataset(sql, dataset, caller.name));
    return this.datasets.present(caller, dataset, language);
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
