import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';

export const GUEST_COOKIE = 'sheetmill_guest';
export const SESSION_COOKIE = 'sheetmill_session';
type CookieName = typeof GUEST_COOKIE | typeof SESSION_COOKIE;

/** The longest that browsers allow. The server decides when a session ends. */
const LIFETIME_MS = 400 * 86_400_000;

/** A browser drops a `Secure` cookie that comes over plain HTTP, as on many intranets. */
const optionsFor = ({ req }: Response): CookieOptions => ({ httpOnly: true, sameSite: 'lax', secure: req.secure });

export function readCookie(request: Request, name: CookieName): string | undefined {
  const value = parse(request.headers.cookie ?? '')[name];
  return value && /^[\w-]{43}$/.test(value) ? value : undefined;
}

export function setCookie(response: Response, name: CookieName, token: string): void {
  response.cookie(name, token, { ...optionsFor(response), maxAge: LIFETIME_MS });
}

export function clearCookie(response: Response, name: CookieName): void {
  response.clearCookie(name, optionsFor(response));
}
