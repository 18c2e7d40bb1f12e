import { totalLabelOf } from '#table';
import { keyOf } from '#workbook';
import type { Group } from '../groups.js';
import { looseSpelling } from '../similar-keys.js';

/** One value of one of the key's columns. */
export interface KeyLabel {
  /** Which of the key's columns. */
  readonly nth: number;
  readonly parts: number[];
}

/** Tells the texts that are a part's key, or the label of its total. */
export class KeyLabels {
  private readonly exact = new Map<string, KeyLabel>();
  private readonly similar = new Map<string, KeyLabel>();

  constructor(parts: readonly Group[]) {
    const add = (labels: Map<string, KeyLabel>, spelling: string, nth: number, part: number): void => {
      const label = labels.get(spelling) ?? { nth, parts: [] };
      if (spelling === '' || label.parts.at(-1) === part) return;
      labels.set(spelling, label);
      label.parts.push(part);
    };
    for (const [part, { key, members = [] }] of parts.entries()) {
      for (const [nth, value] of [key, ...members].flatMap((each) => [...each.entries()])) {
        add(this.exact, value, nth, part);
        add(this.similar, looseSpelling(value), nth, part);
      }
    }
  }

  find(shown: string): KeyLabel | undefined {
    const spelling = looseSpelling(keyOf(shown)).replace(/\s*:$/, '');
    return (
      this.exact.get(keyOf(shown)) ??
      this.similar.get(spelling) ??
      this.similar.get(totalLabelOf(spelling)?.group ?? '')
    );
  }
}
