import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import type { Deflated, LazyBlock } from './deflate.js';

/** A file in which deflated blocks wait, since a zip gives an entry's size in front of it. */
export class BlockFile {
  private readonly file: number;
  private size = 0;

  constructor(path: string) {
    this.file = openSync(path, 'w+');
  }

  /** The same stretch, with its blocks on disk. */
  keep({ crc, size, blocks }: Deflated): Deflated {
    return { crc, size, blocks: blocks.map((block) => ('read' in block ? block : this.write(block))) };
  }

  close(): void {
    closeSync(this.file);
  }

  private write(block: Uint8Array): LazyBlock {
    const [position, length] = [this.size, block.length];
    writeFileSync(this.file, block);
    this.size += length;
    return { length, read: () => this.read(position, length) };
  }

  private read(position: number, length: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.file, bytes, 0, length, position) < length) throw new Error('A file of blocks was cut short');
    return bytes;
  }
}
