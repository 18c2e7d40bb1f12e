import { Controller, Get, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import {
  type ListedRecord,
  listedRecordSchema,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  Refusal,
  reviewChoice,
  type ReviewQuery,
  reviewQuery,
  text,
} from '#contract';
import { type Definition, pageOfListing, reviewsOf, XLSX_TYPE } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Datasets } from './datasets.js';
import { TaskWorkbooks } from './task-workbooks.js';

const listerOf = ({ id, finished_at }: TaskRow): { id: string; hasEnded: boolean } => ({
  id,
  hasEnded: finished_at !== null,
});

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class ReviewController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly workbooks: TaskWorkbooks,
  ) {}

  @Get('review')
  @Operation({
    id: 'listReviewed',
    summary: 'List the records that an import’s last review would add or change, or the rows that would fail',
    returns: pageOf(listedRecordSchema),
    refusals: ['wrong_status', 'expired'],
  })
  async reviewed(
    @CurrentTask() task: TaskRow,
    @Query({ schema: reviewQuery }) query: ReviewQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Page<ListedRecord>> {
    return pageOfListing(this.database, listerOf(task), await this.reviewedBy(task), query, language);
  }

  @Get('review.xlsx')
  @Operation({
    id: 'downloadReviewed',
    summary: 'Download one list of an import’s last review',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired'],
  })
  async downloadReviewed(
    @CurrentTask() task: TaskRow,
    @Query({ schema: reviewChoice }) { list }: Pick<ReviewQuery, 'list'>,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    await this.workbooks.send(task, await this.reviewedBy(task), list, language, response);
  }

  @Get('missing')
  @Operation({
    id: 'listMissing',
    summary: 'List the stored records that an update’s file lacks, and what becomes of each',
    returns: pageOf(listedRecordSchema),
    refusals: ['wrong_status', 'expired'],
  })
  async missing(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Page<ListedRecord>> {
    const dataset = await this.datasets.importedBy(task);
    return pageOfListing(this.database, listerOf(task), dataset, { ...query, list: 'missing' }, language);
  }

  @Get('missing.xlsx')
  @Operation({
    id: 'downloadMissing',
    summary: 'Download the stored records that an update’s file lacks',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired'],
  })
  async downloadMissing(
    @CurrentTask() task: TaskRow,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    await this.workbooks.send(task, await this.datasets.importedBy(task), 'missing', language, response);
  }

  private async reviewedBy(task: TaskRow): Promise<Definition> {
    const dataset = await this.datasets.importedBy(task);
    if ((await reviewsOf(this.database, task.id)) === 0) throw new Refusal('wrong_status', text('task_has_no_review'));
    return dataset;
  }
}
