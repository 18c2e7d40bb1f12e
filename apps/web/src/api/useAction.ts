import { type Ref, ref } from 'vue';
import { dismissRefusals, notify } from '../ui/notices.js';
import { isCallerGone, isRefusal, messageOf } from './problem.js';

interface Action {
  busy: Ref<boolean>;
  run: (work: () => Promise<unknown>) => Promise<void>;
}

export function reportFailure(error: unknown): void {
  // A stale page has a banner of its own, and an ended session the sign-in page.
  if (!isRefusal(error, 'stale_client') && !isCallerGone(error))
    notify({ tone: 'danger', title: messageOf(error), isRefusal: true });
}

/** Runs what a button does: once at a time, with a notice if it fails. */
export function useAction(): Action {
  const busy = ref(false);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    dismissRefusals();
    try {
      await work();
    } catch (error) {
      reportFailure(error);
    } finally {
      busy.value = false;
    }
  }

  return { busy, run };
}
