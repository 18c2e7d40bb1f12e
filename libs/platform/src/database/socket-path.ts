import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LONGEST_SOCKET_PATH = 100;

/** Where a local server of this data folder listens. Whoever listens makes the socket's folder, with mode 0700. */
export function socketPath(dataFolder: string, name: string): string {
  // A link, or another letter case on Windows and macOS, must lead to the same server.
  const folder = existsSync(dataFolder) ? realpathSync.native(dataFolder) : dataFolder;
  const unique = `sheetmill-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${unique}-${name}`;
  const beside = join(folder, 'run', `${name}.sock`);
  return Buffer.byteLength(beside) <= LONGEST_SOCKET_PATH ? beside : join(tmpdir(), unique, `${name}.sock`);
}
