import { Controller, Get, Inject, Query } from '@nestjs/common';
import {
  type HistoryQuery,
  historyQuery,
  type Overview,
  type OverviewQuery,
  overviewQuery,
  overviewSchema,
  type Page,
  pageOf,
  render,
  type Task,
  taskSchema,
} from '#contract';
import { Database, SETTINGS, type Settings, type TaskRow } from '#platform';
import {
  commonestErrors,
  currentLoad,
  periodOf,
  searchHistory,
  tasksByDay,
  timesByKind,
} from '#platform/history/index';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { presentTask } from '../tasks/present-task.js';

@Controller('admin')
@Access('admin')
export class HistoryController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  @Get('tasks')
  @Operation({
    id: 'searchTasks',
    summary: 'Search everyone’s tasks, newest first',
    description: 'Counting stops at 10,000, and `total_capped` then says so. The pages go on.',
    returns: pageOf(taskSchema),
  })
  async search(
    @Query({ schema: historyQuery }) query: HistoryQuery,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Page<Task>> {
    const page = await searchHistory<TaskRow>(this.database, query, query);
    return { ...page, items: page.items.map((task) => presentTask(task, viewer)) };
  }

  @Get('overview')
  @Operation({
    id: 'getOverview',
    summary: 'Sum up recent tasks, the queue, workers and disk',
    returns: overviewSchema,
  })
  async overview(
    @Query({ schema: overviewQuery }) query: OverviewQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Overview> {
    const period = periodOf(query);
    const errors = await commonestErrors(this.database, period);
    return {
      days: await tasksByDay(this.database, period),
      times: await timesByKind(this.database, period),
      errors: errors.map(({ code, tasks, latest }) => ({ code, tasks, latest_message: render(latest, language) })),
      ...(await currentLoad(this.database, this.settings)),
    };
  }
}
