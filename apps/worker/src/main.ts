import { NestFactory } from '@nestjs/core';
import { nestLogger, runService } from '#platform';
import { Dispatcher } from './dispatcher.js';
import { WorkerModule } from './worker.module.js';

await runService('worker', async (settings) => {
  const app = await NestFactory.createApplicationContext(WorkerModule.forRoot(settings), {
    logger: nestLogger,
    abortOnError: false,
  });
  return { drain: (deadlineMs) => app.get(Dispatcher).drain(deadlineMs), close: () => app.close() };
});
