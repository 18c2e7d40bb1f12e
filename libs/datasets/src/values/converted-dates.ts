import { fromSerial } from './dates.js';
import { speaksFor } from './convention.js';
import { type Entry, LIKELY_SERIAL } from './value-reader.js';

const YEAR_FIRST = /^(\d{4})-(\d\d)-(\d\d)(?=$|[ T])/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)(?:$|\s)/;
/** A list that people typed may mix spellings, so a few such texts are no sign. */
const LEAST_TEXTS = 3;

function spelled(entry: Entry): string {
  const typed = String(entry).trim();
  return (LIKELY_SERIAL.test(typed) && fromSerial(Number(typed))) || typed;
}

/**
 * An Excel that expects the month first turns 04/03/2025 into 3 April, and leaves 25/03/2025 as text; or the other way
 * round. This finds a column with that pattern: no real date is past the 12th, and no text could be a date to Excel.
 */
export class ConvertedDates {
  /** The dates that would be another day with day and month swapped, and those that would be none. */
  private readonly swappable = { cells: 0, texts: 0 };
  private pastTwelfth = 0;
  /** The texts that such an Excel would have left, and those that it would have converted. */
  private left = 0;
  private unconverted = 0;
  readonly sample = { converted: '', left: '' };

  observe(entry: Entry, isText: boolean): void {
    const typed = spelled(entry);
    const [converted, , month, day] = YEAR_FIRST.exec(typed) ?? [];
    if (converted) {
      if (Number(day) > 12) this.pastTwelfth++;
      else if (day !== month) {
        this.swappable[isText && typed === entry ? 'texts' : 'cells']++;
        this.sample.converted ||= converted;
      }
      return;
    }
    const parts = YEAR_LAST.exec(typed)?.slice(1).map(Number);
    if (!parts) return;
    if (Math.max(...parts) <= 12) this.unconverted++;
    else {
      this.left++;
      this.sample.left ||= typed.slice(0, 40);
    }
  }

  /** Nothing shows that its dates are as they were typed. Another column may show that they are not. */
  get mayBeSwapped(): boolean {
    const { cells, texts } = this.swappable;
    const isSuspect = cells > 0 || texts >= (this.left > 0 ? LEAST_TEXTS : Infinity);
    return isSuspect && !speaksFor(this.pastTwelfth, cells + texts);
  }

  get isHalfConverted(): boolean {
    return this.mayBeSwapped && !speaksFor(this.unconverted, this.left);
  }
}

export function withDayAndMonthSwapped(entry: Entry): Entry {
  const typed = spelled(entry);
  const day = YEAR_FIRST.exec(typed)?.[3];
  return Number(day) <= 12 ? typed.replace(YEAR_FIRST, '$1-$3-$2').replace('T00:00:00', '') : entry;
}
