import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { deflateBlock } from '#workbook';

/** How much may wait to be deflated before the writer has to pause. */
const BACKLOG_BYTES = 8 << 20;

export interface SpilledBlock {
  start: number;
  length: number;
}

/** One file for the deflated blocks of every part, so that neither memory nor descriptors grow with the parts. */
export class Spill {
  private readonly file: number;
  private size = 0;
  private backlog = 0;
  private failure?: Error;
  private wake?: () => void;

  constructor(path: string) {
    this.file = openSync(path, 'w+');
  }

  /** Starts to deflate `bytes`, and calls `release` once they may be overwritten. `drain` before reading the block. */
  add(bytes: Uint8Array, release: () => void): SpilledBlock {
    const block = { start: 0, length: 0 };
    this.backlog += bytes.length;
    void deflateBlock(bytes)
      .then((deflated) => {
        writeFileSync(this.file, deflated);
        block.start = this.size;
        block.length = deflated.length;
        this.size += deflated.length;
        release();
      })
      .catch((error: unknown) => (this.failure ??= error as Error))
      .finally(() => {
        this.backlog -= bytes.length;
        this.wake?.();
      });
    return block;
  }

  /** Lets a slow disk or a busy thread pool slow the writer. */
  keepUp(): Promise<void> {
    return this.waitForBacklog(BACKLOG_BYTES);
  }

  drain(): Promise<void> {
    return this.waitForBacklog(0);
  }

  read({ start, length }: SpilledBlock): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.file, bytes, 0, length, start);
    return bytes;
  }

  async close(): Promise<void> {
    await this.drain().finally(() => closeSync(this.file));
  }

  private async waitForBacklog(bytes: number): Promise<void> {
    while (this.backlog > bytes) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.failure) throw this.failure;
  }
}
