import { useEventListener } from '@vueuse/core';
import { computed, type ComputedRef, shallowReactive, watch } from 'vue';

/**
 * Whether this tab is among the last to have wanted these streams, so that windows side by side leave connections free too.
 * It needs no secure context, as Web Locks would. A tab that dies unheard costs the others only a slower pace.
 */
export function useStreamTurn(streams: string, tabsAtMost: number, wanted: () => boolean): ComputedRef<boolean> {
  const channel = new BroadcastChannel(`sheetmill.${streams} ${location.pathname}`);
  const tab = Math.random();
  const laterTabs = shallowReactive(new Set<number>());
  let announcedAt = 0;

  function announce(): void {
    announcedAt = Date.now() + tab; // the fraction breaks a tie
    laterTabs.clear();
    channel.postMessage({ tab, wants: wanted(), at: announcedAt });
  }

  // Two tabs that are shown at the same moment each hear the other afterwards, and would both give way.
  channel.onmessage = ({ data }: MessageEvent<{ tab: number; wants: boolean; at: number }>) =>
    laterTabs[data.wants && data.at > announcedAt ? 'add' : 'delete'](data.tab);
  watch(wanted, announce, { flush: 'sync' });
  useEventListener('focus', announce);

  return computed(() => wanted() && laterTabs.size < tabsAtMost);
}
