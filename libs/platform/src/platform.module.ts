import { type DynamicModule, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Broker } from './broker/broker.js';
import { RelayBroker } from './broker/relay-broker.js';
import { Database } from './database/database.js';
import { waitForDatabase } from './database/wait-for-database.js';
import { FileStore } from './files/file-store.js';
import { Installation } from './files/installation.js';
import { openFileStore } from './files/open-file-store.js';
import { Outbox } from './outbox/outbox.js';
import { SETTINGS, type Settings } from './settings.js';
import { OwnerAccess } from './tasks/owner-access.js';
import { TaskQueue } from './tasks/queue.js';
import { Retention } from './tasks/retention.js';
import { RunRepository } from './tasks/run-repository.js';
import { Sweeper } from './tasks/sweeper.js';
import { TaskRepository } from './tasks/task-repository.js';
import { Transitions } from './tasks/transitions.js';
import { WorkerRegistry } from './tasks/worker-registry.js';
import { Webhooks } from './webhooks/webhooks.js';

/** Bull is slow to load, so only a setup with Redis does. */
async function openBroker(redisUrl: string | undefined): Promise<Broker> {
  if (!redisUrl) return new RelayBroker();
  const { openQueue, RedisBroker } = await import('./broker/redis-broker.js');
  return new RedisBroker(openQueue(redisUrl));
}

/** What the API and the worker share: settings, database, files, broker and tasks. */
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  constructor(private readonly database: Database) {}

  static forRoot(settings: Settings): DynamicModule {
    const shared = [TaskRepository, RunRepository, WorkerRegistry, Retention, OwnerAccess, TaskQueue, Outbox, Webhooks];
    return {
      module: PlatformModule,
      global: true,
      providers: [
        { provide: SETTINGS, useValue: settings },
        { provide: Database, useFactory: () => waitForDatabase(settings) },
        { provide: FileStore, useFactory: () => openFileStore(settings) },
        {
          provide: Installation,
          useFactory: (database: Database, files: FileStore) => Installation.open(database, files),
          inject: [Database, FileStore],
        },
        { provide: Broker, useFactory: () => openBroker(settings.redisUrl) },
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
