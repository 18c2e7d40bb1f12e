import { Controller, Delete, Get, UseGuards } from '@nestjs/common';
import { type Task, type TaskFiles, taskFilesSchema, taskSchema } from '#contract';
import { Database, extraFilesOf, Retention, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, EvenWithheld, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { presentTask, type ShownTask } from '../tasks/present-task.js';
import { TaskSight } from '../tasks/task-sight.js';
import { KindRules } from './kind-rules.js';

@Controller('tasks/:id/files')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class TaskFilesController {
  constructor(
    private readonly database: Database,
    private readonly retention: Retention,
    private readonly rules: KindRules,
    private readonly sight: TaskSight,
  ) {}

  @Get()
  @EvenWithheld()
  @Operation({
    id: 'planTaskFilesDeletion',
    summary: 'Say what deleting a task’s files would cover',
    returns: taskFilesSchema,
  })
  async plan(@CurrentTask() task: ShownTask): Promise<TaskFiles> {
    const tasks: TaskFiles['tasks'] = [];
    for (const { id, kind, status, created_at } of await this.retention.sharingFiles(task)) {
      const loses_undo = (await this.rules.of(kind).canUndo?.(this.database, id)) ?? false;
      tasks.push({ task_id: id, kind, status, created_at: created_at.toISOString(), loses_undo });
    }
    const extras = task.withheld ? [] : await extraFilesOf(this.database, task.id);
    return { tasks, extra_files: extras.map(({ role, name }) => ({ field: role, name })) };
  }

  @Delete()
  @EvenWithheld()
  @Operation({
    id: 'deleteTaskFiles',
    summary: 'Delete an ended task’s files now',
    description:
      'Its upload, result, failures and undo data go as they would at expiry, and so do those of every task that shares the upload. The tasks stay as history.',
    returns: taskSchema,
    refusals: ['wrong_status'],
  })
  async remove(
    @CurrentTask() task: TaskRow,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    const expired = await this.retention.deleteFiles(task, caller.name);
    return presentTask(await this.sight.one(caller, expired), viewer);
  }
}
