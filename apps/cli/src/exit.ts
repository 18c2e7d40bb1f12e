import { Refusal } from '#contract/errors';
import { StartupError } from '#platform/settings';

/** Scripts rely on these, and `docs/cli.md` lists them. */
export const EXIT = {
  success: 0,
  failed: 1,
  usage: 2,
  answerNeeded: 3,
  partlyDone: 4,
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
    /** For `--json`: the `error_code`. */
    readonly code = 'command_failed',
  ) {
    super(message);
  }
}

/** Prints why the process must end, and gives the code to end it with. */
export function reportFailure(error: unknown): number {
  // Ctrl-C at a prompt.
  if (error instanceof Error && error.name === 'ExitPromptError') return EXIT.cancelled;
  const isExpected = error instanceof CommandError || error instanceof StartupError || error instanceof Refusal;
  // What the system refused, such as room on a disk, is no bug and needs no stack.
  const isFromSystem = error instanceof Error && 'syscall' in error;
  console.error(isExpected || isFromSystem ? error.message : error);
  if (error instanceof CommandError) return error.exitCode;
  if (error instanceof Refusal) return EXIT.refused;
  return error instanceof StartupError ? EXIT.misconfigured : EXIT.failed;
}
