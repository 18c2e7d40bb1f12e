import { StartupError } from '#platform/settings';

/** Scripts rely on these, and `docs/cli.md` lists them. */
export const EXIT = {
  success: 0,
  failed: 1,
  usage: 2,
  answerNeeded: 3,
  someRowsFailed: 4,
  refused: 5,
  unreachable: 6,
  misconfigured: 78,
  cancelled: 130,
} as const;

/** Ends a command with one sentence and no stack. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(message);
  }
}

/** Prints why the process must end, and gives the code to end it with. */
export function reportFailure(error: unknown): number {
  const isExpected = error instanceof CommandError || error instanceof StartupError;
  console.error(isExpected ? error.message : error);
  if (error instanceof CommandError) return error.exitCode;
  return error instanceof StartupError ? EXIT.misconfigured : EXIT.failed;
}
