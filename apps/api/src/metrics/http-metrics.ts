import type { RequestHandler } from 'express';
import { Gauge, Histogram, type Registry } from 'prom-client';
import { routeOf } from '../http/request-log.js';

/** Measures this process's requests, by a route's pattern: there are then few series, and none names a task. */
export function measureRequests(registry: Registry): RequestHandler {
  const open = new Gauge({
    name: 'sheetmill_http_open_requests',
    help: 'Requests in progress, event streams among them',
    registers: [registry],
  });
  const duration = new Histogram({
    name: 'sheetmill_http_request_duration_seconds',
    help: 'From a request’s start to its response’s end',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.02, 0.1, 0.5, 2, 10, 60],
    registers: [registry],
  });
  return (request, response, next) => {
    const stop = duration.startTimer();
    open.inc();
    response.once('close', () => {
      open.dec();
      stop({ method: request.method, route: routeOf(request) ?? 'other', status: response.statusCode });
    });
    next();
  };
}
