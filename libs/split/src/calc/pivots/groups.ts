/** A field's groups over one part's values. The first and the last of the whole table's are somebody's, and go nowhere. */
import { datePartsOf } from '#workbook';
import { significant, Unknown, type Value } from '../../source/formulas/values.js';
import { type Grouping, isOn, serialOfMoment } from '../../source/pivots/pivot-cache.js';

export interface Groups {
  readonly labels: readonly Value[];
  /** For each item of the field that is grouped. */
  readonly ofItem: readonly number[];
  /** Where groups by dates or by steps begin and end, as the file spells it. */
  readonly limits?: Record<string, string>;
}

interface Setting {
  /** The items of the field that is grouped, as the source has them. */
  sourceItems: readonly Value[];
  keyOf: (value: Value) => Value;
  admits: (words: string) => boolean;
  dateShift: number;
}

type DateParts = ReturnType<typeof datePartsOf>;

const MOST_GROUPS = 32_000;
/** For a part that has no date at all: the 1st of January 2000. */
const ANY_DAY = 36_526;
const DAYS_BEFORE_MONTH = [0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335];

/** How many groups each unit has, and a date's place among them. */
const UNITS: Partial<Record<string, [number, (date: DateParts) => number]>> = {
  quarters: [4, ({ month }) => Math.floor((month - 1) / 3)],
  months: [12, ({ month }) => month - 1],
  days: [366, ({ month, day }) => DAYS_BEFORE_MONTH[month - 1] + day - 1],
  hours: [24, ({ hour }) => hour],
  minutes: [60, ({ minute }) => minute],
  seconds: [60, ({ second }) => second],
};

/** Of a serial of the 1900 system. */
export function isoOf(serial: number): string {
  const { year, month, day, hour, minute, second } = datePartsOf(serial);
  return new Date(Date.UTC(year, month - 1, day, hour, minute, second)).toISOString().slice(0, 19);
}

function byHand(
  { labels: all, labelOfItem }: Grouping,
  items: readonly Value[],
  { sourceItems, keyOf, admits }: Setting,
): Groups {
  const labelOf = new Map(sourceItems.map((item, at) => [keyOf(item), labelOfItem[at]]));
  const labels: Value[] = [];
  const places = new Map<Value, number>();
  const ofItem = items.map((item) => {
    const group = labelOf.get(keyOf(item)) ?? -1;
    const named = group in all && keyOf(all[group]) !== keyOf(item) ? all[group] : item;
    const label = named === item || (typeof named === 'string' && admits(named)) ? named : `Group${group + 1}`;
    if (!places.has(keyOf(label))) places.set(keyOf(label), labels.push(label) - 1);
    return places.get(keyOf(label)) ?? 0;
  });
  return { labels, ofItem };
}

export function groupsOf(grouping: Grouping, items: readonly Value[], setting: Setting): Groups {
  if (!grouping.range) return byHand(grouping, items, setting);
  const { groupBy = 'range', groupInterval = '1', autoStart, autoEnd, ...given } = grouping.range.attributes;
  const isDate = groupBy !== 'range';
  const shift = isDate ? setting.dateShift : 0;
  const numbers = Float64Array.from(
    items.filter((item) => typeof item === 'number'),
    (item) => item + shift,
  ).sort();
  const limit = (side: 'start' | 'end'): number =>
    isDate ? serialOfMoment(given[`${side}Date`]) : Number(given[`${side}Num`] ?? 0);
  const start = isOn(autoStart) ? (numbers.at(0) ?? (isDate ? ANY_DAY : 0)) : limit('start');
  const highest = numbers.at(-1) ?? start;
  const end = Math.max(start, isOn(autoEnd) ? (isDate ? Math.floor(highest) + 1 : highest) : limit('end'));
  if (!Number.isFinite(start + end) || (isDate && (start < 0 || end > 2_958_465))) throw new Unknown();

  const { inner, placeOf } = isDate
    ? byDates(groupBy, grouping.labels, start, end)
    : bySteps(Number(groupInterval), start, end, numbers);
  const [from, to] = [start, end].map((edge) => (isDate ? isoOf(edge) : String(edge)));
  const labels = [
    `<${isDate ? from.slice(0, 10) : from}`,
    ...inner,
    `>${isDate ? to.slice(0, 10) : significant(start + inner.length * Number(groupInterval))}`,
  ];
  const ofItem = items.map((item) => {
    if (typeof item !== 'number' || item + shift < start) return 0;
    return item + shift >= end + (isDate ? 1 : 0) && item + shift !== end
      ? labels.length - 1
      : 1 + placeOf(item + shift);
  });
  return { labels, ofItem, limits: isDate ? { startDate: from, endDate: to } : { startNum: from, endNum: to } };
}

interface Scale {
  inner: Value[];
  placeOf: (value: number) => number;
}

/** The names of months and quarters are the source's, and so is the way in which it writes a year. */
function byDates(unit: string, labels: readonly Value[], start: number, end: number): Scale {
  const inner = labels.slice(1, -1);
  if (unit === 'years') {
    const [first, last] = [start, end].map((edge) => datePartsOf(edge).year);
    const suffix = /^\d{4}(\p{L}?)$/u.exec(String(inner[0]))?.[1] ?? '';
    const years = Array.from({ length: last - first + 1 }, (_, at) => `${first + at}${suffix}`);
    return { inner: years, placeOf: (serial) => Math.min(last, datePartsOf(serial).year) - first };
  }
  const [count, placeOf] = UNITS[unit] ?? [];
  if (!placeOf || inner.length !== count) throw new Unknown();
  return { inner, placeOf: (serial) => placeOf(datePartsOf(serial)) };
}

function bySteps(step: number, start: number, end: number, numbers: Float64Array): Scale {
  const areWhole = [step, start, ...numbers].every(Number.isInteger);
  // The last group also takes in its upper edge, where that is the end.
  const length = Math.max(1, Math.ceil(significant((end - start) / step)));
  if (length > MOST_GROUPS) throw new Unknown();
  const edge = (nth: number): number => significant(start + nth * step);
  const inner = Array.from(
    { length },
    (_, nth) => `${edge(nth)}-${edge(nth + 1) - (areWhole && edge(nth + 1) !== end ? 1 : 0)}`,
  );
  return { inner, placeOf: (value) => Math.min(length - 1, Math.floor(significant((value - start) / step))) };
}
