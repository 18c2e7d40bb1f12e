import { dateFromSerial, dateToSerial } from 'numfmt';

/** Added to a serial of the 1904 date system, it gives the serial of the 1900 system. */
export const DAYS_FROM_1900_TO_1904 = 1462;

const SECONDS_A_DAY = 86_400;
const ISO_MOMENT = /^(?:(\d{4})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?:Z|[+-]\d\d:?\d\d)?$/;

export interface DateParts {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
}

/** The calendar date and clock time of a 1900 serial, to the nearest second. Serial 0 is day 0 of January 1900. */
export function datePartsOf(serial: number): DateParts {
  const [year, month, day, hour, minute, second] = dateFromSerial(Math.round(serial * SECONDS_A_DAY) / SECONDS_A_DAY);
  return { year, month, day, hour, minute, second };
}

/** The 1900 serial of an ISO 8601 date, time or both, as Strict workbooks store them. */
export function serialOfIsoDate(iso: string): number | undefined {
  const [, year, month, day, hour, minute, second] = ISO_MOMENT.exec(iso) ?? [];
  if (!year && !hour) return undefined;
  const days = year ? Math.max(0, dateToSerial([Number(year), Number(month), Number(day)]) ?? 0) : 0;
  return days + (Number(hour ?? 0) * 3600 + Number(minute ?? 0) * 60 + Number(second ?? 0)) / SECONDS_A_DAY;
}

const TYPED_DATE = /^\s?\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}/;

export const isTypedDate = (text: string): boolean => TYPED_DATE.test(text);
