/** Whom a send covers, and the review that shows it. */
import { ask, type JobContext, type SendOptions, sharedAddresses, text } from '#contract';
import type { RecipientRow } from '../board.js';
import type { Letter } from './letter.js';

const LISTED_IN_REVIEW = 500;

export type Addressed = RecipientRow & { email: string };

export interface Audience {
  covered: Addressed[];
  /** The numbers of the parts whose address another part has too. */
  shared: Set<number>;
}

export const isDue = ({ status }: RecipientRow): boolean => status === 'waiting' || status === 'failed';

export function chosenOf(everyone: readonly RecipientRow[], { only }: Pick<SendOptions, 'only'>): RecipientRow[] {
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
  const wanted = chosen.filter((one) => !one.is_going_out && (isDue(one) || again.has(one.number)));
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
