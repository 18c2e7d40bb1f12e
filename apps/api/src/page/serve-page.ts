import { join, sep } from 'node:path';
import type { NestExpressApplication } from '@nestjs/platform-express';
import compression from 'compression';
import type { NextFunction, Request, Response } from 'express';
import { API_PREFIX } from '#contract';
import { PACKAGE_ROOT } from '#platform/process/programs';

const PAGE_FOLDER = join(PACKAGE_ROOT, 'dist/web');

/** Serves the built page. Its assets carry a hash in their names, so only they may be kept for good. */
export function servePage(app: NestExpressApplication): void {
  const compress = compression();
  // The API's own responses pass by: compressing would buffer a stream, and hide back-pressure.
  app.use((request: Request, response: Response, next: NextFunction) =>
    request.path.startsWith(API_PREFIX) ? next() : compress(request, response, next),
  );
  app.useStaticAssets(PAGE_FOLDER, {
    setHeaders(response: Response, path: string) {
      const hashed = path.startsWith(`${PAGE_FOLDER}${sep}assets${sep}`);
      response.set('Cache-Control', hashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
}
