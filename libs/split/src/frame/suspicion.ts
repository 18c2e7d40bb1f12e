import { keyOf, shownText } from '#workbook';
import { plainSpelling } from '../plan/similar-keys.js';
import type { SourceCell } from '../source-row.js';
import type { Body } from '../survey/body.js';
import { namesFigure, readsLikeNote } from '../survey/wording.js';
import { type Block, rowsOf } from './blocks.js';

const MOST_KEYS_SEARCHED = 2000;
const SPACED_LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;

const textOf = ({ value }: SourceCell): string => (typeof value === 'string' ? value : '');
const isNumber = ({ shown, formula }: SourceCell): boolean => shown?.type === 'number' || (!shown && !!formula);

/** Tells what may hold other groups' data from a title, a total or a note. */
export class Suspicion {
  private readonly keys = new Set<string>();

  constructor(private readonly body: Body) {
    for (const column of body.log.keys) {
      const ids = new Set<number>();
      for (let row = body.first; row <= body.last; row++) if (body.isData(row)) ids.add(column.ids.at(row));
      // A number or a date as a key would match too much by chance.
      for (const id of ids) if (/\p{L}/u.test(column.texts[id])) this.keys.add(plainSpelling(column.texts[id]));
    }
  }

  /** A cell is a key, or gives a figure for one, as in "North: 120". */
  namesKey(block: Block): boolean {
    return block.some((cell) => {
      const text = plainSpelling(keyOf(shownText(cell.shown)));
      return this.isKey(cell) || (/\d/.test(text) && textOf(cell) !== '' && this.mentionsKey(text));
    });
  }

  isKey(cell: SourceCell): boolean {
    return this.keys.has(plainSpelling(keyOf(shownText(cell.shown))).replace(/\s*:$/, ''));
  }

  /** `underHeader`: the block stands in the table's own columns, where a single row may be a stray data row. */
  looksLikeData(block: Block, underHeader: boolean): boolean {
    const rows = rowsOf(block).filter(
      (cells) => cells.length >= 2 && !cells.some((cell) => readsLikeNote(textOf(cell))),
    );
    const records = rows.filter((cells) => cells.some(isNumber) && !namesFigure(textOf(cells[0])));
    const hasHeader = rows.length > 0 && !rows[0].some(isNumber);
    const dense = Math.max(3, 0.6 * this.body.usual.filled);
    return (
      records.length >= (hasHeader ? 2 : 3) ||
      rows.filter((cells) => cells.length >= 3 && !namesFigure(textOf(cells[0]))).length >= 3 ||
      (underHeader &&
        records.some((cells) => cells.length >= dense && cells.some((cell) => !cell.formula && isNumber(cell))))
    );
  }

  private mentionsKey(text: string): boolean {
    if (this.keys.size > MOST_KEYS_SEARCHED) return false;
    for (const key of this.keys) {
      const at = key.length < 2 ? -1 : text.indexOf(key);
      if (at < 0) continue;
      const isSpaced = SPACED_LETTER.test(key);
      if (!isSpaced || ![text[at - 1], text[at + key.length]].some((next) => SPACED_LETTER.test(next ?? '')))
        return true;
    }
    return false;
  }
}
