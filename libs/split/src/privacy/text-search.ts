/** Finds a table's values in the texts around it, whatever their letter case, accents, width and punctuation. */
import { digitOf } from './numerals.js';

/** Where a value stands in one of the texts. */
export interface Occurrence {
  text: number;
  start: number;
  end: number;
}

interface Folded {
  /** Letters and digits, with a space only between two words of a script that has spaces. */
  letters: string;
  /** By place in `letters`: where in the text a word begins there, and where one ends. */
  starts: (number | undefined)[];
  ends: (number | undefined)[];
}

interface Sign {
  folded: string;
  kind: 'gap' | 'mark' | 'digit' | 'upper' | 'lower' | 'unspaced' | 'prefixing';
}

const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
/** These join "and", "for" and the like to the front of a name. */
const PREFIXING = /[\p{sc=Arab}\p{sc=Hebr}]/u;
/** Letters whose stroke Unicode does not count as an accent, though people leave it out just the same. */
const STROKED: Partial<Record<string, string>> = { ł: 'l', đ: 'd', ø: 'o' };
const SIGNS: (Sign | undefined)[] = [];

function signOf(code: number): Sign {
  const sign = String.fromCodePoint(code);
  if (/\p{Nd}/u.test(sign)) return { folded: String(digitOf(sign)), kind: 'digit' };
  const plain = sign.normalize('NFKD').toUpperCase().toLowerCase();
  const folded = (STROKED[plain] ?? plain).replace(/[\u0300-\u036f]/g, '').replace(/[^\p{L}\p{M}]/gu, '');
  if (/[\p{M}\p{Cf}]/u.test(sign)) return { folded, kind: 'mark' };
  if (!/\p{L}/u.test(sign)) return { folded: '', kind: 'gap' };
  if (UNSPACED.test(sign)) return { folded, kind: 'unspaced' };
  return { folded, kind: PREFIXING.test(sign) ? 'prefixing' : /\p{Lu}/u.test(sign) ? 'upper' : 'lower' };
}

const signAt = (code: number): Sign => (SIGNS[code] ??= signOf(code));
const isSpaced = (kind: Sign['kind']): boolean => kind === 'upper' || kind === 'lower' || kind === 'prefixing';

function fold(text: string): Folded {
  const folded: Folded = { letters: '', starts: [], ends: [] };
  let last: Sign['kind'] = 'gap';
  let [at, lastEnd, wordLength] = [0, 0, 0];
  for (const character of text) {
    const { folded: letters, kind } = signAt(character.codePointAt(0) ?? 0);
    if (kind !== 'gap' && kind !== 'mark') {
      const areLetters = isSpaced(last) && isSpaced(kind);
      const runsOn = areLetters ? last !== 'lower' || kind !== 'upper' : last === 'digit' && kind === 'digit';
      if (lastEnd < at || !runsOn) {
        folded.ends[folded.letters.length] = lastEnd;
        if (areLetters && lastEnd < at) folded.letters += ' ';
        wordLength = 0;
      }
      if (wordLength === 0 || (wordLength === 1 && kind === 'prefixing')) folded.starts[folded.letters.length] = at;
      wordLength++;
      last = kind;
    }
    folded.letters += letters;
    if (kind !== 'gap' && (kind !== 'mark' || lastEnd === at)) lastEnd = at + character.length;
    at += character.length;
  }
  folded.ends[folded.letters.length] = lastEnd;
  return folded;
}

/** Two values are the same if this is. */
export const spellingOf = (value: string): string => fold(value).letters;

const SORTED_BY = 32;
const CASELESS = /\p{Lo}/gu;
const PAIRS = 1 << 16;
/** A word that begins with so many letters of the texts is worth a search. */
const LETTERS_TRIED = 4;

const pairOf = (first: number, second: number): number => (first * 331 + second) & (PAIRS - 1);

/** The texts, sorted from each of their words on, so that a search takes no longer for there being many. */
export class TextSearch {
  private readonly folded: Folded[];
  private readonly tails: { letters: string; text: number; at: number }[] = [];
  /** Which two letters follow each other anywhere in them. */
  private readonly pairs = new Uint8Array(PAIRS);
  private readonly caselessLetters = new Set<number>();

  constructor(readonly texts: readonly string[]) {
    this.folded = texts.map(fold);
    for (const [text, { letters, starts }] of this.folded.entries()) {
      starts.forEach((_, at) => this.tails.push({ letters: letters.slice(at, at + SORTED_BY), text, at }));
      const joined = letters.replaceAll(' ', '');
      for (const letter of joined.match(CASELESS) ?? []) this.caselessLetters.add(letter.charCodeAt(0));
      for (let at = 1; at < joined.length; at++)
        this.pairs[pairOf(joined.charCodeAt(at - 1), joined.charCodeAt(at))] = 1;
    }
    this.tails.sort((one, other) => (one.letters < other.letters ? -1 : one.letters > other.letters ? 1 : 0));
  }

  /** A quick look at the beginning of a value, and of each of its words that has a capital. Nearly all fail it. */
  mayHold(value: string): boolean {
    if (this.mayHoldFrom(value, 0)) return true;
    for (let at = value.indexOf(' ') + 1; at > 0 && at < value.length; at = value.indexOf(' ', at) + 1) {
      if (signAt(value.charCodeAt(at)).kind === 'upper' && this.mayHoldFrom(value, at)) return true;
    }
    return false;
  }

  /** Without one, no piece of a name in a script without capitals can be in the texts. */
  hasCaselessLetterOf(value: string): boolean {
    if (this.caselessLetters.size === 0) return false;
    for (const letter of value) {
      if (this.caselessLetters.has(signAt(letter.codePointAt(0) ?? 0).folded.charCodeAt(0))) return true;
    }
    return false;
  }

  /** Where a spelling stands as whole words. With `ending`, the last may run on for so many letters. */
  find(spelling: string, ending = 0): Occurrence[] {
    const { tails } = this;
    const wanted = spelling.slice(0, SORTED_BY);
    let low = 0;
    for (let high = tails.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (tails[middle].letters < wanted) low = middle + 1;
      else high = middle;
    }
    const found: Occurrence[] = [];
    for (; spelling !== '' && tails[low]?.letters.startsWith(wanted); low++) {
      const { text, at } = tails[low];
      const { letters, starts, ends } = this.folded[text];
      const end = ends.slice(at + spelling.length, at + spelling.length + ending + 1).find(Boolean);
      if (end && letters.startsWith(spelling, at)) found.push({ text, start: starts[at] ?? 0, end });
    }
    return found;
  }

  private mayHoldFrom(value: string, start: number): boolean {
    let [tried, previous] = [0, 0];
    for (let at = start; at < value.length && tried < LETTERS_TRIED; at++) {
      const code = value.charCodeAt(at);
      if (code >= 0xd800 && code <= 0xdfff) return true;
      const { folded, kind } = signAt(code);
      if (kind === 'gap' && tried === LETTERS_TRIED - 1) return true;
      for (let nth = 0; nth < folded.length; nth++) {
        if (tried++ > 0 && !this.pairs[pairOf(previous, folded.charCodeAt(nth))]) return false;
        previous = folded.charCodeAt(nth);
      }
    }
    return tried > 0;
  }
}
