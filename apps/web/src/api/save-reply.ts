import { readReply, VERSION_HEADER } from './client.js';
import { unreachable } from './problem.js';

const KEPT_MS = 60_000;

/** Downloads a file that no plain link can fetch, since it takes a POST or a header. */
export async function saveReply(
  url: string,
  name: string,
  method: string,
  headers: Record<string, string> = {},
): Promise<void> {
  const fail = (): Promise<never> => Promise.reject(unreachable());
  const response = await fetch(url, { method, headers: { ...VERSION_HEADER, ...headers } }).catch(fail);
  if (!response.ok) readReply(response.status, await response.json().catch(() => null));
  const href = URL.createObjectURL(await response.blob().catch(fail));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
