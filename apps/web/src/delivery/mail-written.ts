import { createEventHook } from '@vueuse/core';

/** Tells the recipients' board that a mail's dialog has gone, and that its review comes next. */
export const mailWritten = createEventHook();
