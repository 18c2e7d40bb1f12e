import type { Task } from '#contract';
import { EXIT } from '../exit.js';
import { print, remark } from '../terminal/output.js';

/** How one file ended, here or on a server. `--json` prints it as it is. */
export interface Outcome extends Pick<Task, 'status' | 'error_code' | 'message' | 'details' | 'result'> {
  file: string;
  task_id: string | null;
  /** The file that was written. */
  out: string | null;
  exit_code: number;
}

type Ending = Pick<Outcome, 'status' | 'message'> & Partial<Omit<Outcome, 'file' | 'out' | 'exit_code'>>;

function exitCodeOf({ status, error_code }: Ending): number {
  if (status === 'success') return EXIT.success;
  if (status === 'partial_success') return EXIT.partlyDone;
  if (status === 'cancelled') return EXIT.cancelled;
  return error_code === 'answer_needed' ? EXIT.answerNeeded : EXIT.failed;
}

export function outcomeOf(file: string, ending: Ending, out: string | null = null): Outcome {
  const { task_id = null, status, error_code = null, message, details = [], result = null } = ending;
  return { file, task_id, status, error_code, message, details, result, out, exit_code: exitCodeOf(ending) };
}

export function report(outcome: Outcome, asJson = false): void {
  const { file, status, message, details, out } = outcome;
  if (asJson) return console.log(JSON.stringify(outcome));
  const tell = status === 'success' || status === 'partial_success' ? print : remark;
  tell(`${file}: ${message}${out ? ` → ${out}` : ''}`);
  for (const warning of details) remark(`  Warning: ${warning.message}`);
}
