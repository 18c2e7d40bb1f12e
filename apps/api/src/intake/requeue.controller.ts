import { Body, Controller, Post, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { type RetryRequest, retryRequest, type Task, taskSchema } from '#contract';
import type { TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { presentTask } from '../tasks/present-task.js';
import { accepted } from './accepted.js';
import { Intake } from './intake.js';
import type { Options } from './options.js';

const answerRequest = z.record(z.string(), z.unknown());

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class RequeueController {
  constructor(private readonly intake: Intake) {}

  @Post('answer')
  @Operation({
    id: 'answerTask',
    summary: 'Answer a task’s question',
    description:
      'The body holds any options. They are merged into the task’s, null removes one, and it is queued again.',
    returns: taskSchema,
    refusals: ['wrong_status'],
  })
  async answer(
    @CurrentTask() task: TaskRow,
    @Body({ schema: answerRequest }) options: Options,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    return presentTask(await this.intake.answer(task, options, caller), viewer);
  }

  @Post('retry')
  @Operation({
    id: 'retryTask',
    summary: 'Run an ended task again',
    description:
      'Makes a new, linked task from the stored file. After an import it runs only the rows that did not get in.',
    status: 202,
    returns: taskSchema,
    refusals: ['wrong_status', 'task_active', 'expired', 'quota_exceeded', 'queue_full'],
  })
  async retry(
    @CurrentTask() task: TaskRow,
    @Body({ schema: retryRequest.default({}) }) request: RetryRequest,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    return accepted(await this.intake.retry(task, request, caller), response);
  }
}
