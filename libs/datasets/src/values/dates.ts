import { text } from '#contract';
import { type Calendar, withoutEra } from './calendars.js';
import type { Chooser, DateOrder } from './convention.js';
import { type Fault, invalid, type Value } from './fault.js';
import { narrow } from './text.js';

/** How a column writes its dates. */
export interface DateWays {
  date_order: Chooser<DateOrder>;
  calendar: Calendar;
}

const DAY_MS = 86_400_000;
const LONGEST_DATE = 80;
const SERIAL_OF_1970 = 25_569;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const WEEKDAY =
  /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |,? ?\(?(?:(?:星期|周)[一二三四五六日天]|[月火水木金土日]曜日?)\)?| ?\([月火水木金土日]\)/;
const TIME =
  /(?<joint>t|,? |(?<=[日号]))(?<before>[上下]午|午[前後])? ?(?<hour>\d\d?)[:时時点](?<minute>\d\d?)分?(?::?(?<second>\d\d?)(?<fraction>\.\d{1,9})?秒?)? ?(?<after>[ap]m)?(?<tail> ?(?:z|utc|gmt)| ?(?:utc|gmt)?[-+]\d\d?(?::?\d\d)?| ?(?:[-~至]|to) ?\d\d?(?:[:时時点]\d\d分?){1,2} ?(?:[ap]m)?)?$/;
const ZONE = /^ ?(?:z|utc|gmt)?(?:(?<sign>[-+])(?<hours>\d\d?):?(?<minutes>00|30|45)?)?$/;
const BUDDHIST_MARK = /(?:พ\.? ?ศ|\bb\.? ?e\b)\.? ?/;
const THAI_MONTHS = (
  'มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม ' +
  'ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.'
).split(' ');
const THAI_MONTH = new RegExp(THAI_MONTHS.join('|').replaceAll('.', '\\.'));
/** Thai, Arabic and Persian. Each set begins at a multiple of 16. */
const OTHER_DIGITS = /[๐-๙٠-٩۰-۹]/g;
const YEAR_FIRST = /^(\d{4}) ?[-/.年년 ] ?(\d\d?|[a-z]{3,9}) ?[-/.月월 ] ?(\d\d?) ?[日号일.]?$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d?)$|^\d\d年\d\d?月\d\d?[日号]?$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9})[.,]?[-/ ]?(?<year>\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4}|\d\d)$/;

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

function readDay(written: string, { date_order, calendar }: DateWays): Value | Fault | undefined {
  const plain = written
    .replace(THAI_MONTH, (name) => MONTHS[THAI_MONTHS.indexOf(name) % 12])
    .replace(BUDDHIST_MARK, '');
  const named = plain === written ? undefined : 'buddhist';
  const typed = withoutEra(plain.trim());
  const dayOf = (...parts: number[]): Value | undefined => calendar.day(written, parts, named);

  const yearFirst = YEAR_FIRST.exec(typed)?.slice(1).filter(Boolean);
  if (yearFirst) return dayOf(Number(yearFirst[0]), monthNumber(yearFirst[1]), Number(yearFirst[2]));

  const spelled = (DAY_THEN_NAME.exec(typed) ?? NAME_THEN_DAY.exec(typed))?.groups;
  const numbered = YEAR_LAST.exec(typed);
  if (!spelled && !numbered) return undefined;
  const year = Number(spelled?.year ?? numbered?.[3] ?? 0);
  if (year < 100) return invalid(text('cell_needs_century'));
  if (spelled) return dayOf(year, monthNumber(spelled.month), Number(spelled.day));

  const [first, second] = numbered!.slice(1).map(Number);
  return date_order.choose(written, { dmy: dayOf(year, second, first), mdy: dayOf(year, first, second) });
}

function msIntoDay({ before, hour, minute, second = '0', fraction = '0', after }: Record<string, string>): number {
  const half = before ?? after;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return NaN;
  const hours = half ? (Number(hour) % 12) + (/pm|下|後/.test(half) ? 12 : 0) : Number(hour);
  return ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000 + Math.floor(Number(fraction) * 1000 + 1e-6);
}

/** How far what follows a time puts it ahead of UTC. NaN if that is no zone, or may be the end of a time slot. */
function zoneMs({ joint, second, tail = '' }: Partial<Record<string, string>>): number {
  const zone: Partial<Record<string, string>> | undefined = ZONE.exec(tail)?.groups;
  if (!zone?.sign) return zone ? 0 : NaN;
  const minutes = Number(zone.hours) * 60 + Number(zone.minutes ?? 0);
  if (zone.sign === '+') return minutes <= 14 * 60 ? minutes * 60_000 : NaN;
  // A person's `09:00-10:00` is a slot. A program writes a T or the seconds, or the zone with no colon.
  const isZone = joint === 't' || second !== undefined || /\d{4}|[a-z]/.test(tail);
  return isZone && minutes <= 12 * 60 ? -minutes * 60_000 : NaN;
}

/** A typed date or moment, or undefined if it is none. A moment that names its zone is turned to UTC. */
export function readDate(typed: string, type: 'date' | 'datetime', ways: DateWays): Value | Fault | undefined {
  if (typed.length > LONGEST_DATE) return undefined;
  const bare = narrow(typed)
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/〜/g, '~')
    .replace(/\p{Pd}/gu, '-')
    .replace(OTHER_DIGITS, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(WEEKDAY, '');
  const time = TIME.exec(bare);
  const ms = time?.groups ? msIntoDay(time.groups) : 0;
  if (Number.isNaN(ms)) return undefined;
  const day = readDay(bare.slice(0, time?.index).trim(), ways);
  if (typeof day !== 'string' || type === 'date') return day;
  const ahead = zoneMs(time?.groups ?? {});
  if (Number.isNaN(ahead)) return invalid(text('cell_time_slot'));
  const value = moment(Date.parse(day) + ms - ahead);
  return /^[1-9]/.test(value) ? value : undefined;
}
