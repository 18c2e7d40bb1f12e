import type { ImportOptions } from '#contract';
import type { Value } from './fault.js';

export type CalendarName = NonNullable<ImportOptions['calendar']>;
type Other = Exclude<CalendarName, 'gregorian'>;

const DAY_MS = 86_400_000;
const BUDDHIST_LEAD = 543;

/** The years that each counts in our time. No office means them by the Gregorian calendar. */
const YEARS: Record<Other, [first: number, last: number]> = {
  buddhist: [2400, 2699],
  hijri: [1300, 1499],
  persian: [1300, 1499],
};

/** The Gregorian year before each era's first, by the names and letters that stand for it. */
const ERAS: [names: string, offset: number][] = [
  ['令和|令|㋿|r', 2018],
  ['平成|平|㍻|h', 1988],
  ['昭和|昭|㍼|s', 1925],
  ['大正|大|㍽|t', 1911],
  ['明治|明|㍾|m', 1867],
  ['(?:中[華华])?民[國国]', 1911],
];
const ERA_YEAR = new RegExp(
  `^(?:${ERAS.map(([names]) => `(${names})`).join('|')})\\.? ?(元|0?[1-9]\\d{0,2})(?= ?[-/.年])`,
);

/** Turns the `令和6` or `r6` that begins a date into `2024`. */
export function withoutEra(typed: string): string {
  const match = ERA_YEAR.exec(typed);
  if (!match) return typed;
  const [names, offset] = ERAS[ERAS.findIndex((_, at) => match[at + 1])];
  const year = match[ERAS.length + 1] === '元' ? 1 : Number(match[ERAS.length + 1]);
  // Forms printed in advance run a little past an era's end, but no Japanese one has three digits.
  return year > 99 && !names.includes('民') ? typed : `${offset + year}${typed.slice(match[0].length)}`;
}

const pad = (number: number): string => String(number).padStart(2, '0');

/** `YYYY-MM-DD`, if the calendar has such a day. */
export function calendarDay(year: number, month: number, day: number): Value | undefined {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = month === 2 ? 28 + Number(leap) : 31 - (((month - 1) % 7) % 2);
  const exists = year >= 1000 && month >= 1 && month <= 12 && day >= 1 && day <= days;
  return exists ? `${year}-${pad(month)}-${pad(day)}` : undefined;
}

/** `Intl` only converts from Gregorian, so each year is listed once, from a little before it begins. */
function daysByIntl(calendar: string, startOf: (year: number) => number): typeof calendarDay {
  const years = new Map<number, Map<string, Value>>();
  const list = (year: number): Map<string, Value> => {
    const format = new Intl.DateTimeFormat('en', { calendar, timeZone: 'UTC' });
    const days = new Map<string, Value>();
    for (let after = -10; after < 380; after++) {
      const date = new Date(startOf(year) + after * DAY_MS);
      const parts = Object.fromEntries(format.formatToParts(date).map(({ type, value }) => [type, value]));
      if (Number(parts.year) === year) days.set(`${parts.month}-${parts.day}`, date.toISOString().slice(0, 10));
    }
    return days;
  };
  return (year, month, day) => {
    if (!years.has(year)) years.set(year, list(year));
    return years.get(year)!.get(`${month}-${day}`);
  };
}

const DAYS: Record<CalendarName, typeof calendarDay> = {
  gregorian: calendarDay,
  buddhist: (year, month, day) => calendarDay(year - BUDDHIST_LEAD, month, day),
  hijri: daysByIntl('islamic-umalqura', (year) => Date.UTC(1979, 10, 21) + (year - 1400) * 354.367 * DAY_MS),
  persian: daysByIntl('persian', (year) => Date.UTC(year + 621, 2, 21)),
};

const OTHERS = Object.keys(YEARS) as Other[];
const counts = (name: Other, year: number): boolean => year >= YEARS[name][0] && year <= YEARS[name][1];

/** The calendar of a column's years such as 2567 or 1445. Other years are Gregorian in any case. */
export class Calendar {
  /** A cell that was read in another calendar. */
  example?: { way: Other; typed: string };
  /** A cell that nothing has settled, and the calendars that it may be of. */
  doubt?: { typed: string; choices: CalendarName[] };

  constructor(private readonly given?: CalendarName) {}

  /** `named` is the calendar that the cell itself names. */
  day(typed: string, [year, month, day]: number[], named?: Other): Value | undefined {
    if ((year >= 1500 && year < 2400) || (named ?? this.given) === 'gregorian') return calendarDay(year, month, day);
    const possible = OTHERS.filter((name) => counts(name, year));
    if (possible.length === 0) return calendarDay(year, month, day);
    const way = possible.find((name) => name === (named ?? this.given));
    const value = DAYS[way ?? possible.at(-1)!](year, month, day);
    if (way && value) this.example ??= { way, typed };
    if (way) return value;
    // Under another calendar's name, such a year is a mistake.
    if (named ?? this.given) return undefined;
    const guess = value ?? calendarDay(year, month, day);
    if (guess) this.doubt ??= { typed, choices: [...possible, 'gregorian'] };
    return guess;
  }
}
