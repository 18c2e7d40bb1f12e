/** Numbers and dates that a text file spells out. Nothing is guessed: what has two readings is `unclear`. */

export interface TypedValue {
  /** A date is a serial of the 1900 system. */
  value: number;
  isDate: boolean;
  /** The number format that shows it as it was typed. */
  pattern: string;
}

type Habit = 'point' | 'comma' | 'dayFirst' | 'monthFirst';

/** How a file writes what has two readings, as far as its other values show. */
export type Habits = Partial<Record<Habit, boolean>> & {
  /** The columns with a point that may be no decimal one. It says nothing of the other columns. */
  pointIn?: boolean[];
  /** The columns that hold figures, among which `(7)` is one too. */
  figuresIn?: boolean[];
};

const SERIAL_OF_1970 = 25_569;
const DAY_MS = 86_400_000;
const MOST_DIGITS = 15;
/** A longer run of digits is a phone, card or identity number. */
const LONGEST_BARE_NUMBER = 10;

const AMOUNT = /^([-+]?)([$€£¥]?) ?(\d[\d., ']*?) ?(%|[€₽]|)$/;
/** A negative amount as accounts write it: `(1,234.00)`, `$(12.00)`, `$-12.00`, `12.00-`, or with a typeset minus. */
const NEGATIVE = /^([$€£¥]?) ?(?:\((.+)\)( ?[%€₽]|)|[-−] ?(.+)|(.+)-)$/;
/** A list is numbered in the same way. */
const MAY_BE_ITEM = /^\s*(\(\d\d?\)|\d\d?-)\s*$/;
/** As an item's number or a day and month are written, also where decimals have a comma. */
const MAY_BE_NUMBERING = /^\s*\d\d?\.\d\d?\s*$/;
const READINGS = {
  point: /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?$/,
  comma: /^(0|[1-9]\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?$/,
};
const DATE = /^(\d{1,4})[-/.年](\d{1,2})[-/.月](\d{1,4})日?(?:[ T](\d{1,2}):(\d\d)(?::(\d\d))?)?$/;
/** Its century cannot be told, nor always which of its numbers is the year. */
const SHORT_YEAR = /^(\d\d?\/\d\d?\/|\d\d\.\d\d\.|\d\d?-[a-z]{3}-)(\d\d)(?= \d\d?:\d\d|$)/i;
const HALF_DAY = /\b(0?[1-9]|1[0-2])(:\d\d(?::\d\d)?) ?([ap])m$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const NAMED_MONTH = /^(?:(\d\d?)[- ]([a-z]{3,9})\.?[- ]|([a-z]{3,9})\.? (\d\d?),? )(\d{4})$/i;
const TIME = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;

type Readings = Partial<Record<Habit, TypedValue>>;

const withMinusFirst = (text: string): string => text.replace(NEGATIVE, '-$1$2$3$4$5');

function amountsIn(text: string): Readings {
  const [, sign, before, digits, after] = AMOUNT.exec(withMinusFirst(text)) ?? [];
  const readings: Readings = {};
  for (const mark of digits && sign !== '+' ? (['point', 'comma'] as const) : []) {
    const [, spelled, decimals = ''] = READINGS[mark].exec(digits) ?? [];
    const whole = spelled?.replace(/\D/g, '');
    if (!whole || whole.length + decimals.length > MOST_DIGITS) continue;
    if (whole === digits && whole.length > LONGEST_BARE_NUMBER) continue;
    const number = (whole === spelled ? '0' : '#,##0') + (decimals && `.${'0'.repeat(decimals.length)}`);
    const pattern = (before && `"${before}"`) + number + (after === '%' ? '%' : after && ` "${after}"`);
    const value = Number(`${sign}${whole}.${decimals || 0}${after === '%' ? 'e-2' : ''}`);
    readings[mark] = { value, isDate: false, pattern: pattern === '0' ? 'General' : pattern };
  }
  return readings;
}

const clockOf = (hour = '0', minute = '0', second = '0'): number => (+hour * 3600 + +minute * 60 + +second) / 86_400;

/** `14 Mar 2026` and `March 14, 2026` as `2026-3-14`. */
const withMonthNumber = (text: string): string =>
  text.replace(NAMED_MONTH, (_, ...[day, month, monthFirst, daySecond, year]: string[]) => {
    const name = (month ?? monthFirst).toLowerCase();
    return `${year}-${MONTHS.findIndex((each) => each.startsWith(name)) + 1}-${day ?? daySecond}`;
  });

const with24Hours = (text: string): string =>
  text.replace(HALF_DAY, (_, ...[hour, rest, half]: string[]) => `${(+hour % 12) + (/p/i.test(half) ? 12 : 0)}${rest}`);

function datesIn(text: string): Readings | undefined {
  const time = TIME.exec(text);
  if (time) {
    const clock = { value: clockOf(time[1], time[2], time[3]), isDate: true, pattern: time[3] ? 'h:mm:ss' : 'h:mm' };
    return { dayFirst: clock, monthFirst: clock };
  }
  const [, first, middle, last, hour, minute, second] = DATE.exec(withMonthNumber(text)) ?? [];
  if (!first) return undefined;
  const dateOf = (year: string, month: string, day: string): TypedValue | undefined => {
    const date = new Date(Date.UTC(+year, +month - 1, +day));
    const exists = date.getUTCMonth() === +month - 1 && date.getUTCDate() === +day && +(hour ?? 0) < 24;
    if (!exists || +year <= 1900 || +year > 2200) return undefined;
    const pattern = `yyyy-mm-dd${hour ? ' hh:mm' : ''}${second ? ':ss' : ''}`;
    return { value: SERIAL_OF_1970 + date.getTime() / DAY_MS + clockOf(hour, minute, second), isDate: true, pattern };
  };
  if (first.length === 4) return { dayFirst: dateOf(first, middle, last), monthFirst: dateOf(first, middle, last) };
  return { dayFirst: dateOf(last, middle, first), monthFirst: dateOf(last, first, middle) };
}

function readingsOf(typed: string): [Habit, TypedValue][] {
  if (typed.length > 30 || !/[\d０-９]/.test(typed)) return [];
  const text = typed.normalize('NFKC').trim();
  const readings = Object.entries(datesIn(with24Hours(text)) ?? amountsIn(text)) as [Habit, TypedValue | undefined][];
  return readings.filter((reading): reading is [Habit, TypedValue] => !!reading[1]);
}

function hasShortYear(typed: string): boolean {
  const text = typed.trim();
  const inFull = text.replace(SHORT_YEAR, (_, start: string, year: string) => `${start}20${year}`);
  return inFull !== text && readingsOf(inFull).length > 0;
}

/** Notes what a text shows of its writer's habits, if it has only one reading. Tells whether it has any. */
export function noteHabits(habits: Habits, text: string, column: number): boolean {
  if (hasShortYear(text) || MAY_BE_ITEM.test(text)) return true;
  const readings = readingsOf(text);
  if (readings.length > 0) (habits.figuresIn ??= [])[column] = true;
  if (MAY_BE_NUMBERING.test(text)) (habits.pointIn ??= [])[column] = true;
  else if (readings.length === 1) habits[readings[0][0]] = true;
  return readings.length > 0;
}

/** Undefined for what is neither a number nor a date, such as `007`. */
export function readTyped(text: string, habits: Habits, column = 0): TypedValue | 'unclear' | undefined {
  if (hasShortYear(text) || (MAY_BE_ITEM.test(text) && !habits.figuresIn?.[column])) return 'unclear';
  const readings = readingsOf(text);
  if (readings.length < 2 || readings[0][1].value === readings[1][1].value) return readings.at(0)?.[1];
  const usual = readings.filter(([habit]) => habits[habit] || (habit === 'point' && habits.pointIn?.[column]));
  return usual.length === 1 ? usual[0][1] : 'unclear';
}
