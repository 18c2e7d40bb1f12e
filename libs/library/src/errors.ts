import type { Action, ErrorCode } from '#contract';

/** The file or the options are at fault. The message names the cause and the cure. */
export class SheetmillError extends Error {
  override name = 'SheetmillError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A question got no answer. Call again with the option that it names. */
export class QuestionError extends SheetmillError {
  override name = 'QuestionError';

  constructor(
    readonly question: Action,
    message: string,
  ) {
    super('answer_needed', message);
  }
}
