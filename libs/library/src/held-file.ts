import { randomUUID } from 'node:crypto';
import { chmod, type FileHandle, open, rename, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';

const CHUNK_BYTES = 1 << 20;
const forgotten = new FinalizationRegistry<FileHandle>((handle) => void handle.close());

/** A file that has no name any more, so that it is gone however the process ends. */
export class HeldFile {
  private constructor(private readonly handle: FileHandle) {
    forgotten.register(this, handle, this);
  }

  static async take(path: string): Promise<HeldFile> {
    // Windows may refuse to remove the folder of a deleted file that is still open.
    const outside = join(tmpdir(), `sheetmill-${randomUUID()}`);
    await chmod(path, 0o600);
    await rename(path, outside);
    return new HeldFile(await open(outside).finally(() => unlink(outside)));
  }

  stream(start = 0, bytes = Infinity): Readable {
    return Readable.from(this.chunks(start, start + bytes), { objectMode: false });
  }

  close(): Promise<void> {
    forgotten.unregister(this);
    return this.handle.close();
  }

  private async *chunks(start: number, end: number): AsyncGenerator<Buffer> {
    for (let position = start; position < end;) {
      const length = Math.min(CHUNK_BYTES, end - position);
      const { buffer, bytesRead } = await this.handle.read(Buffer.allocUnsafe(length), 0, length, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }
}
