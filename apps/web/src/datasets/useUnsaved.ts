import { useSessionStorage } from '@vueuse/core';
import { type Ref, ref, watch } from 'vue';
import { useMe } from '../api/useMe.js';

export interface Unsaved {
  /** Whether the form holds edits from an earlier visit. */
  isRestored: Ref<boolean>;
  /** Puts the form back to what is stored. */
  discard: () => void;
  /** Call it once they are saved. */
  forget: () => void;
}

const PREFIX = 'sheetmill.unsaved.';

function forgetAllBut(prefix: string): void {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX) && !key.startsWith(prefix)) sessionStorage.removeItem(key);
  }
}

/**
 * Keeps a form's edits in the tab, through another page, a reload and a new sign-in, for their author alone.
 * `edits` gives nothing while there are none. `fill` puts them into the form, or without any, what is stored.
 */
export function useUnsaved<Edits>(form: string, edits: () => Edits | undefined, fill: (kept?: Edits) => void): Unsaved {
  const own = `${PREFIX}${JSON.stringify(useMe().me.value?.name)}`;
  forgetAllBut(own);
  const kept = useSessionStorage<string | null>(own + form, null, { flush: 'sync' });
  const isRestored = ref(kept.value !== null);
  if (kept.value !== null) fill(JSON.parse(kept.value) as Edits);

  watch(
    () => JSON.stringify(edits()) as string | undefined,
    (now) => (kept.value = now ?? null),
  );
  return {
    isRestored,
    discard() {
      fill();
      isRestored.value = false;
    },
    forget: () => void (kept.value = null),
  };
}
