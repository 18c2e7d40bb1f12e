import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { AccessGuard } from '../identity/index.js';

const PATHS = { page: '/api/docs', document: '/api/openapi.json' };

/** Swagger UI styles itself inline. Its scripts still come only from here. */
const policy = contentSecurityPolicy({
  useDefaults: false,
  directives: {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", 'data:'],
    styleSrc: ["'self'", "'unsafe-inline'"],
    frameAncestors: ["'self'"],
  },
});

/** Serves the document and a page to read it in, to any caller. Both are loaded when first asked for. */
export function serveOpenApi(app: NestExpressApplication): void {
  const guard = app.get(AccessGuard);
  let reader: Promise<RequestHandler> | undefined;
  app.use(Object.values(PATHS), policy, async (request: Request, response: Response, next: NextFunction) => {
    await guard.admit('caller', request, response);
    const read = await (reader ??= import('./reader.js').then(({ readerOf }) => readerOf(app, PATHS)));
    // The reader knows its routes by their whole paths.
    const { url } = request;
    request.url = request.originalUrl;
    await read(request, response, (error?: unknown) => {
      request.url = url;
      next(error);
    });
  });
}
