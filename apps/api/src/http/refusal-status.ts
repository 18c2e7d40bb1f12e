import type { RefusalCode } from '#contract';

export const REFUSAL_STATUS: Record<RefusalCode, number> = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  task_active: 409,
  stale_client: 409,
  caller_changed: 409,
  wrong_status: 409,
  conflict: 409,
  expired: 410,
  precondition_failed: 412,
  file_too_large: 413,
  quota_exceeded: 413,
  range_not_satisfiable: 416,
  idempotency_conflict: 422,
  rate_limited: 429,
  queue_full: 429,
  internal_error: 500,
  unavailable: 503,
  disk_full: 507,
};
