import { Body, Controller, Get, Post, Put, UseGuards } from '@nestjs/common';
import { z } from 'zod';
import {
  type Priority,
  prioritySchema,
  Refusal,
  type Task,
  taskSchema,
  text,
  type TimelineEntry,
  timelineEntrySchema,
} from '#contract';
import { TaskQueue, TaskRepository, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, EvenWithheld, OwnTaskGuard } from './own-task.guard.js';
import { presentTask } from './present-task.js';
import { TaskSight } from './task-sight.js';

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class TaskController {
  constructor(
    private readonly tasks: TaskRepository,
    private readonly queue: TaskQueue,
    private readonly sight: TaskSight,
  ) {}

  @Get()
  @EvenWithheld()
  @Operation({ id: 'getTask', summary: 'Read a task', returns: taskSchema })
  read(@CurrentTask() task: TaskRow, @CurrentViewer() viewer: Viewer): Task {
    return presentTask(task, viewer);
  }

  @Get('timeline')
  @Operation({
    id: 'getTimeline',
    summary: 'List a task’s transitions',
    returns: z.object({ items: z.array(timelineEntrySchema) }),
  })
  async timeline(@CurrentTask() task: TaskRow): Promise<{ items: TimelineEntry[] }> {
    const entries = await this.tasks.timeline(task.id);
    return { items: entries.map((entry) => ({ ...entry, at: entry.at.toISOString() })) };
  }

  @Put('priority')
  @Operation({
    id: 'setPriority',
    summary: 'Change a waiting task’s priority',
    returns: taskSchema,
    refusals: ['wrong_status'],
  })
  async prioritize(
    @CurrentTask() { id }: TaskRow,
    @Body({ schema: z.strictObject({ priority: prioritySchema }) }) { priority }: { priority: Priority },
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    if (!(await this.queue.prioritize(id, priority, caller.role === 'admin')))
      throw new Refusal('wrong_status', text('not_waiting'));
    return presentTask(await this.sight.one(caller, (await this.tasks.find(id))!), viewer);
  }

  @Post('cancel')
  @EvenWithheld()
  @Operation({ id: 'cancelTask', summary: 'Cancel a task', returns: taskSchema, refusals: ['wrong_status'] })
  async cancel(
    @CurrentTask() task: TaskRow,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    const cancelled = await this.tasks.cancel(task.id, caller.name);
    if (!cancelled) throw new Refusal('wrong_status', text('already_ended'));
    return presentTask(await this.sight.one(caller, cancelled), viewer);
  }
}
