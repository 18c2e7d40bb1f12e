import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { Refusal, text } from '#contract';
import { TaskRepository, type TaskRow } from '#platform';
import { callerOf } from '../identity/index.js';

const taskId = z.guid();
const loaded = new WeakMap<Request, TaskRow>();

/** Loads the task named by `:id`, for its owner or an admin. To anyone else it does not exist. */
@Injectable()
export class OwnTaskGuard implements CanActivate {
  constructor(private readonly tasks: TaskRepository) {}

  async canActivate(context: ExecutionContext): Promise<true> {
    const request = context.switchToHttp().getRequest<Request>();
    const caller = callerOf(request);
    const { data: id } = taskId.safeParse(request.params.id);
    const task = id && (await this.tasks.find(id, caller.role === 'admin' ? undefined : caller.id));
    if (!task) throw new Refusal('not_found', text('task_not_found'));
    loaded.set(request, task);
    return true;
  }
}

/** The task that `OwnTaskGuard` loaded. */
export const CurrentTask = createParamDecorator((_: unknown, context: ExecutionContext) =>
  loaded.get(context.switchToHttp().getRequest()),
);
