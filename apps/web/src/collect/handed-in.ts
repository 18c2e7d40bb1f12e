import { createEventHook } from '@vueuse/core';

/** Tells a round's panel of files that were handed in from elsewhere on the page. */
export const handedIn = createEventHook();
