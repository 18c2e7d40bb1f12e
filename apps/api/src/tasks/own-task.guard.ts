import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable, SetMetadata } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request } from 'express';
import { z } from 'zod';
import { Refusal, text } from '#contract';
import { TaskRepository } from '#platform';
import { callerOf } from '../identity/index.js';
import type { ShownTask } from './present-task.js';
import { TaskSight } from './task-sight.js';

const taskId = z.guid();
const loaded = new WeakMap<Request, ShownTask>();
const EVEN_WITHHELD = Symbol('even withheld');

/** Lets in an owner from whom the task's content is withheld. The route then gets the task without that content. */
export const EvenWithheld = (): MethodDecorator => SetMetadata(EVEN_WITHHELD, true);

/**
 * Loads the task named by `:id`, for its owner or an admin. To anyone else it does not exist, and an owner who has lost
 * the access that it needs is refused.
 */
@Injectable()
export class OwnTaskGuard implements CanActivate {
  constructor(
    private readonly tasks: TaskRepository,
    private readonly sight: TaskSight,
    private readonly reflector: Reflector,
  ) {}

  async canActivate(context: ExecutionContext): Promise<true> {
    const request = context.switchToHttp().getRequest<Request>();
    const caller = callerOf(request);
    const { data: id } = taskId.safeParse(request.params.id);
    const row = id && (await this.tasks.find(id, caller.role === 'admin' ? undefined : caller.id));
    if (!row) throw new Refusal('not_found', text('task_not_found'));
    const task = await this.sight.one(caller, row);
    if (task.withheld && !this.reflector.get<boolean>(EVEN_WITHHELD, context.getHandler()))
      throw new Refusal('forbidden', text('task_withheld'));
    loaded.set(request, task);
    return true;
  }
}

/** The task that `OwnTaskGuard` loaded. */
export const CurrentTask = createParamDecorator((_: unknown, context: ExecutionContext) =>
  loaded.get(context.switchToHttp().getRequest()),
);
