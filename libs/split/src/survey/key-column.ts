import { keyOf, totalLabelOf } from '#workbook';
import { PerRow } from './per-row.js';
import { hasWords } from './wording.js';

export const BLANK_KEY = 0;

/** The values of one column that a sheet is split by. Each distinct value has a number. */
export class KeyColumn {
  readonly texts = [''];
  /** By row. */
  readonly ids = new PerRow();
  private readonly idByText = new Map([['', BLANK_KEY]]);
  private readonly doubtful = [true];
  private readonly uses = [0];

  constructor(
    readonly column: number,
    readonly title: string,
  ) {}

  idOf(shown: string): number {
    const text = keyOf(shown);
    let id = this.idByText.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.idByText.set(text, id);
      this.doubtful.push(!hasWords(text) || text === this.title || totalLabelOf(text) !== undefined);
      this.uses.push(0);
    }
    return id;
  }

  /** Sets a row's value. A merged cell does that again for each row that it covers. */
  put(row: number, id: number): void {
    this.ids.set(row, id);
    this.uses[id]++;
  }

  textAt(row: number): string {
    return this.texts[this.ids.at(row)];
  }

  /** Blank, a filler, the column's own title or a word for a total: the row may be no data row. */
  isDoubtful(row: number): boolean {
    return this.doubtful[this.ids.at(row)];
  }

  /** The row has a real value that other rows have too. */
  isCommon(row: number): boolean {
    const id = this.ids.at(row);
    return !this.doubtful[id] && this.uses[id] > 1;
  }
}
