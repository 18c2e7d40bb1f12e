import { computed, type ComputedRef, type Ref } from 'vue';
import type { ImportOptions, Task } from '#contract';
import { useSuccessor } from '../tasks/useSuccessor.js';
import { useFixes } from './failures/useFixes.js';
import { mayImportInto } from './labels.js';

interface Retry {
  isAllowed: ComputedRef<boolean>;
  busy: Ref<boolean>;
  retry: (options?: Partial<ImportOptions>) => Promise<void>;
}

/** Runs an import again. Whichever button does so, the grid's corrections go along. */
export function useRetry(task: () => Task): Retry {
  const fixes = useFixes(task().task_id);
  const { busy, start } = useSuccessor(task);
  return {
    isAllowed: computed(() => mayImportInto(task().options.dataset)),
    busy,
    retry: (options) =>
      start('retry', { fixes: fixes.list.value, replacements: fixes.replacements.value, options }, fixes.clear),
  };
}
