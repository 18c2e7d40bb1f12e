import { type DynamicModule, Module } from '@nestjs/common';
import { PlatformModule, type Settings } from '#platform';
import { Dispatcher } from './dispatcher.js';
import { JobPool } from './runs/job-pool.js';
import { Settlement } from './runs/settlement.js';
import { TaskRunner } from './runs/task-runner.js';
import { WorkFolders } from './runs/work-folders.js';

@Module({ providers: [Dispatcher, TaskRunner, JobPool, WorkFolders, Settlement] })
export class WorkerModule {
  static forRoot(settings: Settings): DynamicModule {
    return { module: WorkerModule, imports: [PlatformModule.forRoot(settings)] };
  }
}
