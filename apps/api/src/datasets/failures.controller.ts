import { Controller, Get, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { type FailurePage, failurePageSchema, type PageQuery, pageQuery, Refusal, text } from '#contract';
import { pageOfFailures, XLSX_TYPE } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Datasets } from './datasets.js';
import { FailureWorkbooks } from './failure-workbooks.js';

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class FailuresController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly workbooks: FailureWorkbooks,
  ) {}

  @Get('failures')
  @Operation({
    id: 'listFailures',
    summary: 'List the rows that an import or an undo has failed so far, in row order',
    returns: failurePageSchema,
    refusals: ['wrong_status', 'expired'],
  })
  async list(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<FailurePage> {
    return pageOfFailures(this.database, task.id, await this.datasets.writtenBy(task), query, language);
  }

  @Get('failures.xlsx')
  @Operation({
    id: 'downloadFailures',
    summary: 'Download the failed rows as a workbook to fix and upload again',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired'],
  })
  async download(
    @CurrentTask() task: TaskRow,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    const dataset = await this.datasets.writtenBy(task);
    if (!task.finished_at) throw new Refusal('wrong_status', text('not_ended'));
    await this.workbooks.send(task, dataset, language, response);
  }
}
