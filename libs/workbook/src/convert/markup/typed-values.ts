/** Values as the XML formats spell them. Each gives undefined for a text that is no such value. */
import { DAYS_FROM_1900_TO_1904 } from '../../cells/dates.js';
import { ERROR_TEXTS } from '../binary/codes.js';

const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel counts a 29 February 1900 that never was. */
const FIRST_OF_MARCH_1900 = 61;
const NUMBER = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:E[+-]?\d+)?\s*$/i;
const MOMENT = /^\s*(\d{4})-(\d\d?)-(\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?:Z|[+-]\d\d:?\d\d)?\s*$/;
const DURATION = /^(-?)P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:[.,]\d+)?)S)?)?$/;
const BOOLEANS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));
const ERRORS = new Set(ERROR_TEXTS.values());

export const numberIn = (spelled: string | undefined): number | undefined =>
  spelled !== undefined && NUMBER.test(spelled) ? Number(spelled) : undefined;

/** To a hundredth of one. LibreOffice writes nanoseconds, which are only the noise of its arithmetic. */
const millisecondsOf = (hours = '0', minutes = '0', seconds = '0'): number =>
  (Number(hours) * 60 + Number(minutes)) * 60_000 + Math.round(Number(seconds.replace(',', '.')) * 1e5) / 100;

/** The serial of an ISO date, perhaps with a time. That of a day before 1900 is below zero. */
export function serialIn(spelled: string | undefined, date1904: boolean): number | undefined {
  const [, year, month, day, hours, minutes, seconds] = MOMENT.exec(spelled ?? '') ?? [];
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  if (date.getUTCMonth() !== Number(month) - 1 || Number(hours) > 24 || Number(minutes) > 59) return undefined;
  const serial = (date.getTime() + millisecondsOf(hours, minutes, seconds) - DAY_ZERO) / DAY_MS;
  // A time of day alone is written on the last day or two of 1899.
  if (serial >= 0 && serial < 2) return serial % 1;
  if (date1904) return serial - DAYS_FROM_1900_TO_1904;
  return serial > 0 && serial < FIRST_OF_MARCH_1900 ? serial - 1 : serial;
}

/** The days of an ISO duration, such as `PT12H30M00S`. */
export function daysIn(spelled: string | undefined): number | undefined {
  const [whole, sign, days = '0', hours, minutes, seconds] = DURATION.exec(spelled ?? '') ?? [];
  return whole ? (sign ? -1 : 1) * (Number(days) + millisecondsOf(hours, minutes, seconds) / DAY_MS) : undefined;
}

export const booleanIn = (spelled: string): boolean | undefined => BOOLEANS.get(spelled.trim().toLowerCase());

export const errorIn = (spelled: string): { error: string } | undefined =>
  ERRORS.has(spelled.trim()) ? { error: spelled.trim() } : undefined;
