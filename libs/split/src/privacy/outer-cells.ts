/** Makes items of the cells that are no data: titles, totals, notes, bands, and remarks beside the rows. */
import type { Doubt } from '#contract';
import { amountIn, amountInWordsAt, equalsSum, labelIn } from '#table';
import { type Area, type Cell, cellArea, encloses, formatCellRef, shownText, type Token } from '#workbook';
import type { Remark } from '../survey/remarks.js';
import type { CommonItem } from './common-item.js';
import { literalsIn, textsIn } from './literals.js';
import { isRound, kindOfNumber, type Numeral, numeralsIn } from './numerals.js';
import { proofOf, reworded, type FigureSetting, shareOf, standingOf } from './rewording.js';
import { DECIMAL_MARKS, spanOf, Sums } from './sums.js';
import { type DataCells, headsData, tellingHeadingsOf } from './tables.js';

export type OuterCell = Remark;

/** What only a workbook's formulas can tell of a cell. */
export interface Findings {
  /** Its formula reads the table, so its value is each part's own. */
  isLive?: boolean;
  /** Formulas need it: those of the data rows, or as a rate those of the totals. */
  isConstant?: boolean;
  doubt?: Doubt;
}

export interface CellItem extends CommonItem {
  /** For a typed figure that is worked out anew. */
  shownIn?: (part: number) => string | number;
  /** On a summary: the label of its row. A part that may not see that does not have the row. */
  bearer?: CommonItem;
}

export interface Surrounds {
  /** In front of a cell's reference. */
  prefix: string;
  /** Other tables that the sender chose to keep. They are not judged. */
  kept: readonly Area[];
  /** Beside the data rows, and in every part. */
  pinned: readonly Area[];
  /** By band, subtotal or note between the data rows: the parts that get it. */
  groupRows: ReadonlyMap<number, readonly number[]>;
  /** The label that a cell stands behind, where that is not simply the first of its row. */
  headOf?: (cell: OuterCell) => OuterCell | undefined;
}

type Content = Omit<CellItem, 'place' | 'where' | 'audience'>;

export const cellKey = (row: number, column: number): number => row * 2 ** 15 + column;

const isIn = (areas: readonly Area[], { row, column }: OuterCell): boolean =>
  areas.some((area) => encloses(area, cellArea(row, column)));

const wordsOf = (cell: OuterCell | undefined): string => (cell?.shown?.type === 'text' ? cell.shown.value.trim() : '');

const isFigure = ({ kind }: Numeral): boolean => kind === 'figure';

/** As in `Over 90 days`, `Tax 19%` and `Up to 5,000`. */
const mayBeLimit = (numeral: Numeral): boolean =>
  !isFigure(numeral) || Math.abs(numeral.point) < 1000 || isRound(numeral.point);

const isTyped = ({ formula }: OuterCell): boolean =>
  !formula || !!formula.tokens?.every(({ kind }) => kind !== 'reference' && kind !== 'name' && kind !== 'table');

/** One sheet's filled cells outside its data. */
export class OuterCells {
  private readonly byKey: Map<number, OuterCell>;
  /** In its row: the nearest filled cell to its left, and the first. */
  private readonly neighbours = new Map<OuterCell, { previous: OuterCell; first: OuterCell }>();
  private readonly sums: Sums;
  private readonly tellingHeadings: ReadonlySet<string>;

  private constructor(
    cells: readonly OuterCell[],
    private readonly data: DataCells,
    private readonly surrounds: Surrounds,
  ) {
    const sorted = cells.toSorted((one, other) => one.row - other.row || one.column - other.column);
    this.byKey = new Map(sorted.map((cell) => [cellKey(cell.row, cell.column), cell]));
    for (const [at, cell] of sorted.entries()) {
      const previous = sorted[at - 1] as OuterCell | undefined;
      if (previous?.row !== cell.row || isIn(surrounds.pinned, previous) !== isIn(surrounds.pinned, cell)) continue;
      this.neighbours.set(cell, { previous, first: this.neighbours.get(previous)?.first ?? previous });
    }
    this.sums = new Sums(data);
    this.tellingHeadings = tellingHeadingsOf(data.survey);
  }

