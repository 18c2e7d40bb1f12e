import { type Directive, nextTick } from 'vue';

/** Puts the keyboard in a field as it appears. The attribute `autofocus` works at most once after a page has loaded. */
export const vFocus: Directive<HTMLElement, boolean | undefined> = {
  // Only after this tick does the field listen for its focus.
  mounted: (field, { value = true }) => void nextTick(() => value && field.querySelector('input')?.focus()),
};
