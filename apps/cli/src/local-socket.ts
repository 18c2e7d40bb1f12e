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
  await listen(server, path);
}

export async function listen(server: Server, path: string): Promise<void> {
  await once(server.listen(path), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE') throw error;
    // Such as a network share, a FAT disk, or a Windows drive seen from WSL.
    throw new StartupError(
      `Cannot make a socket in ${dirname(path)} (${error.code}): set SHEETMILL_DATA to a folder on this system’s own disk.`,
    );
  });
}

export async function makePrivateFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // Root would leave files that the owner cannot use, and in the temporary folder anyone could have come first.
  if ((await lstat(folder)).uid !== process.getuid?.()) {
    throw new StartupError(`The folder ${folder} belongs to another user: run Sheetmill as that user.`);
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
