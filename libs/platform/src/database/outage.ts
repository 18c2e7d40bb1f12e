import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 150;

/** SQLSTATEs of a lost connection, a server on its way up or down, or a session ended for idling; then Node's own. */
const OUTAGE_CODE = /^(08|57P|53300|25P03|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)/;
/** What pg and TypeORM throw without a code. */
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when|timeout expired|Client has encountered a connection|Client was closed|Query runner already released)/;

/** Whether a server is away for now, so that the same call may work later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  const bucketStatus = (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode ?? 0;
  if (bucketStatus >= 500 || error.name === 'TimeoutError') return true;
  return syscall === 'connect' || OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message);
}

export function isDiskFull(error: unknown): boolean {
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return code === 'ENOSPC' || code === 'EDQUOT' || code === '53100';
}

/** Calls `work` until it gets past an outage, or the signal gives up. */
export async function outlast<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || signal?.aborted) throw error;
      await sleep(RETRY_MS);
    }
  }
}
