import { useSessionStorage } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import type { Failure, Fix } from '#contract';

export interface Fixes {
  list: ComputedRef<Fix[]>;
  /** What was typed over a cell, if anything. */
  typed: (failure: Failure, field: string) => string | undefined;
  type: (failure: Failure, field: string, text: string) => void;
  /** Whether the person has said that a row's values are in place, so that its extra cell can go. */
  dropsExtra: (failure: Failure) => boolean;
  dropExtra: (failure: Failure, drops: boolean) => void;
  clear: () => void;
}

/** The cells that a person has corrected. They last through paging and a reload, and go with the tab. */
export function useFixes(taskId: string): Fixes {
  const rows = useSessionStorage<Record<number, Record<string, string>>>(
    `sheetmill.fixes.${taskId}`,
    {},
    { writeDefaults: false },
  );
  const inPlace = useSessionStorage<number[]>(`sheetmill.fixes.${taskId}.in-place`, [], { writeDefaults: false });

  return {
    list: computed(() =>
      [...new Set([...Object.keys(rows.value).map(Number), ...inPlace.value])].map((row) => ({
        row,
        values: { ...rows.value[row] },
        extra_cells: inPlace.value.includes(row) ? 'drop' : undefined,
      })),
    ),
    typed: ({ row }, field) => rows.value[row]?.[field],
    type: ({ row, values }, field, text) => {
      const edits = { ...rows.value[row], [field]: text };
      if (text === (values[field] ?? '')) delete edits[field];
      if (Object.keys(edits).length > 0) rows.value[row] = edits;
      else delete rows.value[row];
    },
    dropsExtra: ({ row }) => inPlace.value.includes(row),
    dropExtra: ({ row }, drops) => {
      inPlace.value = [...inPlace.value.filter((other) => other !== row), ...(drops ? [row] : [])];
    },
    clear: () => ([rows.value, inPlace.value] = [{}, []]),
  };
}
