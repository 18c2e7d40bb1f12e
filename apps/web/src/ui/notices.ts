import { shallowReactive } from 'vue';
import type { Tone } from './tone.js';

export interface Notice {
  tone: Tone;
  title: string;
  text?: string;
  action?: { label: string; run: () => unknown };
  /** A later notice with the same key takes this one's place. */
  key?: string;
  /** It says why an action did not happen, which is stale once the person has moved on. */
  isRefusal?: boolean;
}

const SHOWN_MS = 8000;
const SHOWN_AT_MOST = 3;

export const notices = shallowReactive(new Map<string, Notice>());

export const dismiss = (key: string): void => void notices.delete(key);

export function dismissRefusals(): void {
  for (const [key, { isRefusal }] of notices) if (isRefusal) dismiss(key);
}

/** Shows a notice. Good news leaves by itself once it could be seen; anything else waits to be closed. */
export function notify(notice: Notice): void {
  const key = notice.key ?? notice.title;
  notices.set(key, notice);
  if (notices.size > SHOWN_AT_MOST) dismiss([...notices.keys()][0]);
  if (notice.tone === 'warning' || notice.tone === 'danger') return;

  const leaveSoon = (): void => void setTimeout(() => notices.get(key) === notice && dismiss(key), SHOWN_MS);
  if (document.hidden) document.addEventListener('visibilitychange', leaveSoon, { once: true });
  else leaveSoon();
}
