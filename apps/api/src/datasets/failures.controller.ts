import { Body, Controller, Delete, Get, Post, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import {
  type Dismissal,
  dismissal,
  type FailurePage,
  failurePageSchema,
  type FailureQuery,
  failureQuery,
  type FailureReason,
  failureReasonSchema,
  type HeaderChoice,
  headerChoice,
  Refusal,
  text,
} from '#contract';
import { dismissFailures, pageOfFailures, recallDismissed, tallyFailures, XLSX_TYPE } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Datasets } from './datasets.js';
import { TaskWorkbooks } from './task-workbooks.js';

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class FailuresController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly workbooks: TaskWorkbooks,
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
    @Query({ schema: failureQuery }) query: FailureQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<FailurePage> {
    return pageOfFailures(this.database, task.id, await this.datasets.writtenBy(task), query, language);
  }

  @Get('failures/tally')
  @Operation({
    id: 'tallyFailures',
    summary: 'Count the failed rows by field and reason, with the commonest wrong values',
    returns: z.object({ items: z.array(failureReasonSchema) }),
    refusals: ['wrong_status', 'expired'],
  })
  async tally(
    @CurrentTask() task: TaskRow,
    @CurrentViewer() { language }: Viewer,
  ): Promise<{ items: FailureReason[] }> {
    await this.datasets.writtenBy(task);
    return { items: await tallyFailures(this.database, task.id, language) };
  }

  @Post('failures/dismissed')
  @Operation({
    id: 'dismissFailures',
    summary: 'Take duplicates off an import’s failures',
    description:
      'An empty body dismisses every row that failed as `duplicate_in_file` or `already_exists`. No retry runs them.',
    returns: z.object({ dismissed: z.int() }),
    refusals: ['wrong_status', 'expired'],
  })
  async dismiss(
    @CurrentTask() task: TaskRow,
    @Body({ schema: dismissal }) which: Dismissal,
  ): Promise<{ dismissed: number }> {
    await this.datasets.importedByEnded(task);
    return { dismissed: await this.database.transaction((sql) => dismissFailures(sql, task.id, which)) };
  }

  @Delete('failures/dismissed')
  @Operation({
    id: 'recallDismissedFailures',
    summary: 'List the dismissed rows as failed again',
    refusals: ['wrong_status', 'expired'],
  })
  async recall(@CurrentTask() task: TaskRow): Promise<void> {
    await this.datasets.importedByEnded(task);
    await recallDismissed(this.database, task.id);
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
    @Query({ schema: headerChoice }) { headers }: HeaderChoice,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    const dataset = await this.datasets.writtenBy(task);
    if (!task.finished_at) throw new Refusal('wrong_status', text('not_ended'));
    await this.workbooks.send(task, dataset, 'failures', language, response, headers);
  }
}
