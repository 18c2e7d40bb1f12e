import { createEventHook } from '@vueuse/core';
import { API_PREFIX, CONTRACT_VERSION } from '#contract';
import { language } from '../i18n/language.js';
import { type ApiError, problemIn, unreachable } from './problem.js';

export type Query = Record<string, string | number | boolean | null | undefined>;

export const VERSION_HEADER = { 'X-Contract-Version': CONTRACT_VERSION };
const PATIENCE_MS = 30_000;

const refusals = createEventHook<ApiError>();
/** Hears every refusal, for those that concern the whole page: a lost session, a stale client. */
export const onRefusal = refusals.on;

let shownCaller: string | undefined;
/** Tabs share one cookie. From now on the server refuses this tab's requests, links and streams as anyone else's. */
export const actOnlyAs = (name: string): void => void (shownCaller = name);

/** Resolves a path of the server's against the page, which may sit under a proxy's sub-path. */
export function serverUrl(path: string, query: Query = {}): string {
  const url = new URL(`.${path}`, document.baseURI);
  for (const [name, value] of Object.entries<Query[string]>({ ...query, lang: language.value })) {
    if ((value ?? '') !== '') url.searchParams.set(name, String(value));
  }
  return url.href;
}

export const apiUrl = (path: string, query?: Query): string =>
  serverUrl(API_PREFIX + path, { as: shownCaller, ...query });

/** A `download_url` has the sub-path only where the proxy names it, so the page's own is put in its place. */
export const downloadUrl = (address: string): string =>
  apiUrl(address.slice(address.lastIndexOf(API_PREFIX) + API_PREFIX.length), { name: 'plain' });

/** The body of a good reply. Any other is thrown as an `ApiError`. */
export function readReply<Body>(status: number, body: unknown): Body {
  if (status === 204 || (status < 300 && body !== null)) return body as Body;
  const error = problemIn(status, body);
  void refusals.trigger(error);
  throw error;
}

/** A body, and the `ETag` to save a change of it with. */
export interface Versioned<Body> {
  body: Body;
  version: string;
}

async function exchange<Body>(method: string, url: string, body?: object, version?: string): Promise<Versioned<Body>> {
  const response = await fetch(url, {
    method,
    headers: {
      ...VERSION_HEADER,
      ...(body && { 'Content-Type': 'application/json' }),
      ...(version && { 'If-Match': version }),
    },
    body: body && JSON.stringify(body),
    cache: 'no-store',
    // A read that hangs would hold up the polls behind it. A write is left to take its time.
    signal: method === 'GET' ? AbortSignal.timeout(PATIENCE_MS) : undefined,
  }).catch(() => Promise.reject(unreachable()));
  const reply = readReply<Body>(response.status, await response.json().catch(() => null));
  return { body: reply, version: response.headers.get('ETag') ?? '' };
}

const request = async <Body>(...sent: Parameters<typeof exchange>): Promise<Body> =>
  (await exchange<Body>(...sent)).body;

/** Paths are relative to `/api/v1`. */
export const api = {
  get: <Body>(path: string, query?: Query): Promise<Body> => request('GET', apiUrl(path, query)),
  getVersioned: <Body>(path: string): Promise<Versioned<Body>> => exchange('GET', apiUrl(path)),
  post: <Body>(path: string, body: object = {}): Promise<Body> => request('POST', apiUrl(path), body),
  put: <Body>(path: string, body: object, version?: string): Promise<Body> =>
    request('PUT', apiUrl(path), body, version),
  patch: <Body>(path: string, body: object, version?: string): Promise<Body> =>
    request('PATCH', apiUrl(path), body, version),
  delete: <Body>(path: string, query?: Query): Promise<Body> => request('DELETE', apiUrl(path, query)),
};
