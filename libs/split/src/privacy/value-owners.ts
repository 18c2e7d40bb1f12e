/** Which parts' rows hold the values that the common content names. Memory goes by that content, not by the rows. */
import { amountIn } from '#table';
import { isTypedDate } from '#workbook';
import { ColumnProfile } from './column-profile.js';
import { isTitleWord } from './common-words.js';
import { isMonth } from './locale-words.js';
import { inAscii, kindOfNumber } from './numerals.js';
import { isJapanese, isOtherWord, piecesOfCaselessName, respellerFor, surnamesIn } from './personal-names.js';
import { type Occurrence, spellingOf, TextSearch } from './text-search.js';

/** In place of a part, for the header's words. */
const EVERY_PART = -1;
const MOST_VALUES_REMEMBERED = 100_000;
/** As in `Floras` and `Edgarin`. A name may also lose its own ending, as `Kaunas` does in `Kauno`. */
const LONGEST_ENDING = 3;
const LONG_STEM = 6;
const OWN_ENDING = /[aаяй]$|(?<=.{4})(?:[aiuyo]s|[οηα]σ|[ieoыьо])$/;
const NAME = /^\p{Lu}[\p{L}\p{M}'’-]*\.?(?:,? (?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}\p{M}'’-]*\.?){0,3}$/u;
const NAME_WORD = /(?<!\p{L})\p{Lu}(?:[\p{Ll}\p{M}]{2,}|\p{Lu}{2,})(?!\p{L})/gu;

/** The parts and columns in which something was found. */
interface Sighting {
  parts: Set<number>;
  columns: Set<ColumnProfile>;
}

interface Term extends Sighting {
  occurrences: Occurrence[];
  /** It is one word of a name, or a name with another ending. That alone may be chance. */
  isPiece: boolean;
  /** It is a piece of a name in a script without capitals, so nothing marks it. */
  isUnmarked?: boolean;
}

/** The only parts that may see something. Undefined where it names nobody's value. */
export type Owners = ReadonlySet<number> | undefined;

/** A `title` is made of common words with capitals. `choices` are the entries of a list, or the words that a rule tests for. */
export type Genre = 'title' | 'choices' | 'prose';

export interface ValueOwners {
  ofText: (text: string, genre: Genre) => Owners;
  ofNumber: (value: number) => Owners;
  /** For a number that some cell is likely to hold by chance. */
  ofKey: (value: number) => Owners;
}

export const bothOf = (one: Owners, other: Owners): Owners =>
  one && other ? new Set([...one].filter((part) => other.has(part))) : (one ?? other);

/** Takes one column's data cells. */
export interface ColumnReader {
  text: (value: string, part: number, row: number) => void;
  number: (value: number, part: number, row: number) => void;
  /** Whether this text would change nothing, now or later. */
  ignores?: (value: string) => boolean;
}

const rounded = (value: number): number => Math.round(Math.abs(value) * 1e4) / 1e4;
const tenOf = (value: number): number => Math.floor(value / 10);
const newSighting = (): Sighting => ({ parts: new Set(), columns: new Set() });

/** Is shown the data cells once, and gives their `ValueOwners`. */
export class OwnerSearch {
  private readonly search: TextSearch;
  /** By spelling. Only those that occur. */
  private readonly terms = new Map<string, Term>();
  private readonly termsByValue = new Map<string, Term[]>();
  private readonly numbers: Map<number, Sighting>;
  private readonly tens: Set<number>;
  /** For the wanted years and small numbers: each column's cells that have other numbers of the same ten. */
  private readonly crowds = new Map<ColumnProfile, Map<number, number>>();
  /** By column, then by part. */
  private readonly sums: { byPart: number[]; isDropped: boolean }[] = [];
  private readonly surnames: Map<string, Occurrence[]>;
  private readonly respell: (value: string) => string | undefined;
  private readonly numericKeys = new Map<number, Set<number>>();

