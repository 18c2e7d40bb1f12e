import { access, constants, stat } from 'node:fs/promises';
import type { Action } from '#contract';
import { CommandError, EXIT } from '../exit.js';
import { isInteractive } from '../terminal/output.js';
import { ProgressBar } from '../terminal/progress-bar.js';
import type { Options } from './flags.js';
import { type Outcome, outcomeOf } from './outcome.js';

/** One file's job, and the terminal that it is run from. */
export interface Run {
  file: string;
  /** For a job that takes several alike. */
  moreFiles?: string[];
  /** What goes with it, by the form's field. */
  extraFiles?: Record<string, string>;
  options: Options;
  bar: ProgressBar;
  /** Gives the answer, or null to cancel. */
  ask: (action: Action) => Promise<Options | null>;
  /** What to undo on Ctrl-C. */
  onInterrupt: (undo: () => unknown) => void;
}

/** Runs `work` on one file. Whatever can be put in a sentence becomes its outcome, so that the next file gets its turn. */
export async function runFile(file: string, options: Options, work: (run: Run) => Promise<Outcome>): Promise<Outcome> {
  const bar = new ProgressBar();
  let undo = (): unknown => undefined;
  const interrupt = (): void => {
    bar.clear();
    void Promise.allSettled([undo()]).then(() => process.exit(EXIT.cancelled));
  };
  const ask = async (action: Action): Promise<Options | null> => {
    bar.clear();
    return (await import('./questions.js')).askPerson(action, options);
  };

  process.on('SIGINT', interrupt).on('SIGTERM', interrupt).on('SIGHUP', interrupt);
  try {
    await checkReadable(file);
    const unattended = isInteractive() ? {} : { on_question: 'fail' };
    return await work({ file, options: { ...options, ...unattended }, bar, ask, onInterrupt: (it) => (undo = it) });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    const { message, code, exitCode } = error;
    return { ...outcomeOf(file, { status: 'error', error_code: code, message }), exit_code: exitCode };
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt).off('SIGHUP', interrupt);
    bar.clear();
  }
}

export async function checkReadable(file: string, about = ''): Promise<void> {
  const fault = await access(file, constants.R_OK).then(
    async () => ((await stat(file)).isFile() ? null : 'It is not a file'),
    ({ code }: NodeJS.ErrnoException) => (code === 'ENOENT' ? 'There is no such file' : `It cannot be read (${code})`),
  );
  if (fault) throw new CommandError(`${about}${fault}: check its path.`, EXIT.failed, 'unreadable_file');
}
