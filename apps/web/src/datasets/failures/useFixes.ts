import { useSessionStorage } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import type { Failure, Fix } from '#contract';

export interface Fixes {
  list: ComputedRef<Fix[]>;
  /** What was typed over a cell, if anything. */
  typed: (failure: Failure, field: string) => string | undefined;
  type: (failure: Failure, field: string, text: string) => void;
  clear: () => void;
}

/** The cells that a person has corrected. They last through paging and a reload, and go with the tab. */
export function useFixes(taskId: string): Fixes {
  const rows = useSessionStorage<Record<number, Record<string, string>>>(
    `sheetmill.fixes.${taskId}`,
    {},
    { writeDefaults: false },
  );

  return {
    list: computed(() => Object.entries(rows.value).map(([row, values]) => ({ row: Number(row), values }))),
    typed: ({ row }, field) => rows.value[row]?.[field],
    type: ({ row, values }, field, text) => {
      const edits = { ...rows.value[row], [field]: text };
      if (text === (values[field] ?? '')) delete edits[field];
      if (Object.keys(edits).length > 0) rows.value[row] = edits;
      else delete rows.value[row];
    },
    clear: () => (rows.value = {}),
  };
}
