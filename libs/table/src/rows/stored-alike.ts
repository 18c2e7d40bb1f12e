import { CellType, type RowView, type Workbook } from '#workbook';
import { Kind, type RowShape } from './row-shape.js';

const FAMILIAR = 30;
const MOST_WAYS = 1_000;
/** With fewer, a row may be a total, and its words must be read. */
const LEAST_WORDS = 4;

/** One way in which records are stored: the same columns, types and styles. */
interface Way {
  cellCount: number;
  records: number;
  /** Which of a row's cells are amounts. */
  figures: number[];
}

/**
 * Knows a workbook's record by how it is stored, without reading its texts. In a long table they are mostly new, and
 * reading them takes a third of the pass.
 */
export class StoredAlike {
  private readonly ways = new Map<number, Way>();
  private hash = 0;

  /** The row's amounts, if many records were stored just so and its texts begin as words do. */
  figuresOf(view: RowView, { strings }: Workbook): readonly number[] | undefined {
    const { cellCount, column, type, style, stringIndex, formulaStart, formulaEnd } = view;
    let hash = 0;
    let hasOnlyWords = true;
    for (let at = 0; at < cellCount; at++) {
      const storage = (column[at] << 4) | (type[at] << 1) | Number(formulaEnd[at] > formulaStart[at]);
      hash = Math.imul(Math.imul(hash, 0x01000193) + storage, 0x01000193) + style[at];
      if (type[at] === CellType.SharedString) hasOnlyWords &&= beginsLetter(strings.initial(stringIndex[at]));
    }
    const way = this.ways.get((this.hash = hash & 0x3fffffff));
    return hasOnlyWords && way?.cellCount === cellCount && way.records >= FAMILIAR ? way.figures : undefined;
  }

  /** The row that `figuresOf` saw last has been read, and is a record. */
  learn({ cellCount, column, type }: RowView, shape: RowShape): void {
    if (shape.words < LEAST_WORDS || shape.figures === 0 || shape.outside.length > 0) return;
    const known = this.ways.get(this.hash);
    if (known ? known.records >= FAMILIAR : this.ways.size >= MOST_WAYS) return;
    const figures: number[] = [];
    for (let at = 0, read = 0; at < cellCount; at++) {
      if (type[at] === CellType.Blank) continue;
      if (shape.columns[read] !== column[at]) return;
      const kind = shape.kindAt(read++);
      if (type[at] === CellType.Number) {
        if (kind === Kind.Figure) figures.push(at);
      } else if (kind !== Kind.Word || (type[at] !== CellType.SharedString && type[at] !== CellType.Boolean)) return;
    }
    this.ways.set(this.hash, { cellCount, figures, records: (known?.records ?? 0) + 1 });
  }
}

/** By its first byte in UTF-8: the ranges of spaces, dashes and currency signs are left out. */
const beginsLetter = (first: number): boolean =>
  ((first | 0x20) - 0x61) >>> 0 < 26 || (first >= 0xc3 && first <= 0xe1) || (first >= 0xe4 && first <= 0xed);
