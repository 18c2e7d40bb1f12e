import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import { Refusal, text } from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { ACCESS_RULE, type AccessRule, UNATTENDED } from './access.js';
import { type Caller, hasAccount, setCaller } from './caller.js';
import { Callers, checkExpected } from './callers.js';
import { LinkCheck } from './link-check.js';
import { checkHost, checkSameOrigin } from './origin-checks.js';
import { RateLimits } from './rate-limits.js';

function enforce(rule: AccessRule, caller: Caller): void {
  if (rule === 'caller') return;
  if (caller.role === 'guest') throw new Refusal('unauthorized', text('sign_in_needed'));
  if (rule === 'account' && !hasAccount(caller)) throw new Refusal('forbidden', text('account_needed'));
  if (rule === 'admin' && caller.role !== 'admin') throw new Refusal('forbidden', text('admins_only'));
}

/** Stands before every route, and before any upload is read. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly reflector: Reflector,
    private readonly callers: Callers,
    private readonly limits: RateLimits,
    private readonly links: LinkCheck,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<Request>();
    const response = context.switchToHttp().getResponse<Response>();
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(ACCESS_RULE, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (!rule) throw new Refusal('forbidden', text('route_without_rule'));
    await this.admit(rule, request, response, this.reflector.get<boolean>(UNATTENDED, context.getHandler()));
    return true;
  }

  async admit(rule: AccessRule, request: Request, response: Response, unattended = false): Promise<void> {
    checkHost(request, this.settings);
    checkSameOrigin(request);
    if (rule === 'public') return;
    if (rule === 'link') return this.links.admit(request, response);
    try {
      const caller = await this.callers.identify(request, response, unattended);
      await this.limits.countRequest(caller.id, response);
      checkExpected(request, caller);
      enforce(rule, caller);
      setCaller(request, caller);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unauthorized') response.setHeader('WWW-Authenticate', 'Bearer');
      throw error;
    }
  }
}
