import { ADMIN_KEY_NAME, GUEST_PREFIX, NAME_LENGTH, Refusal, text } from '#contract';
import { storable } from '../database/jsonb.js';

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@'·-]*$/u;
/** History must tell a person from the admin key, and from the author of the datasets that ship. */
const RESERVED = [ADMIN_KEY_NAME, 'sheetmill'];

const tidy = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ');

/** The same for every way to type one name. */
export const foldName = (name: string): string => storable(tidy(name).toLowerCase());

/** A new account's name, as it will be shown. */
export function checkedName(given: string): string {
  const name = tidy(given);
  if (RESERVED.includes(foldName(name))) throw new Refusal('invalid_request', text('account_name_reserved', { name }));
  if (NAME.test(name) && name.length <= NAME_LENGTH && !foldName(name).startsWith(GUEST_PREFIX)) return name;
  throw new Refusal(
    'invalid_request',
    text('account_name_not_valid', { longest: NAME_LENGTH, reserved: GUEST_PREFIX }),
  );
}
