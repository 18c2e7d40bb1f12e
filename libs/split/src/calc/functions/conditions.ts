/** SUMIFS and its kin. */
import { compare, ErrorValue, folded, Unknown, type Value, WRONG_TYPE } from '../../source/formulas/values.js';
import { Grid, gridOf, type Operand, single } from '../grid.js';
import { serialOf } from './dates.js';
import type { Setting, SheetFunction, SheetFunctions } from './sheet-function.js';
import { numbersIn, STATISTICS } from './statistics.js';
import { hasWildcards, wildcardTest } from './wildcards.js';

interface Condition {
  range: Grid;
  test: (value: Value) => boolean;
  /** The only places that pass, where those can be looked up. */
  places?: readonly number[];
}

const NUMERIC = /^ *[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%? *$/i;
const numberOf = (text: string): number => parseFloat(text) / (text.includes('%') ? 100 : 1);
/** By the reader's locale, this may be a date, a time or an amount. */
const MAY_BE_NUMBER =
  /^[\d\W]*\d[\d\W]*$|^\d{0,4}\W*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d*$|^\d+[年月]/i;

/** What a criterion's text stands for, after its operator. */
function wantedBy(text: string, { dateShift }: Setting): Value {
  const date = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(text);
  if (date) return serialOf(Number(date[1]), Number(date[2]), Number(date[3])) - dateShift;
  if (/^(?:true|false)$/i.test(text)) return text.length === 'true'.length;
  return NUMERIC.test(text) ? numberOf(text) : text;
}

function equality(range: Grid, wanted: Value): Condition {
  const key = folded(wanted);
  if (typeof wanted === 'number') {
    const asNumber = (value: Value): Value =>
      typeof value === 'string' && NUMERIC.test(value) ? numberOf(value) : value;
    return { range, test: (value) => folded(asNumber(value)) === key };
  }
  if (typeof wanted === 'string' && hasWildcards(wanted)) {
    const fits = wildcardTest(wanted);
    return { range, test: (value) => typeof value === 'string' && fits(value) };
  }
  const mayBeNumber = typeof wanted === 'string' && /\d/.test(wanted) && MAY_BE_NUMBER.test(wanted);
  if (mayBeNumber && range.values.some((value) => typeof value === 'number')) throw new Unknown();
  const places = range.placesOf(wanted);
  return { range, test: (value) => value === wanted || folded(value) === key, places };
}

function conditionOf(range: Grid, criterion: Value, setting: Setting): Condition {
  if (criterion instanceof ErrorValue) throw new Unknown();
  if (typeof criterion !== 'string') return equality(range, criterion ?? 0);
  const [, operator, text] = /^(<>|<=|>=|[<>=]|)(.*)$/s.exec(criterion) ?? [];
  if (/^#(?:N\/A|[A-Z/0]+[!?])$/i.test(text)) throw new Unknown();
  if (text === '') {
    if (operator === '') return { range, test: (value) => value === null || value === '' };
    if (operator !== '=' && operator !== '<>') throw new Unknown();
    return { range, test: (value) => (value === null) === (operator === '=') };
  }
  const wanted = wantedBy(text, setting);
  if (operator === '' || operator === '=') return equality(range, wanted);
  if (operator === '<>') {
    // Here, unlike with `=`, a number that is stored as text is no number.
    const { test } = equality(range, wanted);
    return { range, test: (value) => typeof value !== typeof wanted || !test(value) };
  }
  if (typeof wanted === 'string' && /\d/.test(wanted) && MAY_BE_NUMBER.test(wanted)) throw new Unknown();
  return { range, test: (value) => typeof value === typeof wanted && compare(operator, value, wanted) };
}

/** The cells of `range` whose places meet every pair of a range and a criterion. */
function where(range: Grid, pairs: readonly Operand[], setting: Setting): Grid {
  const conditions: Condition[] = [];
  for (let at = 0; at < pairs.length; at += 2)
    conditions.push(conditionOf(gridOf(pairs[at]), single(pairs[at + 1]), setting));
  if (!conditions.every((each) => haveOneShape(each.range, range))) throw WRONG_TYPE;

  const fewest = conditions.reduce((best, each) =>
    (each.places?.length ?? Infinity) < (best.places?.length ?? Infinity) ? each : best,
  );
  const others = fewest.places ? conditions.filter((each) => each !== fewest) : conditions;
  const meets = (at: number): boolean => others.every((each) => each.test(each.range.at(at)));
  const found: Value[] = [];
  if (fewest.places) {
    for (const at of fewest.places) if (meets(at)) found.push(range.at(at));
    return new Grid(found);
  }
  const listed = Math.max(range.values.length, ...conditions.map((each) => each.range.values.length));
  for (let at = 0; at < listed; at++) if (meets(at)) found.push(range.at(at));
  return new Grid(found, 1, found.length + (listed < range.size && meets(listed) ? range.size - listed : 0));
}

const haveOneShape = (one: Grid, other: Grid): boolean => one.width === other.width && one.height === other.height;

const ofMany = (statistic: keyof typeof STATISTICS): SheetFunction => ({
  takesRange: (at) => at === 0 || at % 2 === 1,
  run: ([range, ...pairs], setting) => {
    if (pairs.length === 0) throw new Unknown();
    return STATISTICS[statistic](numbersIn([where(gridOf(range), pairs, setting)]));
  },
});

const ofOne = (statistic: keyof typeof STATISTICS): SheetFunction => ({
  takesRange: (at) => at !== 1,
  run: ([range, criterion, figures = range], setting) => {
    // A range of another size is stretched over cells that the formula does not name.
    if (!haveOneShape(gridOf(range), gridOf(figures))) throw new Unknown();
    return ofMany(statistic).run([figures, range, criterion], setting);
  },
});

const count: SheetFunction = {
  takesRange: (at) => at % 2 === 0,
  run: (pairs, setting) => where(gridOf(pairs[0]), pairs, setting).size,
};

export const CONDITIONAL: SheetFunctions = {
  SUMIF: ofOne('sum'),
  SUMIFS: ofMany('sum'),
  AVERAGEIF: ofOne('average'),
  AVERAGEIFS: ofMany('average'),
  MINIFS: ofMany('min'),
  MAXIFS: ofMany('max'),
  COUNTIF: count,
  COUNTIFS: count,
};
