import type { Response } from 'express';

/** Begins server-sent events, which no cache may keep and no proxy may hold back. */
export function beginEventStream(response: Response): void {
  response.writeHead(200, {
    'Content-Type': 'text/event-stream; charset=utf-8',
    'Cache-Control': 'no-cache, no-transform',
    'X-Accel-Buffering': 'no',
  });
}

/** False once it has ended, and while its client is behind with reading. */
export const takesEvents = (response: Response): boolean => !response.writableEnded && !response.writableNeedDrain;
