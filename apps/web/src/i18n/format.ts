import { counted, figure } from '#contract';
import { locale } from './language.js';
import { words } from './words.js';

export const amounts = words({
  rows: (count: number) => ({ en: counted(count, 'row'), zh: `${figure(count)} 行` }),
  files: (count: number) => ({ en: counted(count, 'file'), zh: `${figure(count)} 个文件` }),
  seconds: (count: number) => ({ en: `${figure(count)} s`, zh: `${figure(count)} 秒` }),
  minutes: (count: number) => ({ en: `${figure(count)} min`, zh: `${figure(count)} 分钟` }),
  hours: (count: number) => ({ en: `${figure(count)} h`, zh: `${figure(count)} 小时` }),
});

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];
const rounded = (value: number): number => (value < 10 ? Math.round(value * 10) / 10 : Math.round(value));

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${figure(rounded(bytes / 1024 ** power))} ${BYTE_UNITS[power]}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return amounts.seconds(rounded(seconds));
  if (seconds < 90 * 60) return amounts.minutes(Math.round(seconds / 60));
  return amounts.hours(rounded(seconds / 3600));
}

/** A date and time in the reader's own zone. */
export const formatMoment = (moment: string, timeStyle: 'short' | 'medium' = 'short'): string =>
  new Date(moment).toLocaleString(locale.value, { dateStyle: 'medium', timeStyle });
