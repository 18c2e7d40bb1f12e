/** Whom a send covers, and the review that shows it. */
import { ask, type JobContext, type SendOptions, sharedAddresses, type Sql, text } from '#contract';
import { toJsonb } from '#platform/database/jsonb';
import { findRecipients, type RecipientRow } from '../board.js';
import type { Letter } from './letter.js';

const LISTED_IN_REVIEW = 500;

export type Addressed = RecipientRow & { email: string };

export interface Audience {
  covered: Addressed[];
  /** The numbers of the parts whose address another part has too. */
  shared: Set<number>;
}

const isDue = ({ status }: RecipientRow): boolean => status === 'waiting' || status === 'failed';

function chosenOf(everyone: readonly RecipientRow[], { only }: Pick<SendOptions, 'only'>): RecipientRow[] {
  const chosen = new Set(only);
  return everyone.filter(({ number }) => !only || chosen.has(number));
}

/** Says what the sender should know of them. */
export function audienceOf(
  everyone: readonly RecipientRow[],
  options: SendOptions,
  warn: JobContext['warn'],
): Audience {
  const again = new Set(options.resend);
  const chosen = chosenOf(everyone, options);
  const wanted = chosen.filter((one) => isDue(one) || again.has(one.number));
  const covered = wanted.filter((one): one is Addressed => one.email !== null);
  const numbers = new Set(covered.map(({ number }) => number));
  const shared = [...sharedAddresses(everyone.map(({ email }) => email))]
    .map(([address, places]) => ({ address, numbers: places.map((at) => everyone[at].number) }))
    .filter((each) => each.numbers.some((number) => numbers.has(number)));
  const open = everyone.some(({ part }) => part.encrypted) ? covered.filter(({ part }) => !part.encrypted) : [];

  const names = shared.slice(0, 5).map(({ address }) => address);
  if (shared.length > 0) warn(text('address_shared', { names, count: shared.length }));
  if (open.length > 0)
    warn(text('parts_without_password', { names: open.slice(0, 5).map(({ part }) => part.file), count: open.length }));
  const counts = {
    send_unaddressed: wanted.length - covered.length,
    send_repeats: covered.filter((one) => !isDue(one)).length,
    send_leaves_uncertain: chosen.filter(({ status, number }) => status === 'uncertain' && !again.has(number)).length,
  };
  for (const [code, count] of Object.entries(counts)) if (count > 0) warn(text(code as keyof typeof counts, { count }));
  return { covered, shared: new Set(shared.flatMap((each) => each.numbers)) };
}

export function askToConfirm(
  { covered, shared }: Audience,
  options: SendOptions,
  from: string,
  letterOf: (one: Addressed) => Letter,
): never {
  const shown = covered.find(({ number }) => number === options.preview) ?? covered[0];
  const { to, subject, text: words, attachment = null } = letterOf(shown);
  const count = covered.length;
  return ask({
    option: 'confirm',
    prompt: text('ask_confirm_send', { count, attach: options.attach ?? false }),
    choices: [{ value: true, label: text('choice_send_now', { count }) }],
    mail: {
      count,
      recipients: covered.slice(0, LISTED_IN_REVIEW).map((one) => ({
        ...{ number: one.number, key: one.part.key, email: one.email, file: one.part.file },
        again: !isDue(one),
        shared: shared.has(one.number),
      })),
      shown: {
        number: shown.number,
        from,
        to: to.name ? `${to.name} <${to.address}>` : to.address,
        subject,
        text: words,
        attachment,
      },
    },
  });
}

/** After a restore nobody knows how far a send went on. Stops each unfinished one, and gives how many there were. */
export async function stopRestoredSends(sql: Sql, retentionMs: number): Promise<number> {
  const sends = await sql.query<{ id: string; parent_id: string; options: SendOptions }>(
    `WITH stopped AS (
       UPDATE tasks SET status = 'cancelled', phase = '{"code": "ended_cancelled"}', message = $1, question = NULL,
                        lease_until = NULL, eta_seconds = NULL, version = version + 1, updated_at = now(),
                        status_since = now(), finished_at = now(), expires_at = now() + interval '1 millisecond' * $2
       WHERE kind = 'send' AND finished_at IS NULL RETURNING *
     ), noted AS (
       INSERT INTO task_events (task_id, version, status, attempt, event) SELECT id, version, status, attempt, 'ended' FROM stopped
     )
     SELECT id, parent_id, options FROM stopped`,
    [toJsonb(text('send_restored')), retentionMs],
  );
  for (const { id, parent_id, options } of sends) {
    const due = chosenOf(await findRecipients(sql, parent_id), options).filter((one) => one.email && isDue(one));
    await sql.query(
      `UPDATE recipients SET status = 'uncertain', reason = $4 WHERE task_id = $1 AND number = ANY($3) AND NOT EXISTS (
         SELECT FROM task_items WHERE task_items.task_id = $2 AND list = 'mails' AND position = number)`,
      [parent_id, id, due.map(({ number }) => number), toJsonb(text('send_restored'))],
    );
  }
  return sends.length;
}
