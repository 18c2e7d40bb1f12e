export const API_PREFIX = '/api/v1';
/** Sent by the page as `X-Contract-Version`, so that a page left open across an upgrade is told to reload. */
export const CONTRACT_VERSION = '1';
export const PING_INTERVAL_MS = 15_000;
