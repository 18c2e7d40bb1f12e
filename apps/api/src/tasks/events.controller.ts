import { Controller, Get, Req, Res, UseGuards } from '@nestjs/common';
import type { Request, Response } from 'express';
import { isTerminal } from '#contract';
import type { TaskRow } from '#platform';
import { viewerOf } from '../http/viewer.js';
import { Access, callerOf, Revocations } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, EvenWithheld, OwnTaskGuard } from './own-task.guard.js';
import { TaskStream } from './task-stream.js';
import { TaskWatcher } from './task-watcher.js';

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class EventsController {
  constructor(
    private readonly watcher: TaskWatcher,
    private readonly revocations: Revocations,
  ) {}

  @Get('events')
  @EvenWithheld()
  @Operation({
    id: 'streamTask',
    summary: 'Follow a task',
    description:
      'Server-sent events: the task now and after each change, with its version as the id, and a `ping` every 15 s. ' +
      'The stream closes after a terminal task, and a reconnect with that version as `Last-Event-ID` gets 204.',
    returns: 'text/event-stream',
  })
  follow(@CurrentTask() task: TaskRow, @Req() request: Request, @Res() response: Response): void {
    if (isTerminal(task.status) && request.get('Last-Event-ID') === String(task.version)) {
      response.status(204).end(); // tells an EventSource to stop reconnecting
      return;
    }
    if (request.socket.destroyed) return; // it left while the guard was reading, so no `close` is to come

    const caller = callerOf(request);
    const stream = new TaskStream(response, viewerOf(request), caller.role === 'admin');
    const unwatch = this.watcher.watch(task, stream);
    const revocation = this.revocations.of(caller).subscribe(() => stream.close());
    response.once('close', () => {
      unwatch();
      revocation.unsubscribe();
    });
  }
}
