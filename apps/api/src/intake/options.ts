import { isDeepStrictEqual } from 'node:util';
import { type Kind, KINDS, Refusal, text } from '#contract';
import { changeableAnswers, hasWritten, type TaskRow } from '#platform';
import type { z } from 'zod';
import { validated } from '../http/validation.js';

export type Options = Record<string, unknown>;

/** What a task is about decides its slot and who may run it, so no answer or retry can change it. */
const FIXED = ['dataset', 'history'];

function jsonOrText(field: string): unknown {
  try {
    return JSON.parse(field);
  } catch {
    return field;
  }
}

/** A form's fields are all text: an option that takes no text takes JSON, and an empty field is an absent one. */
export function optionsOfForm(kind: Kind, fields: Options = {}): Options {
  const shape: Partial<Record<string, z.ZodType>> = KINDS[kind].options.shape;
  const entries = Object.entries(fields).filter(([, field]) => field !== '');
  return Object.fromEntries(
    entries.map(([name, field]) => {
      const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
      return [name, typeof field !== 'string' || schema?.safeParse(field).success ? field : jsonOrText(field)];
    }),
  );
}

/** Checks options, and splits off the password, which never goes into the database. */
export function checkOptions(kind: Kind, given: Options): { options: Options; password?: string } {
  const { password, ...options } = validated<Options & { password?: string }>(KINDS[kind].options, given);
  return { options, password };
}

/** A task's options with changes merged in, where null removes one. Each review needs a confirmation of its own. */
export function changedOptions(
  { options, question }: Pick<TaskRow, 'options' | 'question'>,
  changes: Options,
): Options {
  const option = FIXED.find((name) => name in changes && changes[name] !== options[name]);
  if (option) throw new Refusal('invalid_request', text('option_is_fixed', { option }));
  const unconfirmed = question?.option === 'confirm' && { confirm: null };
  const merged: Options = { ...options, ...unconfirmed, ...changes };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null));
}

/** The task as it was when its question `to` was asked. A review or a priority that was chosen since then stays. */
export function rewound(task: TaskRow, to = task.answers.length - 1): Pick<TaskRow, 'options' | 'answers'> {
  const answered = to < 0 ? undefined : changeableAnswers(task).at(to);
  if (!answered) throw new Refusal('invalid_request', text('no_such_answer'));
  const { review, priority = null } = task.options;
  return {
    options: changedOptions({ ...answered, question: null }, { priority, ...(review === true && { review }) }),
    // That answer leaves the list when its question comes, and is then shown with it.
    answers: task.answers.slice(0, to + 1),
  };
}

/** A task that asks after it has written goes on from its checkpoint, so it must read its file as before. */
export function refuseLateChanges({ options, result, question }: TaskRow, changes: Options): void {
  if (!hasWritten({ result })) return;
  const isOpen = (name: string): boolean => name === question?.option || name === 'review' || name === 'priority';
  const option = Object.keys(changes).find(
    (name) => !isOpen(name) && !isDeepStrictEqual(changes[name], options[name] ?? null),
  );
  if (option) throw new Refusal('invalid_request', text('option_too_late', { option }));
}
