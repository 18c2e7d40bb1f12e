import type { RequestHandler, Request, Response } from 'express';
import { log } from '#platform';

const TASK_IN_PATH = /\/tasks\/([0-9a-f-]{36})/;

/** Logs no header and no query, which hold secrets and searched text; and a route's pattern, as a path may hold a record's key. */
export const requestLog: RequestHandler = (request: Request, response: Response, next) => {
  const start = performance.now();
  response.once('close', () => {
    const status = response.statusCode;
    const routine = request.method === 'GET' && status < 400;
    const facts = {
      task_id: TASK_IN_PATH.exec(response.get('Location') ?? request.path)?.[1],
      method: request.method,
      route: routeOf(request),
      status,
      ms: Math.round(performance.now() - start),
    };
    log[routine ? 'debug' : 'info'](facts, 'Request');
  });
  next();
};

export const routeOf = (request: Request): string | undefined => (request.route as { path: string } | undefined)?.path;
