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
  choice:
    typeof choice === 'string' || rest.option === 'encoding'
      ? String(rest.answer[rest.option])
      : choice && blankedText(choice),
});

const namesPasswords = (before: Options, after: Options): boolean =>
  after.password_column !== undefined && after.password_column !== before.password_column;

/** The answers that a task may keep when its options change from `before` to `after`. */
export const answersToKeep = (answers: Answered[], before: Options, after: Options): Answered[] =>
  namesPasswords(before, after)
    ? answers.map((one) => (QUOTE_CELLS.includes(one.option) ? unquoted(one) : one))
    : answers;

/** What a task that is asking keeps once `answer` has led to `options`. */
export function afterAnswer(
  task: TaskRow,
  answer: Options,
  options: Options,
): Pick<TaskRow, 'answers' | 'warnings'> & { fallback: Fallback } {
  const question = task.question!;
  const { option, prompt, choices } = question;
  const choice = choices.find(({ value }) => value === answer[option])?.label;
  const latest = { option, prompt, options: task.options, answer, choice };
  // A confirmation is asked anew in any case. What changes no option, such as a password, cannot be taken back.
  const isKept = option !== 'confirm' && !isDeepStrictEqual(options, task.options);
  const kept = (answers: Answered[]): Answered[] => answersToKeep(answers, task.options, options);
  const said = namesPasswords(task.options, options) ? { warnings: [] } : { question, warnings: task.warnings };
  return {
    answers: kept(isKept ? [...task.answers, latest] : task.answers),
    warnings: said.warnings,
    fallback: { ...said, aids: { last_answer: answer }, options: task.options, answers: kept(task.answers) },
  };
}

/** A question that comes again is open again, and so are all that came after it. */
export function reopened(answers: Answered[], question: Question): Pick<TaskRow, 'question' | 'answers'> {
  const at = answers.findIndex(
    ({ option, prompt }) => option === question.option && isDeepStrictEqual(prompt, question.prompt),
  );
  if (at < 0) return { question, answers };
  return { question: { ...question, last_answer: answers[at].answer }, answers: answers.slice(0, at) };
}

/** The task as it stood before its answer, with what went wrong. Undefined where the failure ends the task. */
export function afterSlip(task: TaskRow, errorCode: ErrorCode, message: Text): Fallback | undefined {
  const { fallback } = task;
  if (!fallback || fallback.aids.slip || !SLIPS.includes(errorCode) || hasWritten(task)) return undefined;
  const options = Object.keys(task.options).filter(
    (name) => !isDeepStrictEqual(task.options[name], fallback.options[name]),
  );
  return { ...fallback, aids: { ...fallback.aids, slip: { message, options } } };
}

/** An answer that takes back every option which `before` lacks, as the timeline shows it. */
export const takingBack = (options: Options, before: Options): Options =>
  Object.fromEntries(Object.keys(options).flatMap((name) => (name in before ? [] : [[name, null]])));
