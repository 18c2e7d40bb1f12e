import { datePartsOf } from '#workbook';
import { toNumber, toText, Unknown, type Value, WRONG_NUMBER } from '../../source/formulas/values.js';
import { type Operand, single } from '../grid.js';
import {
  ofNumbers,
  ofValues,
  type Setting,
  type SheetFunction,
  type SheetFunctions,
  withRangesAt,
} from './sheet-function.js';
import { numbersIn } from './statistics.js';

const MS_A_DAY = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Programs disagree about the days before March 1900, since Excel has a 29th of February there. */
const FIRST_SURE_DAY = 61;
const LAST_DAY = 2_958_465;

/** In the 1900 system. A month or a day may run over into the next. */
export function serialOf(year: number, month: number, day: number): number {
  const serial = Date.UTC(year, month - 1, day) / MS_A_DAY + SERIAL_OF_1970;
  if (!(serial >= FIRST_SURE_DAY && serial <= LAST_DAY)) throw new Unknown();
  return serial;
}

function dayOf(value: Value | undefined, { dateShift }: Setting): number {
  const serial = Math.floor(toNumber(value ?? null));
  if (serial < 0 || serial + dateShift > LAST_DAY) throw WRONG_NUMBER;
  return serial + dateShift;
}

/** From 0 for Monday. */
const weekdayOf = (day: number): number => (day + 5) % 7;

/** As in Excel, a blank cell is day 0 of January 1900. */
const partOfDate = (part: 'year' | 'month' | 'day'): SheetFunction =>
  ofValues(([date], setting) => datePartsOf(dayOf(date, setting))[part]);

const partOfTime = (part: 'hour' | 'minute' | 'second'): SheetFunction =>
  ofNumbers((time) => (time < 0 ? WRONG_NUMBER : datePartsOf(time % 1)[part]));

const monthsOn = (keepsDay: boolean): SheetFunction =>
  ofValues(([start, months], setting) => {
    const { year, month, day } = datePartsOf(dayOf(start, setting));
    const later = month + Math.trunc(toNumber(months));
    const end = serialOf(year, later + 1, 0);
    return (keepsDay ? Math.min(end, serialOf(year, later, day)) : end) - setting.dateShift;
  });

function difference([start, end, unit]: Value[], setting: Setting): number {
  const [first, last] = [dayOf(start, setting), dayOf(end, setting)];
  if (first > last) throw WRONG_NUMBER;
  const [from, to] = [datePartsOf(first), datePartsOf(last)];
  const months = 12 * (to.year - from.year) + to.month - from.month - (to.day < from.day ? 1 : 0);
  const byUnit = new Map(Object.entries({ D: last - first, M: months, Y: Math.floor(months / 12), YM: months % 12 }));
  return byUnit.get(toText(unit).toUpperCase()) ?? unknown();
}

function workingDays([start, end, holidays]: Operand[], setting: Setting): number {
  const [from, to] = [start, end].map((date) => dayOf(single(date), setting));
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  const weeks = Math.floor((last - first + 1) / 7);
  let days = 5 * weeks;
  for (let day = first + 7 * weeks; day <= last; day++) if (weekdayOf(day) < 5) days++;
  for (const day of new Set(numbersIn(holidays === undefined ? [] : [holidays]).map((date) => dayOf(date, setting))))
    if (first <= day && day <= last && weekdayOf(day) < 5) days--;
  return from <= to ? days : -days;
}

/** Week 1 has the 1st of January, or in ISO's count the year's first Thursday. */
function weekOf(day: number, kind: number): number {
  if (kind === 21) {
    const thursday = day - weekdayOf(day) + 3;
    return 1 + Math.floor((thursday - serialOf(datePartsOf(thursday).year, 1, 1)) / 7);
  }
  if (kind !== 1 && kind !== 2) throw new Unknown();
  const first = serialOf(datePartsOf(day).year, 1, 1);
  return 1 + Math.floor((day - first + weekdayOf(first + (kind === 1 ? 1 : 0))) / 7);
}

function unknown(): never {
  throw new Unknown();
}

function now({ dateShift }: Setting): number {
  const moment = new Date();
  return (moment.getTime() - moment.getTimezoneOffset() * 60_000) / MS_A_DAY + SERIAL_OF_1970 - dateShift;
}

export const DATES: SheetFunctions = {
  DATE: ofValues((values, { dateShift }) => {
    const [year, month, day] = values.map((value) => Math.trunc(toNumber(value)));
    return year < 1900 ? unknown() : serialOf(year, month, day) - dateShift;
  }),
  DATEVALUE: ofValues(([text], { dateShift }) => {
    const [, year, month, day] = (/^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(toText(text)) ?? unknown()).map(Number);
    const serial = serialOf(year, month, day);
    return datePartsOf(serial).month === month ? serial - dateShift : unknown();
  }),
  TIME: ofNumbers((...parts) => {
    const seconds = parts.reduce((total, part) => 60 * total + Math.trunc(part), 0);
    return seconds < 0 ? WRONG_NUMBER : (seconds % 86_400) / 86_400;
  }),
  YEAR: partOfDate('year'),
  MONTH: partOfDate('month'),
  DAY: partOfDate('day'),
  HOUR: partOfTime('hour'),
  MINUTE: partOfTime('minute'),
  SECOND: partOfTime('second'),
  EDATE: monthsOn(true),
  EOMONTH: monthsOn(false),
  DAYS: ofValues(([end, start], setting) => dayOf(end, setting) - dayOf(start, setting)),
  DATEDIF: ofValues(difference),
  NETWORKDAYS: withRangesAt([2], workingDays),
  WEEKDAY: ofValues(([date, kind = 1], setting) => {
    const day = dayOf(date, setting);
    return [weekdayOf(day + 1) + 1, weekdayOf(day) + 1, weekdayOf(day)][toNumber(kind) - 1] ?? unknown();
  }),
  WEEKNUM: ofValues(([date, kind = 1], setting) => weekOf(dayOf(date, setting), toNumber(kind))),
  ISOWEEKNUM: ofValues(([date], setting) => weekOf(dayOf(date, setting), 21)),
  NOW: ofValues((_, setting) => now(setting)),
  TODAY: ofValues((_, setting) => Math.floor(now(setting))),
};
