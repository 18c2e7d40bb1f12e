import { randomBytes, randomInt } from 'node:crypto';
import { ID_LETTERS, SERIAL_LENGTH, TAG_LENGTH } from '#contract';

/** The ids of one part. They are all different, and tell nothing of where a row stands in the source. */
export class RowIds {
  readonly tag = Array.from(randomBytes(TAG_LENGTH), (byte) => ID_LETTERS[byte & 15]).join('');
  private serial = randomInt(2 ** 32) | 0;
  /** With an odd step, no serial comes twice before all have come. */
  private readonly step = randomInt(2 ** 32) | 1;

  next(): string {
    this.serial = (this.serial + this.step) | 0;
    let id = `${this.tag}-`;
    for (let place = 0; place < SERIAL_LENGTH; place++) id += ID_LETTERS[(this.serial >>> (4 * place)) & 15];
    return id;
  }
}
