import { Refusal, text } from '#contract';
import { findRecipients, type RecipientRow } from '#delivery';
import type { Database, TaskRow } from '#platform';

export type TaskWithParts = TaskRow & { result_key: string; expires_at: Date };

/** Refuses a task that has no parts to give to anyone, or has them no more. */
export function withParts(task: TaskRow): TaskWithParts {
  const { kind, status, expired, result_key, expires_at } = task;
  if (!expires_at) throw new Refusal('wrong_status', text('not_ended'));
  if (kind !== 'split' || status !== 'success' || !result_key)
    throw new Refusal('wrong_status', text('task_has_no_parts'));
  if (expired) throw new Refusal('expired', text('expired'));
  return { ...task, result_key, expires_at };
}

/** The recipients of these parts, or of all. Refuses a number that no part has. */
export async function recipientsOf(
  database: Database,
  task: TaskRow,
  numbers?: readonly number[],
): Promise<RecipientRow[]> {
  const recipients = await findRecipients(database, withParts(task).id, { numbers });
  const known = new Set(recipients.map(({ number }) => number));
  const number = numbers?.find((each) => !known.has(each));
  if (number) throw new Refusal('not_found', text('part_unknown', { number }));
  return recipients;
}
