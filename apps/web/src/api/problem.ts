import type { FieldError, Problem, Task } from '#contract';
import { words } from '../i18n/words.js';

const t = words({
  unreachable: {
    en: 'The server cannot be reached. Check your connection, then try again.',
    zh: '无法连接服务器。请检查网络后重试。',
  },
  tooLarge: {
    en: 'The file is larger than this server accepts. Use a smaller file, or ask your administrator to raise the limit.',
    zh: '文件超过了服务器允许的大小。请使用较小的文件，或请管理员提高上限。',
  },
  unexpected: (status: number) => ({
    en: `The server did not answer properly (HTTP ${status}). Try again in a moment.`,
    zh: `服务器未能正常响应（HTTP ${status}）。请稍后重试。`,
  }),
});

/** A request that failed. Its message is for a person, and its status is 0 where no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** With `task_active`: the task in the way. */
    readonly task?: Task,
    /** What is wrong with each value of a form. */
    readonly errors: FieldError[] = [],
  ) {
    super(message);
  }
}

export const unreachable = (): ApiError => new ApiError(0, 'unreachable', t.unreachable);

/** The API's own problem, or plain words in place of whatever page a proxy sent. */
export function problemIn(status: number, body: unknown): ApiError {
  const { code, detail, task, errors } = (body ?? {}) as Partial<Problem>;
  if (typeof code === 'string' && typeof detail === 'string') return new ApiError(status, code, detail, task, errors);
  if (status === 413) return new ApiError(status, 'file_too_large', t.tooLarge);
  return new ApiError(status, 'unexpected', t.unexpected(status));
}

export const isRefusal = (error: unknown, code: string): error is ApiError =>
  error instanceof ApiError && error.code === code;

/** The person whom this tab shows has been signed out, or someone else has signed in. */
export const isCallerGone = (error: unknown): boolean =>
  isRefusal(error, 'unauthorized') || isRefusal(error, 'caller_changed');

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
