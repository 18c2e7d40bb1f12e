import { JobError, QuestionRaised, text } from '#contract';
import type { Bar } from '#platform/accounts/bars';
import { isDiskFull } from '#platform/database/outage';
import { errorFacts } from '#platform/process/log';
import type { Verdict } from './protocol.js';

/** The task's owner has lost the access that it needs. */
export class OwnerBarred extends Error {
  constructor(readonly bar: Bar) {
    super('The task’s owner may no longer run it');
  }
}

/** Whatever a run throws, its task gets a question or an end with a message. */
export function verdictOn(error: unknown): Verdict {
  if (error instanceof QuestionRaised) return { type: 'asked', question: error.question };
  if (error instanceof OwnerBarred) return { type: 'barred', bar: error.bar };
  if (error instanceof JobError) return { type: 'failed', errorCode: error.code, message: error.text };
  const errorCode = isDiskFull(error) ? 'disk_full' : 'internal_error';
  return { type: 'failed', errorCode, message: text(errorCode), cause: errorFacts(error) };
}
