/** The words that belong to dates and numbers, as the runtime's locale data spells them. */

const LOCALES =
  `ar bg bn ca cs da de el en en-IN es et fa fi fr he hi hr hu id it lt lv ms nb nl pl pt ro ru sk sl sr sv
  th tr uk vi`.split(/\s+/);
/** Enough to meet each word's singular and plural forms. */
const LARGE_NUMBERS = [1e3, 2e3, 5e3, 2e5, 1e6, 2e6, 5e6, 2e7, 1e9, 2e9, 5e9];

const bare = (word: string): string => word.toLowerCase().replaceAll('.', '');

/** Loading takes a tenth of a second, and most files never ask. */
function lazyTest(wordsOf: (locale: string) => string[]): (word: string) => boolean {
  let words: Set<string> | undefined;
  return (word) => word !== '' && (words ??= new Set(LOCALES.flatMap(wordsOf).map(bare))).has(bare(word));
}

const CALENDARS: Partial<Record<string, string[]>> = { ar: ['islamic'], fa: ['persian'], he: ['hebrew'] };

export const isMonth = lazyTest((locale) =>
  // Many languages inflect a month that follows its day.
  ([{ month: 'long' }, { month: 'long', day: 'numeric' }, { month: 'short' }] as const).flatMap((style) => {
    const parts = ['gregory', ...(CALENDARS[locale] ?? [])].flatMap((calendar) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, calendar });
      return Array.from({ length: 13 }, (_, month) => format.formatToParts(new Date(2000, 0, 15 + 29 * month))).flat();
    });
    return parts.flatMap(({ type, value }) => (type === 'month' ? value.split(' ')[0] : []));
  }),
);

export const isWeek = lazyTest((locale) => [
  ...(['long', 'short'] as const).flatMap(
    (style) => new Intl.DisplayNames(locale, { type: 'dateTimeField', style }).of('weekOfYear') ?? [],
  ),
  'CW',
  'KW',
]);

/** As `million`, `Mio.` and `k`. */
export const isMagnitude = lazyTest((locale) =>
  (['long', 'short'] as const).flatMap((compactDisplay) => {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay });
    const parts = LARGE_NUMBERS.flatMap((number) => format.formatToParts(number));
    return parts.flatMap(({ type, value }) => (type === 'compact' ? value : []));
  }),
);

const CURRENCIES = new Set([...Intl.supportedValuesOf('currency'), 'RMB', 'RM', 'TL']);

export const isCurrencyCode = (word: string): boolean => CURRENCIES.has(word);
