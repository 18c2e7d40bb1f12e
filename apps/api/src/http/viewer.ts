import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { API_PREFIX, type Language, LANGUAGES } from '#contract';

/** What a response depends on besides the data. */
export interface Viewer {
  language: Language;
  /** The API's path as this client reaches it, which a proxy may put under a sub-path. */
  apiPath: string;
}

const SUB_PATH = /^(\/[\w.~-]+)+$/;

/** The language that a request names outright, as the page's always do. */
export function namedLanguage({ query: { lang } }: Request): Language | undefined {
  return typeof lang === 'string' ? LANGUAGES.find((code) => lang.toLowerCase().startsWith(code)) : undefined;
}

const languageOf = (request: Request): Language =>
  namedLanguage(request) ?? ((request.acceptsLanguages(...LANGUAGES) || 'en') as Language);

export function viewerOf(request: Request): Viewer {
  const subPath = (request.app.enabled('trust proxy') && request.get('X-Forwarded-Prefix')) || '';
  return { language: languageOf(request), apiPath: (SUB_PATH.test(subPath) ? subPath : '') + API_PREFIX };
}

export const CurrentViewer = createParamDecorator((_: unknown, context: ExecutionContext) =>
  viewerOf(context.switchToHttp().getRequest()),
);
