import type { DatabaseJobContext, ErrorCode, JobOutcome, Kind, Need, Progress, Question, Text } from '#contract';
import type { ErrorFacts } from '#platform';
import type { Bar } from '#platform/accounts/bars';

/** From the worker to a job process: run this. */
export interface Assignment extends Pick<
  DatabaseJobContext,
  'input' | 'extraInputs' | 'workFolder' | 'language' | 'task'
> {
  kind: Kind;
  options: Record<string, unknown>;
  attempt: number;
  /** What the owner must be allowed, for each batch that the job commits. */
  need?: Need;
  checkpoint: SavedCheckpoint | null;
}

export interface SavedCheckpoint {
  commits: number;
  state: unknown;
  result: Record<string, number>;
}

/** From a job process, while it runs. */
export type News =
  { type: 'progress'; progress: Progress } | { type: 'warning'; warning: Text } | { type: 'committed' };

/** From a job process, last. */
export type Verdict =
  | { type: 'finished'; outcome: JobOutcome }
  | { type: 'asked'; question: Question }
  | { type: 'barred'; bar: Bar }
  | { type: 'failed'; errorCode: ErrorCode; message: Text; cause?: ErrorFacts };

export type JobMessage = News | Verdict | { type: 'ready' } | { type: 'idle'; residentBytes: number };

/** The watchdog's last word, on standard output: the main thread may be too busy to send a message. */
export const OUT_OF_MEMORY = 'sheetmill: out of memory\n';
