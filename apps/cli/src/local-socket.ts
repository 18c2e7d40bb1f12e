import { once } from 'node:events';
import { chmod, lstat, mkdir, rm } from 'node:fs/promises';
import { connect, type Server } from 'node:net';
import { dirname } from 'node:path';
import { StartupError } from '#platform/settings';

/** Windows has named pipes, which are not files and vanish with their process. */
export const SOCKETS_ARE_FILES = process.platform !== 'win32';

/** Listens where only this user can connect, in place of any socket that a dead process left. */
export async function listenPrivately(server: Server, path: string): Promise<void> {
  if (SOCKETS_ARE_FILES) {
    await makePrivateFolder(dirname(path));
    await rm(path, { force: true });
  }
  await once(server.listen(path), 'listening');
}

async function makePrivateFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // It may lie in the shared temporary folder, where anyone could have made it first.
  if ((await lstat(folder)).uid !== process.getuid?.()) {
    throw new StartupError(`The folder ${folder} belongs to another user: run Sheetmill as that user, or remove it.`);
  }
  await chmod(folder, 0o700);
}

export async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}
