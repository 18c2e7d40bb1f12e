import { copyInto, type Deflated, deflated } from '#workbook';
import type { Spill } from './spill.js';

/** What all the parts' buffers may take together. */
const BUDGET_BYTES = 48 << 20;
const LARGEST_BLOCK = 256 << 10;
const SMALLEST_BLOCK = 4 << 10;

const NO_BUFFER = Buffer.alloc(0);

/** Buffers of one size, used again and again. The more parts there are, the smaller. */
export class BlockPool {
  private readonly size: number;
  private readonly spare: Buffer[] = [];

  constructor(
    readonly spill: Spill,
    writers: number,
  ) {
    this.size = Math.max(SMALLEST_BLOCK, Math.min(LARGEST_BLOCK, Math.floor(BUDGET_BYTES / writers)));
  }

  take(): Buffer {
    return this.spare.pop() ?? Buffer.allocUnsafeSlow(this.size);
  }

  give(buffer: Buffer): void {
    if (buffer !== NO_BUFFER) this.spare.push(buffer);
  }
}

/** Collects XML in a buffer, which is deflated and spilled whenever it is full. */
export class BlockWriter {
  private bytes: Buffer = NO_BUFFER;
  private used = 0;
  private readonly spilled: Deflated[] = [];

  constructor(private readonly pool: BlockPool) {}

  append(xml: Uint8Array): void {
    let rest = xml;
    while (this.used + rest.length > this.bytes.length) {
      const room = this.bytes.length - this.used;
      this.used = copyInto(this.bytes, rest.subarray(0, room), this.used);
      rest = rest.subarray(room);
      this.flush();
      this.bytes = this.pool.take();
    }
    this.used = copyInto(this.bytes, rest, this.used);
  }

  /** Sends what is buffered on its way, and gives the buffer up. */
  flush(): void {
    const { bytes, used, pool } = this;
    if (used > 0) this.spilled.push(pool.spill.add(bytes.subarray(0, used)));
    pool.give(bytes);
    this.bytes = NO_BUFFER;
    this.used = 0;
  }

  /** All that was written. The spill must have drained. */
  async finish(): Promise<Deflated[]> {
    const { bytes, used } = this;
    this.bytes = NO_BUFFER;
    this.used = 0;
    return [...this.spilled, await deflated(bytes.subarray(0, used))];
  }
}
