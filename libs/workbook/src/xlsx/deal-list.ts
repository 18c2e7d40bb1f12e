import type { JobLine } from '../threads/job-line.js';
import { AS_WRITTEN } from './row-layout.js';
import type { RowView } from './row-scanner.js';

/** A shared formula of a few bytes may be spelled out in thousands, so a run can need several lists. */
const MOST_TEXT_BYTES = 1 << 19;

export interface RowTarget {
  append: (xml: Uint8Array) => void;
}

/** Says where each row of a run goes and what changes in it, in the form that `row-layout.ts` describes. */
export class DealList {
  /** Write from `used` on, after a call to `reserve`, which may replace the buffer. */
  texts: Buffer = Buffer.allocUnsafeSlow(1 << 16);
  used = 0;
  private run: Buffer = Buffer.alloc(0);
  private words = new Int32Array(1 << 14);
  private count = 1;
  private formulaStart = 0;
  /** Each target's place in `firsts` and `lasts`, which point to its steps. */
  private readonly places = new Map<RowTarget, number>();
  private firsts: number[] = [];
  private lasts: number[] = [];

  get isFull(): boolean {
    return this.used > MOST_TEXT_BYTES;
  }

  /** Rows of this run are named by their positions. Any other row goes into the list whole. */
  begin(run: Buffer): void {
    this.run = run;
  }

  /** Follow it, cell by cell, with `endFormula` for each formula and `string` for each shared string. */
  copy({ bytes, rowStart, rowEnd, cellCount }: RowView, newRow: number, target: RowTarget): void {
    const start = bytes === this.run ? rowStart : this.run.length + this.used;
    if (bytes !== this.run) {
      this.reserve(rowEnd - rowStart);
      this.used += bytes.copy(this.texts, this.used, rowStart, rowEnd);
    }
    this.addStep(target, start, newRow, 2 * cellCount);
    this.words[this.count++] = this.run.length + this.used;
    this.formulaStart = this.used;
  }

  /** What has been written for this formula replaces it. That may be nothing. */
  endFormula(): void {
    this.words[this.count++] = this.used - this.formulaStart;
    this.formulaStart = this.used;
  }

  string(newIndex: number): void {
    this.words[this.count++] = newIndex;
  }

  addWritten(xml: string, target: RowTarget): void {
    this.addStep(target, this.run.length + this.used, AS_WRITTEN, 0);
    this.write(xml);
    this.words[this.count++] = Buffer.byteLength(xml);
  }

  write(xml: string): void {
    this.reserve(Buffer.byteLength(xml));
    this.used += this.texts.write(xml, this.used);
  }

  reserve(length: number): void {
    if (this.used + length <= this.texts.length) return;
    this.texts = Buffer.concat([this.texts.subarray(0, this.used)], 2 * (this.used + length));
  }

  /** Has the list carried out in its turn, and starts the next. */
  async send(line: JobLine): Promise<void> {
    const targets = [...this.places.keys()];
    if (targets.length === 0) return;
    const list = new Int32Array(this.count + targets.length);
    list.set(this.words.subarray(0, this.count));
    list.set(this.firsts, (list[0] = this.count));
    const texts = Buffer.from(this.texts.subarray(0, this.used));
    this.places.clear();
    [this.firsts, this.lasts, this.count, this.used] = [[], [], 1, 0];
    await line.add('deal', [this.run, texts, new Uint8Array(list.buffer)], (dealt) => {
      const ends = new Int32Array(dealt.buffer, dealt.byteOffset, targets.length);
      targets.forEach((target, nth) => target.append(dealt.subarray(ends[nth - 1] ?? ends.byteLength, ends[nth])));
    });
  }

  private addStep(target: RowTarget, start: number, newRow: number, moreWords: number): void {
    const step = this.count;
    if (step + 4 + moreWords > this.words.length) {
      const larger = new Int32Array(2 * (step + 4 + moreWords));
      larger.set(this.words);
      this.words = larger;
    }
    const place = this.places.get(target);
    if (place === undefined) {
      this.places.set(target, this.firsts.push(step) - 1);
      this.lasts.push(step);
    } else this.lasts[place] = this.words[this.lasts[place]] = step;
    this.words[step] = 0;
    this.words[step + 1] = start;
    this.words[step + 2] = newRow;
    this.count += 3;
  }
}
