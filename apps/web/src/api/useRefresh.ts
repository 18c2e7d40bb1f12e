import { useEventListener, useIntervalFn } from '@vueuse/core';
import type { Load } from './useLoad.js';

/** Keeps a list of what others do up to date: every so often while the tab is on screen, and when it comes back. */
export function useRefresh(load: Load<unknown>, everyMs: number): void {
  const refresh = (): void => void (document.hidden || load.loading || load.reload());
  useIntervalFn(refresh, everyMs);
  useEventListener(document, 'visibilitychange', refresh);
}
