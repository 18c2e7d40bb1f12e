import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';

const BUFFERED_CHARACTERS = 4_000_000;

/** Each part's lines, spilled to one file, so that neither memory nor descriptors grow with the parts. */
export class PartTexts {
  private readonly file: number;
  private readonly waiting: string[][];
  private readonly blocks: { start: number; length: number }[][];
  private buffered = 0;
  private size = 0;

  constructor(path: string, parts: number) {
    this.file = openSync(path, 'w+');
    this.waiting = Array.from({ length: parts }, () => []);
    this.blocks = Array.from({ length: parts }, () => []);
  }

  add(part: number, line: string): void {
    this.waiting[part].push(line);
    if ((this.buffered += line.length) > BUFFERED_CHARACTERS) this.spill();
  }

  *read(part: number): Generator<Buffer> {
    for (const { start, length } of this.blocks[part]) {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.file, bytes, 0, length, start);
      yield bytes;
    }
    yield Buffer.from(this.waiting[part].join(''));
  }

  close(): void {
    closeSync(this.file);
  }

  private spill(): void {
    for (const [part, lines] of this.waiting.entries()) {
      if (lines.length === 0) continue;
      const bytes = Buffer.from(lines.splice(0).join(''));
      writeFileSync(this.file, bytes);
      this.blocks[part].push({ start: this.size, length: bytes.length });
      this.size += bytes.length;
    }
    this.buffered = 0;
  }
}
