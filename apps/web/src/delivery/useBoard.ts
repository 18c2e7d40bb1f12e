import { useIntervalFn } from '@vueuse/core';
import { computed, type ComputedRef, reactive, watch } from 'vue';
import type { Board, Task } from '#contract';
import { api } from '../api/client.js';
import { type Load, useLoad } from '../api/useLoad.js';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';

const PAGE_SIZE = 20;
const LOOK_MS = { sending: 1000, otherwise: 5000 };

export interface LiveBoard {
  filter: { q: string; status: string; page: number };
  board: Load<Board>;
  /** The split's latest send, as far as this tab knows. */
  send: ComputedRef<Task | undefined>;
}

/** A page of a split's recipients, kept up to date while it is on screen. */
export function useBoard(splitId: string, isShown: () => boolean): LiveBoard {
  const { store, attended } = useTasks();
  const filter = reactive({ q: '', status: '', page: 1 });
  watch([() => filter.q, () => filter.status], () => (filter.page = 1));
  const board = useLoad(() => api.get<Board>(`/tasks/${splitId}/recipients`, { ...filter, page_size: PAGE_SIZE }));

  const send = computed(() => {
    const sends = store.own.filter(({ kind, parent_id }) => kind === 'send' && parent_id === splitId);
    return sends.find(isActive) ?? sends.at(-1);
  });
  watch(() => send.value?.status, board.reload);
  useIntervalFn(
    () => attended.value && isShown() && !board.loading && void board.reload(),
    () => LOOK_MS[send.value?.status === 'running' ? 'sending' : 'otherwise'],
  );
  return { filter, board, send };
}
