import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import type { Me } from '#contract';

export interface Caller extends Me {
  /** What `tasks.owner_id` holds. */
  id: string;
  /** How the caller proved who they are. */
  credential: { kind: 'guest' | 'admin_key' | 'session' | 'key'; id: string };
}

const callers = new WeakMap<Request, Caller>();

export function setCaller(request: Request, caller: Caller): void {
  callers.set(request, caller);
}

/** Known on every route but a public one. */
export function callerOf(request: Request): Caller {
  const caller = callers.get(request);
  if (!caller) throw new Error(`${request.method} ${request.path} is public, so it has no caller`);
  return caller;
}

export const CurrentCaller = createParamDecorator((_: unknown, context: ExecutionContext) =>
  callerOf(context.switchToHttp().getRequest()),
);

export const hasAccount = ({ credential }: Caller): boolean =>
  credential.kind === 'session' || credential.kind === 'key';
