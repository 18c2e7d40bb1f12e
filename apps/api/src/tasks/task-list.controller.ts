import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { historyFilter, type Page, pageOf, pageQuery, type Story, storySchema, type Task, taskSchema } from '#contract';
import { Database, TaskRepository, type TaskRow } from '#platform';
import { searchHistory, searchStories } from '#platform/history/index';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { presentTask } from './present-task.js';
import { TaskSight } from './task-sight.js';

const listQuery = historyFilter.omit({ owner: true }).extend(pageQuery.shape);

@Controller('tasks')
@Access('caller')
export class TaskListController {
  constructor(
    private readonly tasks: TaskRepository,
    private readonly database: Database,
    private readonly sight: TaskSight,
  ) {}

  @Get()
  @Operation({ id: 'listTasks', summary: 'List my tasks, newest first', returns: pageOf(taskSchema) })
  async list(
    @Query({ schema: listQuery }) query: z.infer<typeof listQuery>,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Page<Task>> {
    const page = await searchHistory<TaskRow>(this.database, { ...query, ownerId: caller.id }, query);
    const tasks = await this.sight.all(caller, page.items);
    return { ...page, items: tasks.map((task) => presentTask(task, viewer)) };
  }

  @Get('stories')
  @Operation({
    id: 'listStories',
    summary: 'List my tasks, with each round as one story',
    description: 'A story is listed if any of its tasks passes the filter. The one that moved last comes first.',
    returns: pageOf(storySchema),
  })
  async stories(
    @Query({ schema: listQuery }) query: z.infer<typeof listQuery>,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Page<Story>> {
    const page = await searchStories(this.database, { ...query, ownerId: caller.id }, query);
    const rows = page.items.flatMap(({ task, chapters }) => [task, ...chapters.map(({ latest }) => latest)]);
    const seen = new Map((await this.sight.all(caller, rows)).map((task) => [task.id, task]));
    const present = ({ id }: TaskRow): Task => presentTask(seen.get(id)!, viewer);
    const items = page.items.map(({ task, chapters }) => ({
      task: present(task),
      chapters: chapters.map(({ count, latest }) => ({ count, latest: present(latest) })),
    }));
    return { ...page, items };
  }

  @Get('recover')
  @Operation({
    id: 'recoverTasks',
    summary: 'Find my tasks again',
    description: 'The caller’s active tasks, and the latest unexpired one of each kind and dataset.',
    returns: z.object({ items: z.array(taskSchema) }),
  })
  async recover(@CurrentCaller() caller: Caller, @CurrentViewer() viewer: Viewer): Promise<{ items: Task[] }> {
    const tasks = await this.sight.all(caller, await this.tasks.recover(caller.id));
    return { items: tasks.map((task) => presentTask(task, viewer)) };
  }
}
