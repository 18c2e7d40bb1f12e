import { createGlobalState } from '@vueuse/core';
import { computed, type ComputedRef, watch } from 'vue';
import type { Task } from '#contract';
import { isActive } from '../tasks/connection/store.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { type Upload, useUpload } from '../tasks/useUpload.js';

interface CurrentSplit {
  task: ComputedRef<Task | undefined>;
  /** Whether there is one is known by now. */
  known: ComputedRef<boolean>;
  upload: Upload;
}

/** The split that its page shows: the one under way, else the latest. It outlives the page, and so does its upload. */
export const useCurrentSplit = createGlobalState((): CurrentSplit => {
  const { store, recovered, storedId } = useTasks();

  const task = computed(() => {
    const splits = store.own.filter(({ kind }) => kind === 'split');
    const underWay = splits.filter(isActive);
    const current = underWay.find(({ task_id }) => task_id === storedId.value) ?? underWay.at(0) ?? splits.at(-1);
    return current?.expired ? undefined : current;
  });
  watch(task, (current) => current && (storedId.value = current.task_id), { immediate: true });

  return {
    task,
    known: computed(() => recovered.value || (task.value !== undefined && isActive(task.value))),
    upload: useUpload('/splits'),
  };
});
