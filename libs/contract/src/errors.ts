import { type Text, wordingOf } from './messages/text.js';

/** Why a task ended as `error` or `interrupted`. */
export type ErrorCode =
  | 'unreadable_file'
  | 'no_data_rows'
  | 'all_rows_failed'
  | 'all_mails_failed'
  | 'mail_server'
  | 'invalid_option'
  | 'limit_exceeded'
  | 'timed_out'
  | 'answer_needed'
  | 'disk_full'
  | 'worker_died'
  | 'internal_error';

/** Why a request was turned down. Only the API knows the HTTP status of each. */
export type RefusalCode =
  | 'invalid_request'
  | 'unauthorized'
  | 'forbidden'
  | 'not_found'
  | 'task_active'
  | 'stale_client'
  | 'caller_changed'
  | 'wrong_status'
  | 'conflict'
  | 'expired'
  | 'precondition_failed'
  | 'file_too_large'
  | 'quota_exceeded'
  | 'range_not_satisfiable'
  | 'idempotency_conflict'
  | 'rate_limited'
  | 'queue_full'
  | 'internal_error'
  | 'unavailable'
  | 'disk_full';

class CodedError<Code> extends Error {
  constructor(
    readonly code: Code,
    readonly text: Text,
  ) {
    super(wordingOf(text).en);
  }
}

/** Thrown inside a job to end its task as `error`. The text names the cause and the cure. */
export class JobError extends CodedError<ErrorCode> {}

/** Thrown while serving a request to answer it with a problem. */
export class Refusal extends CodedError<RefusalCode> {}

/** A refusal that says what is wrong with each of several values. */
export class FieldRefusal extends Refusal {
  constructor(
    code: RefusalCode,
    text: Text,
    readonly errors: { field: string | null; code: string; text: Text }[],
  ) {
    super(code, text);
  }
}
