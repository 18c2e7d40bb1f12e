import { useEventListener } from '@vueuse/core';
import { computed, type ComputedRef, shallowReactive, watch } from 'vue';

const STREAMING_TABS_AT_MOST = 2;

/**
 * Whether this tab is among the last to have wanted streams, so that windows side by side leave connections free too.
 * It needs no secure context, as Web Locks would. A tab that dies unheard costs the others only a slower pace.
 */
export function useStreamTurn(wanted: () => boolean): ComputedRef<boolean> {
  const channel = new BroadcastChannel(`sheetmill.streams ${location.pathname}`);
  const tab = Math.random();
  const laterTabs = shallowReactive(new Set<number>());

  function announce(): void {
    laterTabs.clear();
    channel.postMessage({ tab, wants: wanted() });
  }

  channel.onmessage = ({ data }: MessageEvent<{ tab: number; wants: boolean }>) =>
    laterTabs[data.wants ? 'add' : 'delete'](data.tab);
  watch(wanted, announce, { flush: 'sync' });
  useEventListener('focus', announce);

  return computed(() => wanted() && laterTabs.size < STREAMING_TABS_AT_MOST);
}
