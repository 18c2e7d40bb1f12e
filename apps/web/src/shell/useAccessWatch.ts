import { useEventListener } from '@vueuse/core';
import { ref, watch, watchEffect } from 'vue';
import { pollAfterMs } from '#contract';
import { onRefusal } from '../api/client.js';
import { onAccessChange, useMe } from '../api/useMe.js';
import { follow } from '../tasks/connection/follow.js';
import { ticker } from '../tasks/connection/ticker.js';
import { useStreamTurn } from '../tasks/connection/useStreamTurn.js';
import { streamAt, useTasks } from '../tasks/connection/useTasks.js';
import { notices, notify } from '../ui/notices.js';
import { t } from './words.js';

/** For a tab that relies on another, in case that one has crashed. */
const SAFETY_POLL_MS = 60_000;
const RETRY_MS = 5000;

/**
 * Keeps a tab in step with what its person may see. Connections are few, so one visible tab listens to the server and
 * tells the others. A hidden tab asks when it is shown again.
 */
export function useAccessWatch(): void {
  const { me, refreshMe } = useMe();
  const { attended } = useTasks();
  const listens = useStreamTurn('access-stream', 1, () => attended.value);
  const otherTabs = new BroadcastChannel(`sheetmill.access ${location.pathname}`);
  const unanswered = ref(false);

  /** Says whether the server answered. */
  async function check(): Promise<boolean> {
    unanswered.value =
      attended.value &&
      (await refreshMe().then(
        () => false,
        () => true,
      ));
    return !unanswered.value;
  }
  const safetyPoll = ticker(async () => void (await check()));

  function checkInEveryTab(): Promise<boolean> {
    otherTabs.postMessage('check');
    return check();
  }

  let lastInputAt = Date.now();
  useEventListener(['pointerdown', 'keydown'], () => (lastInputAt = Date.now()));
  watch(listens, (_now, _before, onCleanup) => {
    if (!listens.value) return;
    const stop = follow(streamAt('/me/access/changes'), {
      // Without a stream it waits as for an answer: the longer nobody has touched the page, the slower.
      pollAfterMs: () => pollAfterMs('action_required', Date.now() - lastInputAt),
      accept: () => void checkInEveryTab(),
      refresh: checkInEveryTab,
      setReachable: () => undefined,
    });
    onCleanup(stop);
  });

  watchEffect(() =>
    safetyPoll.every(unanswered.value ? RETRY_MS : attended.value && !listens.value ? SAFETY_POLL_MS : null),
  );
  otherTabs.onmessage = check;
  useEventListener(document, 'visibilitychange', safetyPoll.now);
  onRefusal((error) => error.code === 'forbidden' && safetyPoll.now());

  watch(me, () => me.value === null && notices.clear());
  onAccessChange(({ lost }) => {
    if (!lost) return;
    notices.clear();
    notify({ tone: 'info', title: t.accessChanged });
  });
}
