import { locale } from '../i18n/language.js';

/** A day such as `2027-03-31`, which is the same in every time zone. */
export const formatDay = (day: string): string =>
  new Date(day).toLocaleDateString(locale.value, { dateStyle: 'long', timeZone: 'UTC' });
