import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { FieldRefusal, type Problem, Refusal, render, text } from '#contract';
import { isDiskFull, isOutage, log, MissingFileError } from '#platform';
import { TaskActive } from '../intake/task-active.js';
import { presentTask } from '../tasks/present-task.js';
import { REFUSAL_STATUS } from './refusal-status.js';
import { routeOf } from './request-log.js';
import { StaleSave } from './versions.js';
import { viewerOf } from './viewer.js';

const RETRY_AFTER_SECONDS: Partial<Record<Refusal['code'], number>> = { unavailable: 2, queue_full: 30 };

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof MissingFileError) return new Refusal('expired', text('expired'));
  if (isDiskFull(error)) return new Refusal('disk_full', text('disk_full'));
  if (isOutage(error)) return new Refusal('unavailable', text('unavailable'));
  // What Nest, Express and their parsers make of a request that they cannot take.
  const { status = 500, message: faults } = error as Error & { status?: number };
  if (status === 404) return new Refusal('not_found', text('not_found'));
  if (status < 500) return new Refusal('invalid_request', text('invalid_request', { faults }));
  return new Refusal('internal_error', text('internal_error'));
}

/** Answers every error as an RFC 9457 problem. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(err: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    if (request.socket.destroyed) return; // the client left, which is what went wrong

    const refusal = refusalFor(err);
    const status = REFUSAL_STATUS[refusal.code];
    if (status >= 500) log[status === 500 ? 'error' : 'warn']({ err, route: routeOf(request) }, 'A request failed');
    if (response.headersSent) return void response.destroy();

    const viewer = viewerOf(request);
    const problem: Problem = {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? '',
      status,
      code: refusal.code,
      detail: render(refusal.text, viewer.language),
      task: refusal instanceof TaskActive ? presentTask(refusal.task, viewer) : undefined,
      current: refusal instanceof StaleSave ? refusal.current : undefined,
      errors:
        refusal instanceof FieldRefusal
          ? refusal.errors.map(({ field, code, text: words }) => ({
              field,
              code,
              message: render(words, viewer.language),
            }))
          : undefined,
    };
    const retryAfter = RETRY_AFTER_SECONDS[refusal.code];
    if (retryAfter) response.set('Retry-After', String(retryAfter));
    response.status(status).type('application/problem+json').json(problem);
  }
}
