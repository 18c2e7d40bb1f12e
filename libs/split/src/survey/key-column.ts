import type { Column } from '#table';
import { keyOf } from '#workbook';
import { PerRow } from './per-row.js';

export const BLANK_KEY = 0;

/** The values of one column, row by row. Each distinct value has a number. */
export class KeyColumn {
  readonly texts = [''];
  /** By row. */
  readonly ids = new PerRow();
  private readonly idByText = new Map([['', BLANK_KEY]]);

  constructor(readonly source: Column) {}

  /** What a message calls it. */
  get name(): string {
    return this.source.title || this.source.letter;
  }

  idOf(shown: string): number {
    const text = keyOf(shown);
    let id = this.idByText.get(text);
    if (id === undefined) this.idByText.set(text, (id = this.texts.push(text) - 1));
    return id;
  }

  textAt(row: number): string {
    return this.texts[this.ids.at(row)];
  }
}