  /** Parts that `areTogether` in one file count as one, the first. */
  constructor(
    texts: Iterable<string>,
    numbers: Iterable<number>,
    private readonly areTogether = false,
  ) {
    this.search = new TextSearch([...new Set(texts)]);
    this.surnames = surnamesIn(this.search.texts);
    this.respell = respellerFor(this.search.texts);
    this.numbers = new Map(Array.from(numbers, (value) => [rounded(value), newSighting()]));
    this.tens = new Set([...this.numbers.keys()].filter(isFoundByChance).map(tenOf));
  }

  /** The header's own words are everybody's. */
  addTitle(title: string): void {
    for (const { parts } of this.termsOf(title)) parts.add(EVERY_PART);
  }

  /** Call it last. A heading may be just a value, as `Sales` is beside a department of that name, but not a name. */
  addHeading(heading: string): void {
    const term = this.terms.get(spellingOf(heading));
    if (term && ![...term.columns].some(({ holdsNames }) => holdsNames)) term.parts.add(EVERY_PART);
  }

  /**
   * `readsAmounts`: a text may be a number, as all of a CSV's are. Finding out takes time. The values of a column that
   * `isDropped` are no part's.
   */
  readerOf(profile: ColumnProfile, readsAmounts: boolean, isDropped = false): ColumnReader {
    const byPart: number[] = [];
    const crowd = new Map<number, number>();
    const isKey = profile.holds.includes('keys');
    if (!isKey) this.sums.push({ byPart, isDropped });
    const sight = isDropped ? sightUnowned : sightIn;
    this.crowds.set(profile, crowd);

    const addNumber = (value: number, part: number): void => {
      const sighting = this.numbers.get(rounded(value));
      if (sighting && isKey) this.numericKeys.set(value, (this.numericKeys.get(value) ?? new Set<number>()).add(part));
      if (sighting) sight(sighting, part, profile);
      else if (this.tens.has(tenOf(value))) crowd.set(tenOf(value), (crowd.get(tenOf(value)) ?? 0) + 1);
      byPart[part] = (byPart[part] ?? 0) + value;
    };
    const addWords = (value: string, part: number): void => {
      if (!this.mayHold(value) || (!isKey && !saysSomething(value))) return;
      for (const term of this.termsOf(value)) sight(term, part, profile);
    };
    return {
      ignores: (value) => profile.isSettled && !readsAmounts && !this.mayHold(value),
      text: (value, own) => {
        const part = this.areTogether ? 0 : own;
        profile.add(value, own);
        const amount = readsAmounts ? numberIn(value) : undefined;
        if (amount !== undefined) addNumber(amount, part);
        addWords(value, part);
      },
      number: (value, own) => {
        const part = this.areTogether ? 0 : own;
        profile.add(value, own);
        addNumber(value, part);
        // A phone number may be written with its country's code.
        if (value >= 1e6 && Number.isInteger(value)) addWords(String(value), part);
      },
    };
  }

  finish(): ValueOwners {
    // A part's total is its value as much as any of its cells is.
    const totals = new ColumnProfile(['keys']);
    for (const { byPart, isDropped } of this.sums) {
      byPart.forEach((sum, part) => {
        const sighting = isFoundByChance(sum) ? undefined : this.numbers.get(rounded(sum));
        if (sighting) (isDropped ? sightUnowned : sightIn)(sighting, part, totals);
      });
    }
    const mentions = this.search.texts.map((): Mention[] => []);
    for (const term of this.terms.values()) for (const at of term.occurrences) mentions[at.text].push({ ...at, term });
    const byText = new Map(this.search.texts.map((text, at) => [text, mentions[at]]));
    return {
      ofText: (text, genre) => ownersOfMentions(text, byText.get(text) ?? [], genre),
      ofNumber: (value) => this.ownersOfNumber(rounded(value)),
      ofKey: (value) => this.numericKeys.get(value),
    };
  }

