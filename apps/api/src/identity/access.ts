import { applyDecorators, SetMetadata } from '@nestjs/common';
import { Described } from '../openapi/described.js';

/**
 * - `public`: anyone, unidentified.
 * - `link`: whoever has the token of a link that works. They are no caller, and the route gets the link instead.
 * - `caller`: any owner, which in `open` mode includes a guest.
 * - `account`: someone with an account, by session or API key.
 * - `admin`: an admin's account, or the admin key.
 */
export type AccessRule = 'public' | 'link' | 'caller' | 'account' | 'admin';

export const ACCESS_RULE = Symbol('access rule');
export const UNATTENDED = Symbol('unattended');

/** Says who may call a route, or every route of a controller. A route without a rule refuses everyone. */
export const Access = (rule: AccessRule): ClassDecorator & MethodDecorator =>
  applyDecorators(
    SetMetadata(ACCESS_RULE, rule),
    Described(({ ApiExtension }) => [ApiExtension('x-access', rule)]),
  );

/** For a route that a page calls by itself. It counts as no use of a session, which a tab left open would never let lapse. */
export const Unattended = (): MethodDecorator => SetMetadata(UNATTENDED, true);
