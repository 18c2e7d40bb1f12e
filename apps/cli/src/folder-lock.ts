import { randomBytes } from 'node:crypto';
import { readdir, realpath, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { socketPath } from '#platform/database/connection';
import { isListening, listenPrivately, SOCKETS_ARE_FILES } from './local-socket.js';

export interface Lock {
  release: () => void;
}

/**
 * Takes a lock on a data folder, or gives null if another process has it.
 * A lock is a listening socket, so it ends with its process however that dies, and no reused pid can fool it.
 * Each contender listens under a name of its own before it looks for others, so two never both win.
 */
export async function tryLock(dataFolder: string, name: 'app' | 'db'): Promise<Lock | null> {
  const suffix = SOCKETS_ARE_FILES ? randomBytes(4).toString('hex') : 'lock';
  const path = socketPath(await realpath(dataFolder), `${name}-${suffix}`);
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await listenPrivately(server, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return null;
    throw error;
  }
  const lock = { release: (): void => void server.close() };
  if (!SOCKETS_ARE_FILES || !(await hasRival(path, name))) return lock;
  lock.release();
  return null;
}

async function hasRival(ownPath: string, name: string): Promise<boolean> {
  const folder = dirname(ownPath);
  const others = (await readdir(folder)).filter((file) => file.startsWith(`${name}-`) && file !== basename(ownPath));
  for (const other of others) {
    if (await isListening(join(folder, other))) return true;
    await rm(join(folder, other), { force: true });
  }
  return false;
}
