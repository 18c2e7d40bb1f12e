import {
  Body,
  Controller,
  Get,
  Patch,
  Post,
  Query,
  Req,
  Res,
  UploadedFile,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { FileInterceptor } from '@nestjs/platform-express';
import type { Request, Response } from 'express';
import {
  handInOptions,
  type MergeOptions,
  mergeOptions,
  offsetOf,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  type Round,
  type RoundChange,
  roundChange,
  roundSchema,
  type Task,
  taskSchema,
} from '#contract';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { accepted } from '../intake/accepted.js';
import { Intake } from '../intake/intake.js';
import { UploadLimitInterceptor } from '../intake/upload-limit.interceptor.js';
import type { Upload } from '../intake/upload-storage.js';
import { idempotencyKeyOf } from '../intake/upload.controller.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { presentTask } from '../tasks/present-task.js';
import { HandIn } from './hand-in.js';
import { Rounds } from './rounds.js';

/** What the owner of a split with `fill_in` does with it. */
@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class RoundController {
  constructor(
    private readonly database: Database,
    private readonly rounds: Rounds,
    private readonly handIn: HandIn,
    private readonly intake: Intake,
  ) {}

  @Get('round')
  @Operation({
    id: 'getRound',
    summary: 'Say how many parts have come back, and until when they are kept',
    returns: roundSchema,
    refusals: ['wrong_status', 'expired'],
  })
  read(@CurrentTask() task: TaskRow): Promise<Round> {
    return this.rounds.describe(task);
  }

  @Patch('round')
  @Operation({
    id: 'changeRound',
    summary: 'Extend, close or reopen a round',
    description: 'Without `closed`, the round is open afterwards and is kept anew from today.',
    returns: roundSchema,
    refusals: ['wrong_status', 'expired'],
  })
  async change(@CurrentTask() task: TaskRow, @Body({ schema: roundChange }) change: RoundChange): Promise<Round> {
    return this.rounds.describe(await this.rounds.change(task, change));
  }

  @Get('returns')
  @Operation({
    id: 'listReturns',
    summary: 'List the files that were handed in, the latest first',
    returns: pageOf(taskSchema),
    refusals: ['wrong_status', 'expired'],
  })
  async list(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Page<Task>> {
    await this.rounds.of(task);
    const from = `FROM tasks WHERE parent_id = $1 AND kind = 'return' AND NOT expired`;
    const [{ total }] = await this.database.query<{ total: number }>(`SELECT count(*)::integer AS total ${from}`, [
      task.id,
    ]);
    const rows = await this.database.query<TaskRow>(`SELECT * ${from} ORDER BY created_at DESC LIMIT $2 OFFSET $3`, [
      task.id,
      query.page_size,
      offsetOf(query),
    ]);
    return { ...query, total, items: rows.map((row) => presentTask(row, viewer)) };
  }

  @Post('returns')
  @UseInterceptors(UploadLimitInterceptor, FileInterceptor('file'))
  @Operation({
    id: 'returnPart',
    summary: 'Hand in a part that was filled in',
    description: 'The file finds its part by its content. Returns always queue, and never ask.',
    status: 202,
    upload: handInOptions,
    returns: taskSchema,
    refusals: ['wrong_status', 'expired', 'file_too_large', 'quota_exceeded', 'idempotency_conflict', 'queue_full'],
  })
  async create(
    @CurrentTask() split: TaskRow,
    @UploadedFile() upload: Upload | undefined,
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    return accepted(await this.handIn.take({ split, upload, request, caller }), response);
  }

  @Post('merge')
  @Operation({
    id: 'mergeReturns',
    summary: 'Put the answers into the original workbook',
    description: 'Without `confirm` it stops on a review first.',
    status: 202,
    returns: taskSchema,
    refusals: ['wrong_status', 'expired', 'task_active', 'quota_exceeded', 'idempotency_conflict', 'queue_full'],
  })
  async merge(
    @CurrentTask() split: TaskRow,
    @Body({ schema: mergeOptions.default({}) }) options: MergeOptions,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    await this.rounds.of(split);
    const task = await this.intake.start({
      ...{ kind: 'merge', options, caller, language, parent: split, owner: split },
      idempotencyKey: idempotencyKeyOf(request),
    });
    return accepted(task, response);
  }
}
