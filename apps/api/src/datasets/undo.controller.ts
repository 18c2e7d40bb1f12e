import { Body, Controller, Get, Post, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import type { z } from 'zod';
import { Refusal, type Task, taskOptions, taskSchema, text, type UndoPlan, undoPlanSchema } from '#contract';
import { canUndo, planUndo } from '#datasets';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { accepted } from '../intake/accepted.js';
import { Intake } from '../intake/intake.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Datasets } from './datasets.js';

const undoRequest = taskOptions.pick({ queue: true, priority: true }).default({});

@Controller('tasks/:id/undo')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class UndoController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly intake: Intake,
  ) {}

  @Get()
  @Operation({
    id: 'planUndo',
    summary: 'Say what undoing an import would do',
    returns: undoPlanSchema,
    refusals: ['wrong_status', 'expired'],
  })
  async plan(@CurrentTask() task: TaskRow): Promise<UndoPlan> {
    return planUndo(this.database, await this.datasets.importedByEnded(task), task.id);
  }

  @Post()
  @Operation({
    id: 'undoImport',
    summary: 'Undo an import',
    description: 'A record that was changed since is left alone, and listed among the new task’s failures.',
    status: 202,
    returns: taskSchema,
    refusals: ['forbidden', 'wrong_status', 'task_active', 'expired', 'queue_full'],
  })
  async undo(
    @CurrentTask() task: TaskRow,
    @Body({ schema: undoRequest }) request: z.infer<typeof undoRequest>,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    const options = { ...request, dataset: (await this.datasets.importedByEnded(task)).name };
    if (!(await canUndo(this.database, task.id))) throw new Refusal('wrong_status', text('undo_nothing'));
    return accepted(await this.intake.start({ kind: 'undo', options, caller, language, parent: task }), response);
  }
}
