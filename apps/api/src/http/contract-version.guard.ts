import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { CONTRACT_VERSION, Refusal, text } from '#contract';

/** Turns away a page that was loaded before an upgrade, before it can send something that is no longer meant so. */
@Injectable()
export class ContractVersionGuard implements CanActivate {
  canActivate(context: ExecutionContext): true {
    const version = context.switchToHttp().getRequest<Request>().get('X-Contract-Version') ?? CONTRACT_VERSION;
    if (version !== CONTRACT_VERSION) throw new Refusal('stale_client', text('stale_client'));
    return true;
  }
}
