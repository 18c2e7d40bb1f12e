import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 150;

/** SQLSTATEs of a lost connection, a server on its way up or down, or a session ended for idling; then Node's own. */
const OUTAGE_CODE =
  /^(0800[01367]|57P0[1235]|53300|25P03|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)/;
/** What pg and TypeORM throw without a code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when|timeout expired|Query read timeout|Client has encountered a connection|Client was closed|Query runner already released)/;

/** PgBouncer has one SQLSTATE for every fault, from a wrong password to a server that is down. These ones pass. */
const POOLER_CODE = '08P01';
const SERVER_IS_AWAY = /cannot connect to server|connect failed|DNS lookup failed|login has been failing/i;
const POOLER_IS_BUSY =
  /timeout|no more connections|conn crashed|connection closed|shutting down|is disabled|does not allow connections|database configuration changed/i;

/** Leaves out what the message quotes, which may hold any word. */
const poolerSays = (words: RegExp, { code, message }: NodeJS.ErrnoException): boolean =>
  code === POOLER_CODE && words.test(message.replace(/: .*|".*"/s, ''));

export const isAwayBehindPooler = (error: Error): boolean => poolerSays(SERVER_IS_AWAY, error);

export class Outage extends Error {}

/** Whether a server is away for now, so that the same call may work later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  const bucketStatus = (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode ?? 0;
  if (error instanceof Outage || bucketStatus >= 500 || bucketStatus === 429 || error.name === 'TimeoutError')
    return true;
  if (isAwayBehindPooler(error) || poolerSays(POOLER_IS_BUSY, error)) return true;
  return (syscall === 'connect' && code !== 'EACCES') || OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message);
}

export function isDiskFull(error: unknown): boolean {
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return code === 'ENOSPC' || code === 'EDQUOT' || code === '53100';
}

/** Calls `work` until it gets past an outage, or the signal gives up. */
export async function outlast<Result>(
  work: () => Promise<Result>,
  signal?: AbortSignal,
  pauseMs = RETRY_MS,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || signal?.aborted) throw error;
      await sleep(pauseMs);
    }
  }
}
