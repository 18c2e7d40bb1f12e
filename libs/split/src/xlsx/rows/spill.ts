import { BlockFile, type Deflated, deflated } from '#workbook';

/** One file for the deflated rows of every part, so that neither memory nor descriptors grow with the parts. */
export class Spill {
  private readonly file: BlockFile;
  private readonly underWay = new Set<Promise<unknown>>();
  private failure?: Error;

  constructor(path: string) {
    this.file = new BlockFile(path);
  }

  /** Gives the stretch at once, but `drain` before reading it. The bytes may be overwritten. */
  add(bytes: Uint8Array): Deflated {
    const stretch: Deflated = { crc: 0, size: 0, blocks: [] };
    const kept = deflated(bytes)
      .then((result) => Object.assign(stretch, this.file.keep(result)))
      .catch((error: unknown) => (this.failure ??= error as Error))
      .finally(() => this.underWay.delete(kept));
    this.underWay.add(kept);
    return stretch;
  }

  /** Throws what went wrong meanwhile, such as a full disk. */
  check(): void {
    if (this.failure) throw this.failure;
  }

  async drain(): Promise<void> {
    await Promise.all(this.underWay);
    this.check();
  }

  async close(): Promise<void> {
    await this.drain().finally(() => this.file.close());
  }
}
