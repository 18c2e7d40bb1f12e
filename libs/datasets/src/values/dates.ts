import { text } from '#contract';
import type { Convention, DateOrder } from './convention.js';
import { type Fault, invalid, type Value } from './fault.js';
import { narrow } from './text.js';

const DAY_MS = 86_400_000;
const LONGEST_DATE = 80;
const SERIAL_OF_1970 = 25_569;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |,? ?\(?(?:星期|周)[一二三四五六日天]\)?/;
const TIME =
  /(?:t|,? |(?<=[日号]))(?<before>[上下]午)? ?(?<hour>\d\d?)[:时点](?<minute>\d\d?)分?(?::?(?<second>\d\d?)(?<fraction>\.\d{1,9})?秒?)? ?(?<after>[ap]m)? ?(?<zone>z|utc|[-+]\d\d(?::?[0-5]\d)?)?$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年 ] ?(\d\d?|[a-z]{3,9}) ?[-/.月 ] ?(\d\d?) ?[日号.]?$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d?)$|^\d\d年\d\d?月\d\d?[日号]?$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})[.,]?[-/ ]?(?<year>\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4}|\d\d)$/;

const pad = (number: number): string => String(number).padStart(2, '0');

/** `YYYY-MM-DD`, if the calendar has such a day. */
export function calendarDay(year: number, month: number, day: number): Value | undefined {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = month === 2 ? 28 + Number(leap) : 31 - (((month - 1) % 7) % 2);
  const exists = year >= 1000 && month >= 1 && month <= 12 && day >= 1 && day <= days;
  return exists ? `${year}-${pad(month)}-${pad(day)}` : undefined;
}

const monthNumber = (month: string): number =>
  /^\d/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.startsWith(month)) + 1;

const moment = (ms: number): Value => new Date(ms).toISOString().replace(/(\.000)?Z$/, '');

/** The moment that a serial number of the 1900 date system stands for. */
export function fromSerial(serial: number, precisionMs = 1000): Value | undefined {
  // That system counts a 29 February 1900 that never was.
  if (serial < 1 || Math.floor(serial) === 60) return undefined;
  const days = serial + Number(serial < 60) - SERIAL_OF_1970;
  const ms = Math.round((days * DAY_MS) / precisionMs) * precisionMs;
  return ms < Date.UTC(10_000, 0) ? moment(ms) : undefined;
}

function readDay(typed: string, order: Convention<DateOrder>): Value | Fault | undefined {
  const yearFirst = YEAR_FIRST.exec(typed)?.slice(1).filter(Boolean);
  if (yearFirst) return calendarDay(Number(yearFirst[0]), monthNumber(yearFirst[1]), Number(yearFirst[2]));

  const named = (DAY_THEN_NAME.exec(typed) ?? NAME_THEN_DAY.exec(typed))?.groups;
  const numbered = YEAR_LAST.exec(typed);
  if (!named && !numbered) return undefined;
  const year = Number(named?.year ?? numbered?.[3] ?? 0);
  if (year < 100) return invalid(text('cell_needs_century'));
  if (named) return calendarDay(year, monthNumber(named.month), Number(named.day));

  const [first, second] = numbered!.slice(1).map(Number);
  return order.choose(typed, { dmy: calendarDay(year, second, first), mdy: calendarDay(year, first, second) });
}

function msIntoDay({ before, hour, minute, second = '0', fraction = '0', after }: Record<string, string>): number {
  const half = before ?? after;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return NaN;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' || half === '下午' ? 12 : 0) : Number(hour);
  return ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000 + Math.floor(Number(fraction) * 1000 + 1e-6);
}

function zoneMs(zone = ''): number {
  const [, sign, hours = '0', minutes = '0'] = /([-+])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** A typed date or moment, or undefined if it is none. A moment that names its zone is turned to UTC. */
export function readDate(
  typed: string,
  type: 'date' | 'datetime',
  order: Convention<DateOrder>,
): Value | Fault | undefined {
  if (typed.length > LONGEST_DATE) return undefined;
  const bare = narrow(typed)
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/\p{Pd}/gu, '-')
    .replace(WEEKDAY, '');
  const time = TIME.exec(bare);
  const ms = time?.groups ? msIntoDay(time.groups) : 0;
  if (Number.isNaN(ms)) return undefined;
  const day = readDay(bare.slice(0, time?.index).trim(), order);
  if (typeof day !== 'string' || type === 'date') return day;
  const value = moment(Date.parse(day) + ms - zoneMs(time?.groups?.zone));
  return /^[1-9]/.test(value) ? value : undefined;
}
