import { createGlobalState, useDocumentVisibility, useEventListener, useLocalStorage } from '@vueuse/core';
import { computed, type ComputedRef, type Ref, ref, watch } from 'vue';
import type { Task } from '#contract';
import { api, apiUrl } from '../../api/client.js';
import { isCallerGone, isRefusal } from '../../api/problem.js';
import { onAccessChange, useMe } from '../../api/useMe.js';
import { language } from '../../i18n/language.js';
import { connect, type Connection } from './connection.js';
import type { Stream } from './follow.js';
import type { TaskServer } from './server.js';
import { isActive, TaskStore } from './store.js';
import { useStreamTurn } from './useStreamTurn.js';

const STREAMING_TABS_AT_MOST = 2;

export const streamAt =
  <State>(path: string): Stream<State> =>
  (on) => {
    const source = new EventSource(apiUrl(path));
    source.onmessage = ({ data }: MessageEvent<string>) => on.state(JSON.parse(data) as State);
    source.addEventListener('ping', on.ping);
    source.onerror = on.error;
    return () => source.close();
  };

const server: TaskServer = {
  read: (id) =>
    api
      .get<Task>(`/tasks/${id}`)
      .catch((error: Error) => (isRefusal(error, 'not_found') || isCallerGone(error) ? null : Promise.reject(error))),
  recover: () =>
    api.get<{ items: Task[] }>('/tasks/recover').then(
      ({ items }) => items,
      (error: Error) => (isCallerGone(error) ? [] : Promise.reject(error)),
    ),
  stream: (id, { task, ...on }) => streamAt<Task>(`/tasks/${id}/events`)({ state: task, ...on }),
};

interface Tasks extends Connection {
  store: TaskStore;
  /** The caller's tasks that have not ended, oldest first. */
  active: ComputedRef<Task[]>;
  /** Someone is signed in or a guest, and the tab is on screen. */
  attended: ComputedRef<boolean>;
  /** The task to come back to after a reload. */
  storedId: Ref<string | null>;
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

  const myTurn = useStreamTurn('streams', STREAMING_TABS_AT_MOST, () => attended.value && store.hasActive);
  const connection = connect(store, server, () => myTurn.value);

  const storedId = useLocalStorage<string | null>('sheetmill.task', null, { listenToStorageChanges: false });
  const catchUp = (): void => void (me.value && connection.catchUp());

  async function recover(caller?: string): Promise<void> {
    store.clear(); // what it holds was the last caller's
    if (!caller) return;
    const stored = storedId.value && (await server.read(storedId.value).catch(() => null));
    // An admin could also read the task of whoever used this browser before.
    if (stored && stored.created_by === caller) store.acceptOwn(stored);
    catchUp();
  }

  watch(() => me.value?.name, recover);
  onAccessChange(() => void connection.rereadAll());
  watch(visibility, () => visibility.value === 'visible' && catchUp());
  useEventListener('pageshow', ({ persisted }) => persisted && catchUp());
  useEventListener('online', catchUp);
  watch(language, () => {
    connection.reopenStreams();
    catchUp();
  });

  return { ...connection, store, active, attended, storedId };
});
