import { Global, Module } from '@nestjs/common';
import { EventsController } from './events.controller.js';
import { ResultController } from './result.controller.js';
import { TaskListController } from './task-list.controller.js';
import { TaskSight } from './task-sight.js';
import { TaskWatcher } from './task-watcher.js';
import { TaskController } from './task.controller.js';

/** Shows tasks, their events and their results. Global, since `OwnTaskGuard` guards other modules' routes too. */
@Global()
@Module({
  // The list comes first, or `recover` would be taken for an id.
  controllers: [TaskListController, TaskController, EventsController, ResultController],
  providers: [TaskSight, TaskWatcher],
  exports: [TaskSight, TaskWatcher],
})
export class TasksModule {}
