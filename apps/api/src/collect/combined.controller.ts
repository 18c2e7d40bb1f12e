import { Body, Controller, Post, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import {
  type ImportOptions,
  importOptions,
  type Kind,
  Refusal,
  type SplitOptions,
  splitOptions,
  type Task,
  taskSchema,
  text,
} from '#contract';
import { FileStore, newInputKey, type TaskRow } from '#platform';
import { viewerOf } from '../http/viewer.js';
import { Access, callerOf } from '../identity/index.js';
import { accepted } from '../intake/accepted.js';
import { Intake } from '../intake/intake.js';
import { keepIfOwned } from '../intake/keep-if-owned.js';
import type { Options } from '../intake/options.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { ended } from './lists.controller.js';

/** Starts a task from a combined workbook, as if that had been downloaded and uploaded again. */
@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class CombinedController {
  constructor(
    private readonly intake: Intake,
    private readonly files: FileStore,
  ) {}

  @Post('split')
  @Operation({
    id: 'splitCombined',
    summary: 'Split the result of a combine',
    status: 202,
    returns: taskSchema,
    refusals: ['wrong_status', 'expired', 'task_active', 'quota_exceeded', 'queue_full'],
  })
  split(
    @CurrentTask() task: TaskRow,
    @Body({ schema: splitOptions.default({}) }) options: SplitOptions,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    return this.start('split', options, task, response);
  }

  @Post('import')
  @Operation({
    id: 'importCombined',
    summary: 'Import the result of a combine into a dataset',
    status: 202,
    returns: taskSchema,
    refusals: ['forbidden', 'wrong_status', 'expired', 'task_active', 'quota_exceeded', 'queue_full'],
  })
  import(
    @CurrentTask() task: TaskRow,
    @Body({ schema: importOptions }) options: ImportOptions,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    return this.start('import', options, task, response);
  }

  /** The new task gets a copy, so that each of the two expires, and is deleted, by itself. */
  private async start(kind: Kind, options: Options, combine: TaskRow, response: Response): Promise<Task> {
    const { result_key, result_name, result_bytes } = ended(combine, 'combine');
    if (!result_key || !result_name) throw new Refusal('wrong_status', text('no_result_file'));
    const upload = { key: newInputKey(), name: result_name, size: result_bytes };
    await this.files.put(upload.key, await this.files.get(result_key));
    const [caller, { language }] = [callerOf(response.req), viewerOf(response.req)];
    const task = await keepIfOwned(this.files, [upload.key], () =>
      this.intake.start({ kind, options, caller, language, upload }),
    );
    return accepted(task, response);
  }
}
