import { randomUUID } from 'node:crypto';

export const newInputKey = (): string => `inputs/${randomUUID()}`;

/** Backups leave these out. */
export const newPasswordKey = (): string => `passwords/${randomUUID()}`;

/** Each attempt has its own, so a worker that was given up on cannot overwrite the one that counts. */
export const resultKeyOf = ({ id, attempt }: { id: string; attempt: number }): string => `results/${id}-${attempt}`;

/** Says whose store this is. */
export const MARK_KEY = 'installation.json';

/** A shared folder or bucket may hold other things, which are never ours to delete. */
export const isOurKey = (key: string): boolean =>
  /^(inputs|passwords|results)\/[0-9a-f-]{36}/.test(key) || isHalfWrittenMark(key);

const isHalfWrittenMark = (key: string): boolean => key.startsWith(`${MARK_KEY}.`) && key.endsWith('.partial');
