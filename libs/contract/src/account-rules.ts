// Apart from the schemas, so that the page can use them without loading zod.

export const PASSWORD_LENGTH = { min: 10, max: 200 };
export const NAME_LENGTH = 64;
/** Begins every guest's name, and so no account's. */
export const GUEST_PREFIX = 'guest-';
/** What history calls the holder of `SHEETMILL_ADMIN_KEY`. */
export const ADMIN_KEY_NAME = 'admin';
