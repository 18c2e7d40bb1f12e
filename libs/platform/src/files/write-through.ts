import { constants, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { type Readable, Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Each write waits for the disk, so a slow sender's small packets must not each make one. */
const BURST = { bytes: 1 << 20, chunks: 1024 };

/** Holds chunks back, and lets them go together. Joining them would cost a copy. */
function inBursts(): Transform {
  const held: Buffer[] = [];
  let bytes = 0;
  function release(stream: Transform): void {
    for (const chunk of held.splice(0)) stream.push(chunk);
    bytes = 0;
  }
  return new Transform({
    highWaterMark: BURST.bytes,
    transform(chunk: Buffer, _encoding, done) {
      held.push(chunk);
      bytes += chunk.length;
      if (bytes >= BURST.bytes || held.length >= BURST.chunks) release(this);
      done();
    },
    flush(done) {
      release(this);
      done();
    },
  });
}

/** Writes a new file through to the disk while it arrives, so that little is left to flush when it ends. */
export async function writeThrough(path: string, content: Readable): Promise<void> {
  const { O_WRONLY, O_CREAT, O_EXCL, O_DSYNC } = constants;
  const file = await open(path, O_WRONLY | O_CREAT | O_EXCL | O_DSYNC, 0o600);
  await pipeline(content, inBursts(), createWriteStream('', { fd: file, highWaterMark: BURST.bytes * 3 }));
}
