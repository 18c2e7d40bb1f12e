import { pino } from 'pino';

/** Libraries quote the value that they choked on, which may be a cell or a secret. */
const QUOTED = /"[^]*"|'[^]*'|“[^]*”/g;

export interface ErrorFacts {
  type: string;
  code?: string;
  message: string;
  stack: string[];
}

/** What may be logged of an error: no quoted text, and none of the query parameters that some carry. */
export function errorFacts(error: unknown): ErrorFacts {
  if (!(error instanceof Error)) return { type: typeof error, message: '', stack: [] };
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    message: error.message.replace(QUOTED, '…'),
    stack: (error.stack ?? '').match(/(?<=^ {4}at ).*/gm) ?? [],
  };
}

/** One JSON object a line. A line about a task carries its `task_id`. */
export const log = pino({
  serializers: { err: errorFacts },
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});
