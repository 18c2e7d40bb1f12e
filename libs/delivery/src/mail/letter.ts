/** One recipient's mail, in words. It is plain text, so nothing from a cell can become markup. */
import { parse, posix } from 'node:path';
import { type Language, type MailWording, render, text, type Text } from '#contract';
import type { RecipientRow } from '../board.js';

const PLACEHOLDER = /\{([^{}\n]+)\}/g;
const BUILT_IN = ['key', 'file', 'sheet', 'date', 'index'];
const LINK = 'link';
const LONGEST_SUBJECT = 900;
/** Line breaks, and the marks that turn the writing direction. */
const UNSEEN = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu;

/** In place of a token, in a mail that only shows what a mail looks like. */
export const STAND_IN_TOKEN = 'sample';

export interface Letter {
  to: { name: string; address: string };
  subject: string;
  text: string;
  /** The attachment's name. */
  attachment?: string;
}

/** What a split's mails have in common. */
export interface Occasion {
  wording: MailWording;
  language: Language;
  split: { file_name: string | null; created_at: Date; expires_at: Date };
  /** How many parts it has. */
  parts: number;
}

const oneLine = (value: string): string => value.toWellFormed().replace(UNSEEN, ' ').trim();
const folded = (name: string): string => name.normalize('NFKC').replace(/\s/g, '').toLowerCase();
const placeholdersIn = (template: string): string[] => Array.from(template.matchAll(PLACEHOLDER), ([, name]) => name);

/** Every recipient of a split has the same. */
export const placeholdersOf = ({ fields }: RecipientRow): string[] => [
  ...BUILT_IN.filter((name) => name !== 'sheet' || 'sheet' in fields),
  ...Object.keys(fields).filter((title) => ![...BUILT_IN, LINK].includes(folded(title)) && !/[{}]/.test(title)),
];

const placesLink = ({ body = '' }: MailWording): boolean => placeholdersIn(body).some((name) => folded(name) === LINK);

export const needsLink = (wording: MailWording): boolean => !wording.attach || placesLink(wording);

/** Why no mail can be written from this wording, if none can. */
export function faultOfWording(
  wording: MailWording,
  anyone: RecipientRow,
  publicUrl: string | undefined,
): Text | undefined {
  const known = placeholdersOf(anyone);
  const used = [
    ...placeholdersIn(wording.subject),
    ...placeholdersIn(wording.body ?? '').filter((name) => folded(name) !== LINK),
  ];
  const placeholder = used.find((name) => !known.map(folded).includes(folded(name)));
  if (placeholder !== undefined)
    return text('mail_placeholder_unknown', { placeholder, known: known.filter((name) => !BUILT_IN.includes(name)) });
  return needsLink(wording) && !publicUrl ? text('mail_needs_public_url') : undefined;
}

function valuesFor({ number, part, fields }: RecipientRow, { split, parts, language }: Occasion): Map<string, string> {
  const builtIns = {
    key: part.key.map((value) => value || render(text('blank_key_name'), language)).join(' - '),
    file: parse(split.file_name ?? '').name,
    sheet: fields.sheet,
    date: split.created_at.toLocaleDateString('sv'), // year-month-day, in this machine's zone
    index: String(number).padStart(String(parts).length, '0'),
  };
  return new Map(
    [...Object.entries(fields), ...Object.entries(builtIns)].map(([name, value]) => [folded(name), value]),
  );
}

const momentIn = (moment: Date, language: Language): string =>
  moment.toLocaleString(language === 'en' ? 'en-GB' : language, {
    ...{ year: 'numeric', month: 'long', day: 'numeric' },
    ...{ hour: '2-digit', minute: '2-digit', timeZoneName: 'short' },
  });

/** `url` is used only where the wording needs a link. */
export function letterTo(recipient: RecipientRow & { email: string }, occasion: Occasion, url: string): Letter {
  const { wording, language, split } = occasion;
  const { subject, body = '', attach } = wording;
  const values = valuesFor(recipient, occasion).set(LINK, url);
  // In one pass, so that a value which looks like a placeholder stays as it is.
  const filled = (template: string): string =>
    template.replace(PLACEHOLDER, (_, name: string) => oneLine(values.get(folded(name)) ?? ''));
  const file = posix.basename(recipient.part.file);
  const paragraphs = [
    filled(body).trim() || (attach && text('letter_attached', { file })),
    !attach && !placesLink(wording) && text('letter_link', { file, url }),
    needsLink(wording) && text('letter_link_terms', { until: momentIn(split.expires_at, language) }),
    recipient.part.encrypted && text('letter_protected'),
  ];
  return {
    to: { name: oneLine(recipient.name ?? ''), address: recipient.email },
    subject: oneLine(filled(subject).slice(0, LONGEST_SUBJECT)),
    text: paragraphs.flatMap((words) => (words ? render(words, language) : [])).join('\n\n'),
    attachment: attach ? file : undefined,
  };
}
