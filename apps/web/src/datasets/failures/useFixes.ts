import { useSessionStorage } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import type { Failure, Fix, Replacement } from '#contract';

/** One value for another, in every failed cell of a field. */
type Replacing = Replacement & { rows: number };

export interface Fixes {
  list: ComputedRef<Fix[]>;
  replacements: ComputedRef<Replacement[]>;
  /** How many corrections there are. A row that has several counts for each replacement, and once for the rest. */
  count: ComputedRef<number>;
  replacing: (field: string, from: string) => string | undefined;
  /** Without `to`, it takes the replacement back. */
  replace: (replacing: Omit<Replacing, 'to'>, to?: string) => void;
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
  const replaced = useSessionStorage<Replacing[]>(`sheetmill.fixes.${taskId}.replaced`, [], { writeDefaults: false });

  const list = computed((): Fix[] =>
    [...new Set([...Object.keys(rows.value).map(Number), ...inPlace.value])].map((row) => ({
      row,
      values: { ...rows.value[row] },
      extra_cells: inPlace.value.includes(row) ? 'drop' : undefined,
    })),
  );
  const replacing: Fixes['replacing'] = (field, from) =>
    replaced.value.find((one) => one.field === field && one.from === from)?.to;
  const replacedIn = ({ values, errors }: Failure, field: string): string | undefined =>
    errors.some((error) => error.field === field) ? replacing(field, values[field] ?? '') : undefined;

  return {
    list,
    replacements: computed(() => replaced.value.map(({ field, from, to }) => ({ field, from, to }))),
    count: computed(() => replaced.value.reduce((sum, one) => sum + one.rows, list.value.length)),
    replacing,
    replace: (given, to) => {
      const others = replaced.value.filter(({ field, from }) => field !== given.field || from !== given.from);
      replaced.value = to === undefined ? others : [...others, { ...given, to }];
    },
    typed: (failure, field) => rows.value[failure.row]?.[field] ?? replacedIn(failure, field),
    type: (failure, field, text) => {
      const { row, values } = failure;
      const edits = { ...rows.value[row], [field]: text };
      if (text === (replacedIn(failure, field) ?? values[field] ?? '')) delete edits[field];
      if (Object.keys(edits).length > 0) rows.value[row] = edits;
      else delete rows.value[row];
    },
    dropsExtra: ({ row }) => inPlace.value.includes(row),
    dropExtra: ({ row }, drops) => {
      inPlace.value = [...inPlace.value.filter((other) => other !== row), ...(drops ? [row] : [])];
    },
    clear: () => ([rows.value, inPlace.value, replaced.value] = [{}, [], []]),
  };
}