  private ownersOfNumber(value: number): Owners {
    const sighting = this.numbers.get(value);
    const isChance = (column: ColumnProfile): boolean =>
      isFoundByChance(value) && !column.holds.includes('keys') && (this.crowds.get(column)?.get(tenOf(value)) ?? 0) > 1;
    const counts = [...(sighting?.columns ?? [])].some(
      (column) => column.variety !== 'categories' && !isChance(column),
    );
    return counts ? sighting?.parts : undefined;
  }

  private mayHold(value: string): boolean {
    const { search, surnames } = this;
    if (search.mayHold(value)) return true;
    const respelled = this.respell(value);
    if (respelled) return search.mayHold(respelled);
    const name = search.hasCaselessLetterOf(value) && piecesOfCaselessName(value);
    if (!name) return false;
    const mayHoldWord = (word: string | undefined): boolean => !!word && search.mayHold(word);
    const isAddressed = !!name.surname && surnames.has(name.surname.slice(-1));
    return isAddressed || name.words.some(mayHoldWord) || mayHoldWord(name.japanese);
  }

  /** Its bearer may be called `建国`, `小王`, `王经理` or `渡辺さん`. */
  private termsOfCaselessName(value: string): Term[] {
    const { surname, words = [], japanese } = piecesOfCaselessName(value) ?? {};
    const { search, surnames } = this;
    const termFor = (key: string, find: () => Occurrence[]): Term[] => {
      const term = this.terms.get(key) ?? { ...newSighting(), occurrences: find(), isPiece: true, isUnmarked: true };
      if (term.occurrences.length === 0) return [];
      this.terms.set(key, term);
      return [term];
    };
    const find = (word: string): Occurrence[] =>
      search.find(spellingOf(word)).filter((at) => !isOtherWord(search.texts[at.text], at));
    return [
      ...(surname ? termFor(`~~${surname}`, () => surnames.get(surname.slice(-1)) ?? []) : []),
      ...words.flatMap((word) => termFor(`~${word}`, () => find(word))),
      ...(japanese
        ? termFor(`~ja~${japanese}`, () => find(japanese).filter(({ text }) => isJapanese(search.texts[text])))
        : []),
    ];
  }

  private termsOf(value: string): Term[] {
    let terms = this.termsByValue.get(value);
    if (terms) return terms;
    const respelled = this.respell(value);
    terms = [...this.termsAsSpelled(value), ...(respelled ? this.termsAsSpelled(respelled) : [])];
    terms.push(...this.termsOfCaselessName(value));
    if (this.termsByValue.size >= MOST_VALUES_REMEMBERED) this.termsByValue.clear();
    this.termsByValue.set(value, terms);
    return terms;
  }

  private termsAsSpelled(value: string): Term[] {
    // A short number is compared as a number, so that the 3 of a date is not taken for it.
    if (/^\s*(?:0|[1-9]\d{0,4})\s*$/.test(value)) return [];
    const words = NAME.test(value) ? (value.match(NAME_WORD) ?? []) : [];
    return [this.termOf(value, false), ...words.map((word) => this.termOf(word, true))].flat();
  }

  private termOf(words: string, isPiece: boolean): Term[] {
    const spelling = spellingOf(words);
    const inflects = isPiece && spelling.length >= 5;
    const key = isPiece ? `~${spelling}` : spelling;
    let term = this.terms.get(key);
    if (!term) {
      const stem = inflects ? spelling.replace(OWN_ENDING, '') : spelling;
      // A long stem is no other word's by chance, so `Kowalskiego` may have its ending after all of `Kowalski`.
      const ending = LONGEST_ENDING + (stem.length >= LONG_STEM ? spelling.length - stem.length : 0);
      const occurrences = this.search
        .find(stem, inflects ? ending : 0)
        .filter((at) => isMeant(this.search.texts[at.text], at, isPiece));
      if (occurrences.length === 0) return [];
      this.terms.set(key, (term = { ...newSighting(), occurrences, isPiece }));
    }
    return [term];
  }
}

function sightUnowned({ columns }: Sighting, _: number, column: ColumnProfile): void {
  columns.add(column);
}

function sightIn({ parts, columns }: Sighting, part: number, column: ColumnProfile): void {
  parts.add(part);
  columns.add(column);
}

