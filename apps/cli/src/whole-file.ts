import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CommandError } from './exit.js';

/** The file appears whole or not at all, so a script never picks up half of one, and a failure keeps the old one. */
export async function writeWhole(path: string, content: AsyncIterable<Uint8Array>, mode = 0o666): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const tidy = (): void => rmSync(partial, { force: true });
  const explain = ({ code }: NodeJS.ErrnoException): never => {
    throw new CommandError(`Cannot write ${path} (${code}): close it if it is open, or choose another place.`);
  };

  await mkdir(dirname(path), { recursive: true }).catch(explain);
  const file = await open(partial, 'wx', mode).catch(explain);
  process.once('exit', tidy);
  try {
    await pipeline(content, file.createWriteStream({ flush: true })).catch((error: NodeJS.ErrnoException) => {
      if (error.syscall === 'write') explain(error);
      throw error;
    });
    await rename(partial, path).catch(explain);
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}