  static async read(cells: readonly OuterCell[], data: DataCells, surrounds: Surrounds): Promise<OuterCells> {
    const outer = new OuterCells(cells, data, surrounds);
    if (cells.some((cell) => outer.mayShowSum(cell))) await outer.sums.read();
    return outer;
  }

  /** Undefined for a cell that needs no verdict. */
  itemOf(cell: OuterCell, findings: Findings = {}): CellItem | undefined {
    const { row, column } = cell;
    const { prefix, kept, pinned, groupRows } = this.surrounds;
    const role = this.roleOf(cell);
    if (isIn(kept, cell) || (role === 'header' && headsData(column, this.data) && !this.isHeading(cell)))
      return undefined;
    const place = { place: 'cell', where: prefix + formatCellRef(row, column) } as const;
    if (role === 'data') return { ...place, audience: [this.data.partOf(row)], ...this.remarkOf(cell, findings) };

    const audience = isIn(pinned, cell) ? undefined : groupRows.get(row);
    const content = this.contentOf(cell, findings);
    // A column's title may have a figure, and so may the band of one part's rows, as in `Account 4711`.
    const isWorded = /\p{L}/u.test(content.text);
    const isOwn = this.isHeading(cell)
      ? isWorded && numeralsIn(content.text).every(mayBeLimit)
      : role === 'header'
        ? isWorded && this.data.survey.facts.has(column)
        : role === 'band' && audience?.length === 1;
    // What stands behind a bare name is said of its bearer.
    const first = this.surrounds.headOf ? this.surrounds.headOf(cell) : this.neighbours.get(cell)?.first;
    const head = role === 'header' || first === cell ? '' : wordsOf(first);
    const bearer = labelIn(head) || numeralsIn(head).some(isFigure) ? '' : head;
    return {
      ...place,
      ...content,
      audience,
      isTitle: role === 'title' || role === 'header',
      figures: content.figures ?? (isOwn ? 'own' : undefined),
      settings: [content.settings ?? '', bearer].join('\n').trim(),
    };
  }

  private roleOf(cell: OuterCell): ReturnType<DataCells['survey']['roleOf']> {
    return isIn(this.surrounds.pinned, cell) ? 'note' : this.data.survey.roleOf(cell.row);
  }

  /** It stands in an upper row of the header, where a note or a total may stand as well as the name of some columns. */
  private isHeading(cell: OuterCell): boolean {
    const { headerRow, columns } = this.data.survey;
    if (cell.row >= headerRow || this.roleOf(cell) !== 'header' || !headsData(cell.column, this.data)) return false;
    const shown = shownText(cell.shown).replace(/\s+/g, ' ').trim();
    if (columns.some(({ column, title }) => column === cell.column && title === shown)) return false;
    return !this.tellingHeadings.has(shown) || !numeralsIn(shown).every(mayBeLimit);
  }

  private mayShowSum(cell: OuterCell): boolean {
    const role = this.roleOf(cell);
    if (!isTyped(cell) || role === 'data' || (role === 'header' && !this.isHeading(cell))) return false;
    const { facts, spans } = this.data.survey;
    const isSum = (numeral: Numeral): boolean =>
      [...facts.values()].some(({ sum }) => DECIMAL_MARKS.some((mark) => equalsSum(numeral[mark], sum[mark])));
    return numeralsOf(cell.shown).numerals.some((numeral) => spans.has(cell.row) || isSum(numeral));
  }

  /** An untitled cell that touches a row is that row's, and so is one under a title of its own. */
  private remarkOf(cell: OuterCell, { doubt, isConstant }: Findings): Content {
    const { left, right, columns } = this.data.survey;
    const { text, numerals, isAlone } = numeralsOf(cell.shown);
    const step = cell.column > right ? -1 : 1;
    let next = cell.column;
    while ((next < left || next > right) && this.byKey.has(cellKey(cell.row, next))) next += step;
    const isOwn = (left <= next && next <= right) || columns.some((each) => each.column === cell.column && each.title);
    const figures = isConstant && isAlone ? 'constant' : isOwn ? 'own' : undefined;
    return { text, numerals, doubt, figures };
  }

