import { accountMessages } from './account.js';
import { addressingMessages } from './addressing.js';
import { collectMessages } from './collect.js';
import { importMessages } from './import.js';
import { linkMessages } from './links.js';
import { mailMessages } from './mail.js';
import { packageMessages } from './package.js';
import { privacyMessages } from './privacy.js';
import { roleMessages } from './roles.js';
import { splitMessages } from './split.js';
import { tableMessages } from './table.js';
import { taskMessages } from './task.js';
import type { Language, Wording } from './wording.js';
import { workbookMessages } from './workbook.js';

const MESSAGES = {
  ...taskMessages,
  ...workbookMessages,
  ...tableMessages,
  ...splitMessages,
  ...roleMessages,
  ...packageMessages,
  ...privacyMessages,
  ...importMessages,
  ...accountMessages,
  ...addressingMessages,
  ...linkMessages,
  ...mailMessages,
  ...collectMessages,
};
type Messages = typeof MESSAGES;
export type MessageCode = keyof Messages;

/** Words for a person, kept as a code so that each reader gets them in their own language. */
export interface Text {
  code: string;
  params?: object;
  /** In place of `params` for the readers of a language, where those differ. */
  translated?: Partial<Record<Language, object>>;
}

export function text<Code extends MessageCode>(code: Code, ...[params]: Parameters<Messages[Code]>): Text {
  return params === undefined ? { code } : { code, params };
}

/** For words that quote what has a name in each language, such as a field. */
export function textByLanguage(wordsIn: (language: Language) => Text): Text {
  const [en, zh] = [wordsIn('en'), wordsIn('zh')];
  return JSON.stringify(en) === JSON.stringify(zh) ? en : { ...en, translated: { zh: zh.params } };
}

export function wordingOf({ code, params, translated }: Text): Wording {
  // A newer worker may store a code that this process does not know yet.
  if (!Object.hasOwn(MESSAGES, code)) return { en: code, zh: code };
  const message = MESSAGES[code as MessageCode] as (params: unknown) => Wording;
  if (!translated) return message(params);
  return { en: message(translated.en ?? params).en, zh: message(translated.zh ?? params).zh };
}

export const render = (words: Text | string, language: Language): string =>
  typeof words === 'string' ? words : wordingOf(words)[language];

function blanked(value: unknown, name?: string): unknown {
  if (typeof value === 'string') return name === 'code' || name === 'option' ? value : '…';
  if (Array.isArray(value)) return value.map((item) => blanked(item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, blanked(inner, key)]));
}

/** The same sentence without anything that it quotes from a file. */
export const blankedText = (words: Text): Text => blanked(words) as Text;
