import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import helmet from 'helmet';
import { API_PREFIX } from '#contract';
import { type Settings, StartupError } from '#platform';
import { requestLog } from './request-log.js';

/** Node's own 300 s would cut off a large upload on a slow line. */
const UPLOAD_TIMEOUT_MS = 3_600_000;
/** Longer than a proxy's, so that it never reuses a connection that we are closing. */
const KEEP_ALIVE_MS = 75_000;
/** Node would announce the whole time. A busy script then lets go too late, and loses its next request. */
const ANNOUNCED_KEEP_ALIVE = 'timeout=15';

/** Nothing that forces HTTPS: many offices serve Sheetmill over plain HTTP on their intranet. */
const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'self'"],
    },
  },
  referrerPolicy: { policy: 'same-origin' },
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

function privateToCaller(_request: Request, response: Response, next: NextFunction): void {
  response.set('Cache-Control', 'private, no-cache').vary('Accept-Language');
  next();
}

function announceKeepAlive(_request: Request, response: Response, next: NextFunction): void {
  response.set('Keep-Alive', ANNOUNCED_KEEP_ALIVE);
  next();
}

function trustProxy(app: NestExpressApplication, proxies: string): void {
  try {
    app.set('trust proxy', /^\d+$/.test(proxies) ? Number(proxies) : proxies);
  } catch {
    throw new StartupError('The setting SHEETMILL_TRUST_PROXY must be a number of proxies, or their addresses.');
  }
}

export function configureHttp(app: NestExpressApplication, settings: Settings): void {
  if (settings.trustProxy) trustProxy(app, settings.trustProxy);
  app.setGlobalPrefix(API_PREFIX, { exclude: ['healthz', 'readyz', 'metrics'] });
  app.use(requestLog, securityHeaders, announceKeepAlive);
  app.use(API_PREFIX, privateToCaller);
  app.useBodyParser('json', { limit: '5mb' });
  Object.assign(app.getHttpServer(), { requestTimeout: UPLOAD_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
}