  private contentOf(cell: OuterCell, { isLive, isConstant, doubt }: Findings): Content {
    const { row, column, shown, formula } = cell;
    const { survey } = this.data;
    const tokens = formula?.tokens ?? [];
    if (isLive && !doubt) return contentOfFormula(tokens);
    const isBeside = isIn(this.surrounds.pinned, cell);
    const above = isBeside || row - 1 !== survey.headerRow ? this.byKey.get(cellKey(row - 1, column)) : undefined;
    const labels = [wordsOf(this.neighbours.get(cell)?.previous), wordsOf(above)];
    const { text, numerals: found, isAlone } = numeralsOf(shown, labels[0]);
    if (doubt) return { text: text || formulaOf(tokens), numerals: [], doubt };

    const isTotal = ['total', 'subtotal'].includes(this.roleOf(cell));
    const setting: FigureSetting = { text, isAlone, column, labels, isResult: isTotal || !!shown?.wasFormula };
    const span = isBeside ? survey.body : spanOf(row, survey);
    const proofs = isTyped(cell) ? found.flatMap((numeral) => proofOf(numeral, setting, span, this.sums) ?? []) : [];
    const isProven = (numeral: Numeral): boolean => proofs.some((proof) => proof.numeral === numeral);
    const asFigure = (numeral: Numeral): Numeral =>
      isProven(numeral) || standingOf(numeral, setting).isFigure ? { ...numeral, kind: 'figure' } : numeral;
    const rest = found.filter((numeral) => !isProven(numeral)).map(asFigure);
    if (proofs.length > 0 && !rest.some(isFigure)) {
      const shownIn = (part: number): string | number =>
        typeof shown?.value === 'number' ? shareOf(proofs[0], part) : reworded(text, proofs, part);
      const words = proofs.reduceRight(
        (left, { numeral }) => `${left.slice(0, numeral.start)} ${left.slice(numeral.end)}`,
        text,
      );
      return { text, words, numerals: rest, figures: 'recomputed', shownIn };
    }
    // What a formula that is gone had worked out may tell of any row.
    if (shown?.wasFormula) return { text, numerals: [], doubt: 'unknown_formula' };
    const figures = isConstant && isAlone && !isTotal ? 'constant' : undefined;
    return { text, numerals: found.map(asFigure), figures, settings: literalsIn(tokens) };
  }
}

const formulaOf = (tokens: readonly Token[]): string =>
  tokens.length > 0 ? `=${tokens.map(({ text }) => text).join('')}` : '';

/** A formula's value is worked out anew, but a name or a figure that was typed into it would stay. */
function contentOfFormula(tokens: readonly Token[]): Content {
  const hasFigure = (typed: string): boolean =>
    /\p{L}/u.test(typed) && numeralsIn(typed).some((numeral) => isFigure(numeral) && numeral.point !== 0);
  const doubt = textsIn(tokens).some(hasFigure) ? 'figure' : undefined;
  return { text: literalsIn(tokens), formula: formulaOf(tokens), figures: 'own', doubt };
}

/** `label` may say that a number in the next cell is a phone's or an account's, or that it spells an amount. */
function numeralsOf(shown: Cell | undefined, label = ''): { text: string; numerals: Numeral[]; isAlone: boolean } {
  const text = shown?.type === 'text' ? shown.value : shownText(shown).trim();
  const alone = (kind: Numeral['kind'], point: number, comma = point): ReturnType<typeof numeralsOf> => {
    return { text, numerals: [{ kind, point, comma, start: 0, end: text.length }], isAlone: true };
  };
  if (shown?.type === 'date' && shown.format.pattern.includes('[h')) return alone('figure', shown.value);
  if (shown?.type !== 'text' && shown?.type !== 'number') return { text, numerals: [], isAlone: false };

  if (label !== '' && amountInWordsAt(`${label} ${text}`) === label.length + 1) return alone('figure', NaN);
  const amount = shown.type === 'number' ? { point: shown.value, comma: shown.value } : amountIn(text.trim());
  const numerals = numeralsIn(text);
  if (!amount || (shown.type === 'text' && numerals.length !== 1)) return { text, numerals, isAlone: false };
  const written = numeralsIn(`${label}\t${text}`).findLast(({ start }) => start > label.length)?.kind;
  const stored = shown.type === 'number' && written !== 'code' ? kindOfNumber(shown.value) : undefined;
  return alone(stored === 'figure' ? stored : (written ?? stored ?? 'figure'), amount.point, amount.comma);
}
