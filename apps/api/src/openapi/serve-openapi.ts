import type { NestExpressApplication } from '@nestjs/platform-express';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import type { NextFunction, Request, Response } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { API_PREFIX } from '#contract';
import { viewerOf } from '../http/viewer.js';
import { AccessGuard } from '../identity/index.js';
import { describeApi } from './document.js';

const PAGE = '/api/docs';
const DOCUMENT = '/api/openapi.json';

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

function withServer(request: unknown, _response: unknown, document: OpenAPIObject): OpenAPIObject {
  const subPath = viewerOf(request as Request).apiPath.slice(0, -API_PREFIX.length);
  return { ...document, servers: [{ url: subPath || '/' }] };
}

/** Serves the document and a page to read it in, to any caller. It is built when first asked for. */
export function serveOpenApi(app: NestExpressApplication): void {
  const guard = app.get(AccessGuard);
  app.use([PAGE, DOCUMENT], policy, async (request: Request, response: Response, next: NextFunction) => {
    await guard.admit('caller', request, response);
    next();
  });
  SwaggerModule.setup(PAGE, app, () => describeApi(app), {
    raw: ['json'],
    jsonDocumentUrl: DOCUMENT,
    patchDocumentOnRequest: withServer,
    customSiteTitle: 'Sheetmill API',
    // By default the page would send the document's address to swagger.io, for a badge.
    swaggerOptions: { validatorUrl: null, layout: 'BaseLayout', defaultModelsExpandDepth: 0 },
  });
}
