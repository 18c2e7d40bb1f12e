import type { NestExpressApplication } from '@nestjs/platform-express';
import { type OpenAPIObject, type SchemaObject, SwaggerModule } from '@nestjs/swagger';
import type { NextFunction, Request, Response } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { API_PREFIX } from '#contract';
import { viewerOf } from '../http/viewer.js';
import { AccessGuard } from '../identity/index.js';
import { describeApi } from './document.js';
import type { Route } from './route.js';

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

/** "Try it out" would otherwise fill every option of an upload with a made-up value. The API ignores an empty field. */
function withBlankForms(document: OpenAPIObject): OpenAPIObject {
  const blanked = structuredClone(document);
  for (const { post } of Object.values(blanked.paths)) {
    const form = (post as Route | undefined)?.requestBody?.content['multipart/form-data']?.schema ?? {};
    for (const field of Object.values((form as SchemaObject).properties ?? {})) Object.assign(field, { example: '' });
  }
  return blanked;
}

function adapted(request: Request, document: OpenAPIObject): OpenAPIObject {
  const subPath = viewerOf(request).apiPath.slice(0, -API_PREFIX.length);
  return { ...(request.path === DOCUMENT ? document : withBlankForms(document)), servers: [{ url: subPath || '/' }] };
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
    patchDocumentOnRequest: (request, _response, document) => adapted(request as Request, document),
    customSiteTitle: 'Sheetmill API',
    // By default the page would send the document's address to swagger.io, for a badge.
    swaggerOptions: { validatorUrl: null, layout: 'BaseLayout', defaultModelsExpandDepth: 0 },
  });
}
