import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { socketPath } from '#platform/database/socket-path';
import { isListening, listen, makePrivateFolder, SOCKETS_ARE_FILES } from './local-socket.js';

/** Leaves room for a lock's name within the 100 bytes or so of a socket's path. */
const LONGEST_FOLDER_PATH = 80;

export interface Lock {
  release: () => void;
}

/**
 * Takes a lock on a data folder, or gives null if another process has it.
 * A lock is a listening socket, so it ends with its process however that dies, and no reused pid can fool it.
 */
export function tryLock(dataFolder: string, name: 'app' | 'db'): Promise<Lock | null> {
  const server = createServer((socket) => socket.destroy()).unref();
  return (SOCKETS_ARE_FILES ? lockWithFile : lockWithPipe)(server, dataFolder, `lock-${name}`);
}

/** A pipe's name can be taken only once. */
async function lockWithPipe(server: Server, dataFolder: string, name: string): Promise<Lock | null> {
  try {
    await listen(server, socketPath(dataFolder, name));
    return { release: () => void server.close() };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return null;
    throw error;
  }
}

/** Each contender listens under a name of its own before it looks for others, so two never both win. */
async function lockWithFile(server: Server, dataFolder: string, name: string): Promise<Lock | null> {
  const folder = join(dataFolder, 'run');
  const own = `${name}-${randomBytes(4).toString('hex')}`;
  const release = (): void => {
    server.close();
    rmSync(join(folder, own), { force: true });
  };

  await makePrivateFolder(folder);
  const isContested = await throughShortPath(folder, async (path) => {
    await listen(server, join(path, own));
    for (const other of (await readdir(folder)).filter((file) => file.startsWith(name) && file !== own)) {
      if (await isListening(join(path, other))) return true;
      await rm(join(folder, other), { force: true });
    }
    return false;
  });
  if (isContested) release();
  return isContested ? null : { release };
}

/** A socket's path must be short, yet a lock must lie in the data folder, where every contender will look. */
async function throughShortPath<Result>(folder: string, work: (path: string) => Promise<Result>): Promise<Result> {
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER_PATH) return work(folder);
  const detour = await mkdtemp(join(tmpdir(), 'sheetmill-'));
  try {
    await symlink(folder, join(detour, 'run'));
    return await work(join(detour, 'run'));
  } finally {
    await rm(detour, { recursive: true });
  }
}
