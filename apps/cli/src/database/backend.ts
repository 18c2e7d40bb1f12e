import type { PGlite } from '@electric-sql/pglite';
import { copyFail, endsReady, query, type Request, SYNC } from './protocol.js';

/** PostgreSQL ignores this unless a COPY is waiting for rows, a wait that PGlite would never leave. */
const REFUSE_COPY = copyFail('the embedded database does not support COPY FROM STDIN');

/** PGlite's one session, which its users take in turns. */
export class Backend {
  private isTaken = false;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly pglite: PGlite) {}

  get isWanted(): boolean {
    return this.waiting.length > 0;
  }

  /** First come, first served. */
  async take(): Promise<void> {
    if (this.isTaken) await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.isTaken = true;
  }

  release(): void {
    const next = this.waiting.shift();
    this.isTaken = next !== undefined;
    next?.();
  }

  async inTurn<Result>(work: (pglite: PGlite) => Promise<Result>): Promise<Result> {
    await this.take();
    try {
      return await work(this.pglite);
    } finally {
      this.release();
    }
  }

  async answer({ kind, bytes }: Request): Promise<Buffer> {
    const reply = await this.execute(Buffer.concat([bytes, REFUSE_COPY]));
    if (kind === 'flush' || endsReady(reply)) return reply;
    // A refused COPY swallows the Sync that came after it.
    return Buffer.concat([reply, await this.execute(SYNC)]);
  }

  /** Undoes whatever a vanished client left open, wherever in an exchange it stopped. */
  async rollBack(): Promise<void> {
    // A Sync first would commit statements that were sent outside BEGIN. After an error only the second ROLLBACK is heard.
    await this.execute(Buffer.concat([query('ROLLBACK'), SYNC, query('ROLLBACK')]));
  }

  private async execute(bytes: Buffer): Promise<Buffer> {
    const reply: Buffer[] = [];
    // Each piece is a view of memory that PGlite is about to reuse.
    const onRawData = (piece: Uint8Array): void => void reply.push(Buffer.from(piece));
    await this.pglite.execProtocolRawStream(bytes, { onRawData, syncToFs: false });
    return Buffer.concat(reply);
  }
}