export const isFoundByChance = (value: number): boolean => ['small', 'year'].includes(kindOfNumber(value));

function numberIn(value: string): number | undefined {
  const amount = /^\s*0\d/.test(value) ? undefined : amountIn(inAscii(value));
  return amount && [amount.point, amount.comma].find(Number.isFinite);
}

/** A date, an amount and a single letter are in many texts by chance. They are searched for only as keys. */
const saysSomething = (value: string): boolean =>
  !isTypedDate(value) && (/[\p{L}\p{N}].*\p{L}|\p{L}.*\p{N}/su.test(value) || /^0\d\d|^(?:\D*\d){5}/.test(value));

/** The key `IT` is not meant by "it", nor the key `A` by "A note" or "A4". */
function isMeant(text: string, { start, end }: Occurrence, isPiece: boolean): boolean {
  const found = text.slice(start, end);
  if (isPiece) return /^\p{Lu}/u.test(found);
  // Two groups of a phone number.
  if (/^\d+ \d+$/.test(found) && /^ \d/.test(text.slice(end, end + 2)) && /\d $/.test(text.slice(0, start)))
    return false;
  if (found.length > 2 || found === text.trim()) return true;
  if (/^\p{Ll}+$/u.test(found)) return false;
  return found.length === 2 || (start > 0 && !/[\p{L}\p{N}]/u.test(text[start - 1] + (text[end] ?? '')));
}

interface Mention extends Occurrence {
  term: Term;
}

/** A capital marks a name only amid small letters: `Payroll for March` does not name the `Payroll Clerk`. */
const standsOut = (text: string, { start, end }: Occurrence): boolean =>
  /(?:(?<!\p{L})\p{Ll}+|[:：,;(]) ?$/u.test(text.slice(Math.max(0, start - 30), start)) &&
  !/^ \p{Lu}\p{L}/u.test(text.slice(end, end + 3));

function namesSomebody(text: string, mention: Mention, genre: Genre): boolean {
  const { start, end, term } = mention;
  const isCommonWord = genre === 'choices' || /^\p{Ll}/u.test(text[start]);
  const opensSentence = genre === 'prose' && /^(?: \p{Ll}|[,:.!?]|$)/u.test(text.slice(end, end + 2));
  const isSingledOut =
    /^['’]s\b/.test(text.slice(end, end + 3)) || !/\p{L}/u.test(text.slice(0, start) + text.slice(end));
  const word = text.slice(start, end);
  return [...term.columns].some(({ variety, holds, holdsNames }) => {
    if (term.isUnmarked) return holdsNames;
    if (variety === 'categories' || (variety === 'mixed' && isCommonWord)) return false;
    return (
      !term.isPiece ||
      holds.includes('people') ||
      opensSentence ||
      (isSingledOut && holds.includes('keys')) ||
      standsOut(text, mention) ||
      // Among the capitals of a title nothing marks a name, so only a word that is known to be common passes.
      (holdsNames && genre !== 'choices' && !isTitleWord(word) && !isMonth(word))
    );
  });
}

/** A part may see `North East` if that is its own value, whoever has `North`. */
function ownersOfMentions(text: string, mentions: Mention[], genre: Genre): Owners {
  mentions.sort((one, other) => one.start - other.start);
  let owners: Owners;
  let open: Mention[] = [];
  let next = 0;
  for (const mention of mentions) {
    while (mentions[next]?.start <= mention.start) open.push(mentions[next++]);
    open = open.filter(({ end }) => end > mention.start);
    if (owners?.size === 0 || !namesSomebody(text, mention, genre)) continue;
    const around = open.filter(({ end, term }) => end >= mention.end && (mention.term.isPiece || !term.isPiece));
    if (around.some(({ term }) => term.parts.has(EVERY_PART))) continue;
    const parts = around.length === 1 ? mention.term.parts : new Set(around.flatMap(({ term }) => [...term.parts]));
    owners = bothOf(owners, parts);
  }
  return owners;
}
