import { computed, type ComputedRef, inject, type InjectionKey, onScopeDispose, provide, reactive } from 'vue';
import type { Action } from '#contract';

/** The options that have a field of their own, the most telling first: a new header row is sent with its sheet. */
const FIELDS = ['last_row', 'first_row', 'encoding', 'header_row', 'has_header', 'sheet'];

interface Slips {
  fieldsShown: Set<string>;
  messageAt: (field?: string) => string | undefined;
}
const SLIPS: InjectionKey<Slips> = Symbol('slips');

/** Puts the word on an answer that did not work beside the field that gave it, or else above the form. */
export function provideSlips(slip: () => Action['slip']): void {
  const fieldsShown = reactive(new Set<string>());
  const atFault = computed(() => {
    const options = slip()?.options ?? [];
    if (options.some((option) => !FIELDS.includes(option))) return undefined;
    return FIELDS.find((field) => options.includes(field) && fieldsShown.has(field));
  });
  provide(SLIPS, { fieldsShown, messageAt: (field) => (field === atFault.value ? slip()?.message : undefined) });
}

/** The message for these fields. With none, the message that no field shows. */
export function useSlip(fields: readonly string[]): ComputedRef<string | undefined> {
  const { fieldsShown, messageAt } = inject(SLIPS)!;
  for (const field of fields) fieldsShown.add(field);
  onScopeDispose(() => fields.forEach((field) => fieldsShown.delete(field)));
  return computed(() => (fields.length > 0 ? fields.map(messageAt).find(Boolean) : messageAt()));
}
