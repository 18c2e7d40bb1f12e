import { type Area, keyOf, overlaps, shownText } from '#workbook';
import { plainSpelling } from '../plan/similar-keys.js';
import type { SourceCell } from '../source-row.js';
import type { SplitSheet } from '../source-sheet.js';
import type { Body } from '../survey/body.js';
import { hasWords, mentions, namesFigure, readsLikeNote } from '../survey/wording.js';
import { areaOf, type Block, rowsOf } from './blocks.js';

const MOST_KEYS_SEARCHED = 2000;

const textOf = ({ value }: SourceCell): string => (typeof value === 'string' ? value : '');
const spellingOf = ({ shown }: SourceCell): string => plainSpelling(keyOf(shownText(shown)));
const placeOf = ({ row, column }: Pick<SourceCell, 'row' | 'column'>): string => `${row},${column}`;
const isNumber = ({ shown, formula }: SourceCell): boolean => shown?.type === 'number' || (!shown && !!formula);

/** The rows of several cells that are neither notes nor totals. */
const recordsIn = (block: Block): Block[] =>
  rowsOf(block).filter(
    (row) => row.length >= 2 && !namesFigure(textOf(row[0])) && !row.some((cell) => readsLikeNote(textOf(cell))),
  );

/** The numbers and formulas that have a label such as `Total` to their left or above them. */
function labelledFigures(block: Block): [label: SourceCell, figure: SourceCell][] {
  const labels = new Map(block.filter((cell) => namesFigure(textOf(cell))).map((cell) => [placeOf(cell), cell]));
  return block.filter(isNumber).flatMap((figure) => {
    const { row, column } = figure;
    const label = labels.get(placeOf({ row, column: column - 1 })) ?? labels.get(placeOf({ row: row - 1, column }));
    return label ? [[label, figure]] : [];
  });
}

export const holdsTotal = (block: Block): boolean => labelledFigures(block).length > 0;
export const holdsOnlyTotals = (block: Block): boolean => new Set(labelledFigures(block).flat()).size === block.length;

/** Tells what may hold other groups' data from a title, a total or a note. */
export class Suspicion {
  private knownKeys?: Set<string>;

  constructor(private readonly sheet: SplitSheet) {}

  /** For a block above or below the data rows. */
  fallsOn(block: Block): boolean {
    const isBelowHeader = block[0].row > this.sheet.table.header.bottom;
    return (
      this.isDeclared(areaOf(block)) ||
      block.some((cell) => this.isKey(cell) || this.givesFigureForKey(cell)) ||
      this.looksLikeData(block) ||
      (isBelowHeader && recordsIn(block).some((row) => this.isStrayRow(row)))
    );
  }

  /** It touches a pivot table, or another Excel table than the one that is split. */
  isDeclared(area: Area): boolean {
    const { layout, table } = this.sheet;
    const own = { top: table.header.bottom, bottom: table.body.first, left: table.left, right: table.right };
    return [...layout.pivots, ...layout.tables.map((other) => other.area)].some(
      (other) => overlaps(other, area) && !overlaps(other, own),
    );
  }

  isKey(cell: SourceCell): boolean {
    return this.keys.has(spellingOf(cell).replace(/\s*:$/, ''));
  }

  looksLikeData(block: Block): boolean {
    const records = recordsIn(block);
    const hasHeader = records.length > 0 && !records[0].some(isNumber);
    return (
      records.filter((row) => row.some(isNumber)).length >= (hasHeader ? 2 : 3) ||
      records.filter((row) => row.length >= 3).length >= 3
    );
  }

  /** It is about as full as a data row, or has a key and values of the kinds that their columns hold. */
  private isStrayRow(row: Block): boolean {
    const { body, numberColumns, left, right } = this.sheet.table;
    const typed = row.filter(({ formula, column }) => !formula && left <= column && column <= right);
    if (typed.some(isNumber) && row.length >= Math.max(3, 0.6 * body.usual.filled)) return true;
    const isKeyCell = (cell: SourceCell): boolean => body.log.keys.some(({ column }) => column === cell.column);
    const fitsColumn = ({ value, column }: SourceCell): boolean =>
      (typeof value === 'number') === numberColumns.has(column);
    return (
      typed.length >= 2 &&
      typed.every(fitsColumn) &&
      typed.some((cell) => isKeyCell(cell) && hasWords(spellingOf(cell)))
    );
  }

  /** As in "North: 120". */
  private givesFigureForKey(cell: SourceCell): boolean {
    const text = spellingOf(cell);
    if (textOf(cell) === '' || !/\d/.test(text) || this.keys.size > MOST_KEYS_SEARCHED) return false;
    return [...this.keys].some((key) => mentions(text, key));
  }

  private get keys(): Set<string> {
    return (this.knownKeys ??= keySpellings(this.sheet.table.body));
  }
}

/** But for numbers and dates, which would match too much by chance. */
function keySpellings(body: Body): Set<string> {
  const texts = body.log.keys.flatMap((column) => {
    const isUsed = new Uint8Array(column.texts.length);
    for (let row = body.first; row <= body.last; row++) if (body.isData(row)) isUsed[column.ids.at(row)] = 1;
    return column.texts.filter((text, id) => isUsed[id] && /\p{L}/u.test(text));
  });
  return new Set(texts.map(plainSpelling));
}
