import { createGlobalState, useDocumentVisibility, useEventListener } from '@vueuse/core';
import { computed, type ComputedRef, ref, watch } from 'vue';
import type { Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { isRefusal } from '../../api/problem.js';
import { useMe } from '../../api/useMe.js';
import { language } from '../../i18n/language.js';
import { connect, type Connection } from './connection.js';
import type { TaskServer } from './server.js';
import { isActive, TaskStore } from './store.js';
import { useStreamTurn } from './useStreamTurn.js';

const server: TaskServer = {
  read: (id) =>
    api
      .get<Task>(`/tasks/${id}`)
      .catch((error: Error) =>
        isRefusal(error, 'not_found') || isRefusal(error, 'unauthorized') ? null : Promise.reject(error),
      ),
  recover: () =>
    api.get<{ items: Task[] }>('/tasks/recover').then(
      ({ items }) => items,
      (error: Error) => (isRefusal(error, 'unauthorized') ? [] : Promise.reject(error)),
    ),
  stream: (id, on) => {
    const source = new EventSource(apiUrl(`/tasks/${id}/events`));
    source.onmessage = ({ data }: MessageEvent<string>) => on.task(JSON.parse(data) as Task);
    source.addEventListener('ping', on.ping);
    source.onerror = on.error;
    return () => source.close();
  },
};

interface Tasks extends Connection {
  store: TaskStore;
  /** The caller's tasks that have not ended, oldest first. */
  active: ComputedRef<Task[]>;
}

/** The tab's one connection to its tasks. */
export const useTasks = createGlobalState((): Tasks => {
  const { me } = useMe();
  const store = new TaskStore();
  const active = computed(() => store.own.filter(isActive));

  const visibility = useDocumentVisibility();
  const parked = ref(false); // in the back/forward cache
  useEventListener('pagehide', () => (parked.value = true));
  useEventListener('pageshow', () => (parked.value = false));
  const attended = computed(() => Boolean(me.value) && visibility.value === 'visible' && !parked.value);

  const myTurn = useStreamTurn(() => attended.value && store.hasActive);
  const connection = connect(store, server, () => myTurn.value);

  const catchUp = (): void => void (me.value && connection.catchUp());
  watch([attended, () => me.value?.name], ([now], [before]) => (now || !before) && catchUp());
  useEventListener('online', catchUp);
  watch(language, () => {
    connection.reopenStreams();
    catchUp();
  });

  return { ...connection, store, active };
});
