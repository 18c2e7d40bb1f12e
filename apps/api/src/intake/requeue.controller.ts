import { Body, Controller, Get, Post, Query, Req, Res, UseGuards } from '@nestjs/common';
import type { Request, Response } from 'express';
import { z } from 'zod';
import {
  type BackRequest,
  backRequest,
  render,
  type RetryRequest,
  retryRequest,
  type Task,
  taskSchema,
} from '#contract';
import type { TaskRow } from '#platform';
import { CurrentViewer, namedLanguage, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { presentTask } from '../tasks/present-task.js';
import { accepted } from './accepted.js';
import { Intake } from './intake.js';
import type { Options } from './options.js';

const answerRequest = z.record(z.string(), z.unknown());
const answerQuery = z.object({
  on_error: z
    .enum(['fail', 'ask'])
    .optional()
    .describe(
      'For an answer that does not fit the file: `fail` ends the task, the default; `ask` takes the answer back',
    ),
});

/** An owner who has changed the page's language since the upload gets their files in the new one. */
function inLanguageOf(task: TaskRow, { id }: Caller, request: Request): TaskRow {
  const language = id === task.owner_id ? namedLanguage(request) : undefined;
  return { ...task, language: language ?? task.language };
}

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
    @Query({ schema: answerQuery }) { on_error }: z.infer<typeof answerQuery>,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
    @Req() request: Request,
  ): Promise<Task> {
    const asking = inLanguageOf(task, caller, request);
    return presentTask(await this.intake.answer(asking, options, caller, on_error === 'ask'), viewer);
  }

  @Post('back')
  @Operation({
    id: 'goBack',
    summary: 'Return to an earlier question',
    description: 'For a task that is asking. Without `to`, its latest answer is taken back.',
    returns: taskSchema,
    refusals: ['wrong_status'],
  })
  async back(
    @CurrentTask() task: TaskRow,
    @Body({ schema: backRequest.default({}) }) { to }: BackRequest,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    return presentTask(await this.intake.back(task, to, caller), viewer);
  }

  @Get('retry')
  @Operation({
    id: 'planRetry',
    summary: 'Tell whether you may run a task again',
    returns: z.object({ obstacle: z.string().nullable().describe('Why not, such as access that is lacking') }),
  })
  async planRetry(
    @CurrentTask() task: TaskRow,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
  ): Promise<{ obstacle: string | null }> {
    const obstacle = await this.intake.obstacleToRetry(task, caller);
    return { obstacle: obstacle ? render(obstacle, language) : null };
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
    return accepted(await this.intake.retry(inLanguageOf(task, caller, response.req), request, caller), response);
  }
}
