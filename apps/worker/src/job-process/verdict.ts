import { JobError, QuestionRaised, text } from '#contract';
import { isDiskFull } from '#platform/database/outage';
import { errorFacts } from '#platform/process/log';
import type { Verdict } from './protocol.js';

/** Whatever a run throws, its task gets a question or an error with a message. */
export function verdictOn(error: unknown): Verdict {
  if (error instanceof QuestionRaised) return { type: 'asked', question: error.question };
  if (error instanceof JobError) return { type: 'failed', errorCode: error.code, message: error.text };
  const errorCode = isDiskFull(error) ? 'disk_full' : 'internal_error';
  return { type: 'failed', errorCode, message: text(errorCode), cause: errorFacts(error) };
}
