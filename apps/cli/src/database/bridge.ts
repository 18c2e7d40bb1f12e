import { createServer, type Server, type Socket } from 'node:net';
import type { Backend } from './backend.js';
import { endsIdle, fatalError, readRequests, WELCOME } from './protocol.js';

const IDLE_TOO_LONG = fatalError('25P03', 'terminating connection due to idle-in-transaction timeout');

/**
 * Lets many `pg` connections share the one backend. A connection owns it from a request until the backend reports
 * idle, so transactions never interleave. One that keeps others waiting for `idleMs` is closed and rolled back.
 */
export function createBridge(backend: Backend, idleMs: number): Server {
  return createServer((socket) => void serve(socket, backend, idleMs));
}

async function serve(socket: Socket, backend: Backend, idleMs: number): Promise<void> {
  let ownsBackend = false;
  let idleTimer: NodeJS.Timeout | undefined;
  const evictIfInTheWay = (): void => {
    if (!backend.isWanted) return;
    socket.write(IDLE_TOO_LONG);
    socket.destroy();
  };

  for await (const request of untilBroken(readRequests(socket))) {
    clearInterval(idleTimer);
    if (request.kind === 'startup') {
      socket.write(WELCOME);
      continue;
    }
    if (!ownsBackend) await backend.take();
    ownsBackend = true;
    if (socket.destroyed) break;

    const reply = await backend.answer(request);
    const sent = new Promise((resolve) => socket.write(reply, resolve));
    ownsBackend = request.kind === 'flush' || !endsIdle(reply);
    if (ownsBackend) idleTimer = setInterval(evictIfInTheWay, idleMs);
    else backend.release();
    // A client that does not read gets no more replies to pile up.
    await sent;
  }

  clearInterval(idleTimer);
  socket.destroy();
  if (!ownsBackend) return;
  await backend.rollBack();
  backend.release();
}

/** A reset connection or a garbled message ends that client like any other goodbye. */
async function* untilBroken<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch {
    return;
  }
}
