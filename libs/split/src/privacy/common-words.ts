/** Words that show a text to be harmless. Where a word is missing here, more is left out, and nothing leaks. */

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const THINGS = anyOf(`product item article service description title job position role department dept division team
  account project course subject task activity model region area city country state location centre center`);
const THINGS_IN_CHINESE = anyOf(
  '[产產商物]品 物料 品名 [项項科]目 部[门門] [岗崗职職]位 地[区區址] 城市 [门門]店 摘要',
);
const NAMES_THINGS = new RegExp(
  `^(?:(?:\\p{L}+ )?${THINGS}s?(?: name)?|\\p{L}{0,4}${THINGS_IN_CHINESE}(?:名[称稱])?)$`,
  'iu',
);

const TITLE_WORD = new RegExp(
  `^${anyOf(`sale report summary list price order invoice bill payroll pay payment budget cost expense account statement
  balance stock inventory plan review overview total annual monthly weekly daily year quarter month week day first second
  third fourth new open all the and for global general regional national international company group office business
  customer client staff team service product project data sheet cash bank tax financial finance management marketing
  trading supply supplies ltd inc limited`)}s?$`,
  'i',
);

/** The title of a column whose values may have capitals as names do, but are goods, jobs or places. */
export const namesThings = (title: string): boolean => NAMES_THINGS.test(title.trim());

/** A word of reports' titles. It names nobody, even where it is a word of some customer's name too. */
export const isTitleWord = (word: string): boolean => TITLE_WORD.test(word);
