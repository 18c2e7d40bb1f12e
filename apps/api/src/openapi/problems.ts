import type { ResponseObject } from '@nestjs/swagger';
import type { RefusalCode } from '#contract';
import { REFUSAL_STATUS } from '../http/refusal-status.js';
import { type Route, schemaNamed } from './route.js';

const MEANINGS: Record<RefusalCode, string> = {
  invalid_request: 'a parameter, option or body is not valid',
  unauthorized: 'the key or password is wrong, the session has ended, or the caller must sign in',
  forbidden: 'the caller may not do this',
  not_found: 'there is no such thing, or it is someone else’s',
  task_active: 'the owner has an active task of this kind, given as `task`; `queue=true` lines up behind it',
  stale_client: '`X-Contract-Version` is not this server’s',
  caller_changed: 'the parameter `as` is present, and is not the caller’s name',
  wrong_status: 'the task’s status does not allow this',
  conflict: 'it clashes with what is stored',
  expired: 'the task’s files have expired or were deleted',
  precondition_failed: 'it has changed since the `ETag` in `If-Match`, and is given as `current`',
  file_too_large: 'the file passes the upload limit',
  quota_exceeded: 'the owner’s files would pass their quota',
  range_not_satisfiable: 'the range lies outside the file',
  idempotency_conflict: 'the `Idempotency-Key` was used for other content',
  rate_limited: 'too many requests; wait for `Retry-After`',
  queue_full: 'too many tasks are waiting; wait for `Retry-After`',
  internal_error: 'a fault of the server’s',
  unavailable: 'the database or the file store is away; wait for `Retry-After`',
  disk_full: 'the server has no room left',
};

function refusalsOf(path: string, method: string, route: Route): Set<RefusalCode> {
  const rule = route['x-access'];
  const usual: [applies: boolean, ...codes: RefusalCode[]][] = [
    [route.requestBody !== undefined || route.parameters.length > 0, 'invalid_request'],
    [rule !== 'public', rule === 'link' ? 'not_found' : 'unauthorized', 'rate_limited'],
    [rule === 'admin' || rule === 'account' || method !== 'get' || path.includes('/tasks/{id}/'), 'forbidden'],
    [path.includes('{'), 'not_found'],
  ];
  return new Set([...usual.flatMap(([applies, ...codes]) => (applies ? codes : [])), ...(route['x-refusals'] ?? [])]);
}

const problemResponse = (codes: RefusalCode[]): ResponseObject => ({
  description: codes.map((code) => `\`${code}\`: ${MEANINGS[code]}.`).join('\n\n'),
  content: { 'application/problem+json': { schema: schemaNamed('Problem') } },
});

/** A route's refusals, by status. */
export function problemsOf(path: string, method: string, route: Route): Record<string, ResponseObject> {
  const codes = [...refusalsOf(path, method, route)];
  const byStatus = codes.map((code): [number, ResponseObject] => {
    const status = REFUSAL_STATUS[code];
    return [status, problemResponse(codes.filter((other) => REFUSAL_STATUS[other] === status))];
  });
  return {
    ...Object.fromEntries(byStatus),
    default: problemResponse(['stale_client', 'caller_changed', 'unavailable', 'disk_full', 'internal_error']),
  };
}
