import { BullModule } from '@nestjs/bull';
import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Broker } from './broker/broker.js';
import { queueOptions, RedisBroker } from './broker/redis-broker.js';
import { RelayBroker } from './broker/relay-broker.js';
import { Database } from './database/database.js';
import { waitForDatabase } from './database/wait-for-database.js';
import { FileStore } from './files/file-store.js';
import { openFileStore } from './files/open-file-store.js';
import { SETTINGS, type Settings } from './settings.js';
import { Retention } from './tasks/retention.js';
import { RunRepository } from './tasks/run-repository.js';
import { Sweeper } from './tasks/sweeper.js';
import { TaskRepository } from './tasks/task-repository.js';
import { Transitions } from './tasks/transitions.js';
import { WorkerRegistry } from './tasks/worker-registry.js';

/** What the API and the worker share: settings, database, files, broker and tasks. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(private readonly database: Database) {}

  static forRoot(settings: Settings): DynamicModule {
    const shared = [TaskRepository, RunRepository, WorkerRegistry, Retention];
    return {
      module: PlatformModule,
      global: true,
      imports: settings.redisUrl ? [BullModule.registerQueue(queueOptions(settings.redisUrl))] : [],
      providers: [
        { provide: SETTINGS, useValue: settings },
        { provide: Database, useFactory: () => waitForDatabase(settings) },
        { provide: FileStore, useFactory: () => openFileStore(settings) },
        { provide: Broker, useClass: settings.redisUrl ? RedisBroker : RelayBroker },
        Transitions,
        Sweeper,
        ...shared,
      ],
      exports: [SETTINGS, Database, FileStore, Broker, ...shared],
    };
  }

  onApplicationShutdown(): Promise<void> {
    return this.database.close();
  }
}
