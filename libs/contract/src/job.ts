import type { ErrorCode } from './errors.js';
import type { Text } from './messages/text.js';
import type { Language } from './messages/wording.js';
import type { Counts, Part, Unit } from './task.js';

/** The limits that a job enforces on its input. */
export interface JobLimits {
  expandedBytes: number;
  parts: number;
}

export const DEFAULT_JOB_LIMITS: JobLimits = { expandedBytes: 4096 * 2 ** 20, parts: 10_000 };

export interface Progress {
  step: string;
  phase: Text;
  unit: Unit;
  done: number;
  /** 0 while unknown. */
  total: number;
}

/** A local file that the job must not change, and the name that its sender gave it. */
export interface InputFile {
  path: string;
  name: string;
}

/** What a job may use. To fail it throws a `JobError`, and to put a question it calls `ask`. */
export interface JobContext {
  /** The upload. Empty strings for a kind without one. */
  input: InputFile;
  /** What was uploaded beside it, in the order sent. A role is the form's field. */
  extraInputs: readonly (InputFile & { role: string })[];
  /** This attempt's own folder, removed afterwards. */
  workFolder: string;
  /** The uploader's language, for words that are written into files. */
  language: Language;
  limits: JobLimits;
  signal: AbortSignal;
  /** Cheap enough to call for every chunk; the runner decides how often it is saved. */
  progress: (progress: Progress) => void;
  /** Adds to the task's `details`. Of several with one code, the first counts. */
  warn: (warning: Text) => void;
}

/** Whom a part is for. */
export interface Addressee {
  name?: string;
  email?: string;
  /** What each placeholder of a mail stands for. */
  fields: Record<string, string>;
}

/** A part, and where its bytes begin in the result zip, which stores them uncompressed. */
export interface StoredPart extends Omit<Part, 'download_url'> {
  offset: number;
  /** It opens only with its password. */
  encrypted?: true;
  recipient?: Addressee;
}

export type JobOutcome = ({ status: 'success' | 'partial_success' } | { status: 'error'; errorCode: ErrorCode }) & {
  message: Text;
  result: Counts;
  /** A file in the work folder, and the name to download it under, to which most kinds add the task's id. */
  file?: { path: string; name: string };
  parts?: StoredPart[];
  /** Other numbered lists, by name, which are kept for as long as the task's files. */
  lists?: Record<string, readonly object[]>;
  /** For files that must outlast other results, and whether the upload's password must last as long. */
  kept?: { until: string; keepsPassword: boolean };
};

/** A kind of work. It knows nothing of HTTP, the broker or task states. */
export interface Job<Options, Context extends JobContext = JobContext> {
  run: (options: Options, context: Context) => Promise<JobOutcome>;
}

/** Runs SQL with `$1` parameters, and gives the rows. A DATE comes as `YYYY-MM-DD`; NUMERIC and BIGINT come as text. */
export interface Sql {
  query: <Row = Record<string, unknown>>(sql: string, params?: unknown[]) => Promise<Row[]>;
}

/** What a committed batch leaves on its task. A new attempt starts from it. */
export interface Checkpoint<State = unknown> {
  result: Counts;
  /** With `isFinal` in it, the job has only to end, and can no longer be cancelled. */
  state: State;
}

/** The context of a job that uses the database, on its process's own connection. */
export interface DatabaseJobContext extends JobContext {
  task: { id: string; parentId: string | null; ownerName: string };
  /** For reading. A lost connection is retried. */
  database: Sql;
  /** A local path for a stored file, such as another task's `input_key` or `result_key`. The job must not change it. */
  fetchFile: (key: string) => Promise<string>;
  /** What an earlier attempt last committed. */
  checkpoint: Checkpoint | null;
  /**
   * Runs `work` in one short transaction that first checks the fence, and saves the checkpoint that it returns.
   * After a lost connection `work` runs again unless it had committed, so it must change nothing outside `sql`.
   */
  commit: <State>(work: (sql: Sql) => Promise<Checkpoint<State>>) => Promise<Checkpoint<State>>;
}
