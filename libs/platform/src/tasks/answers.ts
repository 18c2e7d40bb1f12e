/** The way back from an answer. A job starts afresh after each, so the options of that time bring its question back. */
import { isDeepStrictEqual } from 'node:util';
import { blankedText, type ErrorCode, type Question, type Text } from '#contract';
import type { Answered, Fallback, TaskRow } from './task-row.js';

type Options = TaskRow['options'];

/** Errors that another answer may avoid. */
const SLIPS: readonly ErrorCode[] = ['invalid_option', 'no_data_rows', 'limit_exceeded'];

/** Questions whose prompt or choices quote cells of any column. */
const QUOTE_CELLS = ['encoding', 'rows_in_cells', 'has_header', 'sheet', 'new_columns'];

/** From then on a task goes on from its checkpoint, so it must read its file as before. */
export const hasWritten = ({ result }: Pick<TaskRow, 'result'>): boolean =>
  Object.values(result ?? {}).some((count) => count > 0);

export const changeableAnswers = (task: TaskRow): Answered[] =>
  !task.finished_at && hasWritten(task) ? [] : task.answers;

/** A question that came before the column of passwords was named may have quoted one. */
const unquoted = ({ prompt, choice, ...rest }: Answered): Answered => ({
  ...rest,
  prompt: blankedText(prompt),
  choice: typeof choice === 'string' ? String(rest.answer[rest.option]) : choice && blankedText(choice),
});

/** The answers of a task that is asking, once `answer` has led to `options`. */
export function answersAfter(task: TaskRow, answer: Options, options: Options): Answered[] {
  const { option, prompt, choices } = task.question!;
  const choice = choices.find(({ value }) => value === answer[option])?.label;
  const latest = { option, prompt, options: task.options, answer, choice };
  // A confirmation is asked anew in any case. What changes no option, such as a password, cannot be taken back.
  const isKept = option !== 'confirm' && !isDeepStrictEqual(options, task.options);
  const answers = isKept ? [...task.answers, latest] : task.answers;
  const namesPasswords =
    options.password_column !== undefined && options.password_column !== task.options.password_column;
  return namesPasswords ? answers.map((one) => (QUOTE_CELLS.includes(one.option) ? unquoted(one) : one)) : answers;
}

/** A question that comes again is open again, and so are all that came after it. */
export function reopened(answers: Answered[], question: Question): Pick<Fallback, 'question' | 'answers'> {
  const at = answers.findIndex(
    ({ option, prompt }) => option === question.option && isDeepStrictEqual(prompt, question.prompt),
  );
  if (at < 0) return { question, answers };
  return { question: { ...question, last_answer: answers[at].answer }, answers: answers.slice(0, at) };
}

/** The last question again, with what went wrong. Undefined where the failure ends the task. */
export function afterSlip(task: TaskRow, errorCode: ErrorCode, message: Text): Fallback | undefined {
  const { fallback } = task;
  if (!fallback || !SLIPS.includes(errorCode) || hasWritten(task)) return undefined;
  const options = Object.keys(task.options).filter(
    (name) => !isDeepStrictEqual(task.options[name], fallback.options[name]),
  );
  return { ...fallback, question: { ...fallback.question, slip: { message, options } } };
}
