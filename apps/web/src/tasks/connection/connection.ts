import { computed, onScopeDispose, type Ref, ref, shallowReactive, watch, watchEffect } from 'vue';
import type { Status, Task } from '#contract';
import { follow, type Stream } from './follow.js';
import type { TaskServer } from './server.js';
import { isActive, type TaskStore } from './store.js';
import { ticker } from './ticker.js';

/** A browser allows six connections to a site, across all of its tabs. */
const STREAMS_AT_MOST = 2;
const SHARED_POLL_MS = 5000;
const SHARED = 'shared';

export interface Connection {
  /** The server has named the caller's tasks at least once. */
  recovered: Readonly<Ref<boolean>>;
  reconnecting: Readonly<Ref<boolean>>;
  /** Marks a task as on screen, which puts it first in line for a stream. Gives the way to unmark it. */
  show: (id: string) => () => void;
  isShown: (id: string) => boolean;
  /** Reads afresh all that is active or on screen. */
  catchUp: () => Promise<void>;
  /** Reads afresh every task that this tab knows, those on screen first. */
  rereadAll: () => Promise<void>;
  reopenStreams: () => void;
}

/** Keeps the store current: a stream each for the tasks that matter most, and one slow poll for all the rest. */
export function connect(store: TaskStore, server: TaskServer, mayStream: () => boolean): Connection {
  const recovered = ref(false);
  const shownIds = shallowReactive<string[]>([]);
  const unreachable = shallowReactive(new Set<string>());
  const followers = new Map<string, () => void>();

  const setReachable = (who: string, reachable: boolean): void => void unreachable[reachable ? 'delete' : 'add'](who);

  const shown = computed(() => shownIds.flatMap((id) => store.get(id) ?? []));
  const byUrgency = computed(() => {
    const own = (status: Status): Task[] => store.own.filter((task) => task.status === status);
    const tasks = [...shown.value.filter(isActive), ...own('running'), ...own('action_required'), ...own('queued')];
    return [...new Set(tasks)];
  });
  const streamed = computed(() => byUrgency.value.slice(0, mayStream() ? STREAMS_AT_MOST : 0));
  const polled = computed(() => byUrgency.value.slice(streamed.value.length));

  async function refresh(id: string): Promise<boolean> {
    const task = await server.read(id).catch(() => undefined);
    if (task === null) store.forget(id);
    else if (task) store.accept(task);
    return task !== undefined;
  }

  async function recover(expected: Task[]): Promise<void> {
    const tasks = await server.recover().catch(() => undefined);
    setReachable(SHARED, tasks !== undefined);
    if (!tasks) return;
    for (const task of tasks) store.acceptOwn(task);
    recovered.value = true;
    // Of the tasks that have ended, the list has only the latest of each kind.
    const listed = new Set(tasks.map((task) => task.task_id));
    for (const { task_id } of expected) if (!listed.has(task_id)) await refresh(task_id);
  }

  const sharedPoll = ticker(() => recover(polled.value));
  watchEffect(() => {
    const paces = polled.value.map((task) => task.poll_after_ms ?? 0);
    if (unreachable.has(SHARED) && paces.length === 0) paces.push(0);
    sharedPoll.every(paces.length > 0 ? Math.max(SHARED_POLL_MS, Math.min(...paces)) : null);
  });

  function followOnly(tasks: Task[]): void {
    const ids = tasks.map((task) => task.task_id);
    for (const [id, stop] of followers) {
      if (ids.includes(id)) continue;
      stop();
      followers.delete(id);
    }
    for (const id of ids.filter((id) => !followers.has(id))) {
      const stream: Stream<Task> = ({ state, ...on }) => server.stream(id, { task: state, ...on });
      const stop = follow(stream, {
        pollAfterMs: () => store.get(id)?.poll_after_ms ?? null,
        accept: (task) => store.accept(task),
        refresh: () => refresh(id),
        setReachable: (reachable) => setReachable(id, reachable),
      });
      followers.set(id, stop);
    }
  }
  // At once, so that the close that follows a task's last event is not taken for a lost stream.
  watch(streamed, followOnly, { flush: 'sync' });
  onScopeDispose(() => {
    followOnly([]);
    sharedPoll.every(null);
  });

  return {
    recovered,
    reconnecting: computed(() => unreachable.size > 0),
    show: (id) => {
      shownIds.push(id);
      return () => void shownIds.splice(shownIds.indexOf(id), 1);
    },
    isShown: (id) => shownIds.includes(id),
    catchUp: () => recover([...new Set([...shown.value, ...byUrgency.value])]),
    rereadAll: () => recover([...new Set([...shown.value, ...store.all])]),
    reopenStreams: () => {
      followOnly([]);
      followOnly(streamed.value);
    },
  };
}
