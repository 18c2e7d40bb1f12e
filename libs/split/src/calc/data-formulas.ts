import { type Area, cellArea, encloses, type Token } from '#workbook';
import type { CommonItem } from '../privacy/common-item.js';
import { literalsIn } from '../privacy/literals.js';
import type { Read } from '../source/formulas/reads.js';
import type { FormulaShape } from '../source/formulas/shape.js';
import type { CalculatedSheet } from './calculation.js';
import type { SheetInPart } from './sheet-in-part.js';

/** What holds for a shape in every row and part. */
interface ShapeReads {
  shape: FormulaShape;
  /** What it reads through names and tables, but for its own row. Undefined if it can never stay live. */
  named: Read[] | undefined;
  /** For each reference, its sheet's id. */
  sheets: string[];
  readsSides: boolean;
  /** For what was typed into it. */
  item: CommonItem | undefined;
}

/**
 * A data row shows the same values in its part as in the source, also after a recalculation. So its formula stays
 * only if the part has every cell that it reads, unchanged.
 */
export class DataFormulas {
  /** After `land`: the formula's row numbers in the part. */
  readonly landed: number[] = [];
  /** The columns in which the current row was given a merged cell's value. They were blank in the source. */
  filledColumns: readonly number[] = [];
  private readonly byColumn: (ShapeReads | undefined)[] = [];
  /** The areas in which a data row may lack cells. */
  private readonly sides: Pick<Area, 'left' | 'right'>[];

  constructor(
    private readonly sheet: CalculatedSheet,
    withheldColumns: ReadonlySet<number>,
  ) {
    const { cleared, pinned, dealt } = sheet.frame;
    const areas = [...cleared, ...pinned].filter(({ top, bottom }) => top <= dealt.last && dealt.first <= bottom);
    this.sides = [...areas, ...[...withheldColumns].map((column) => ({ left: column, right: column }))];
  }

  /** The quick way, for a formula whose spelling stays but for its row numbers. False if it must become its value. */
  land(shape: FormulaShape, column: number, row: number, newRow: number, part: SheetInPart): boolean {
    let verdict = this.byColumn[column];
    if (verdict?.shape !== shape) verdict = this.byColumn[column] = this.judge(shape, part);
    if (!verdict.named || !part.admits(verdict.item)) return false;
    for (const read of verdict.named) if (!part.keeps(read)) return false;

    const { references, rows } = shape;
    for (let nth = 0; nth < references.length; nth++) {
      const { top, bottom } = references[nth];
      const sheet = verdict.sheets[nth];
      if (this.filledColumns.length > 0 && this.readsFilled({ sheet, area: shape.areaOf(references[nth]) }, row))
        return false;
      if (top >= 0 && rows[top] === row && rows[bottom] === row && sheet === this.sheet.id && !verdict.readsSides) {
        this.landed[top] = this.landed[bottom] = newRow;
        continue;
      }
      const area = shape.areaOf(references[nth]);
      const landing = part.keeps({ sheet, area }) && part.neighbours.get(sheet)?.rows.area(area);
      if (!landing) return false;
      if (top >= 0) [this.landed[top], this.landed[bottom]] = [landing.top, landing.bottom];
    }
    return true;
  }

  /** The general way. Gives the `<f>` element, unless it must become its value. */
  rewrite(tokens: readonly Token[], fills: Area | undefined, row: number, part: SheetInPart): string | undefined {
    const reads = this.readsOf(tokens, row, part);
    if (!reads?.every((read) => part.keeps(read) && !this.readsFilled(read, row)) || (fills && !part.rows.holds(fills)))
      return undefined;
    return part.admitsFormula(tokens) ? part.formulaXml(tokens, row, fills) : undefined;
  }

  private readsFilled({ sheet, area }: Read, row: number): boolean {
    return sheet === this.sheet.id && this.filledColumns.some((column) => encloses(area, cellArea(row, column)));
  }

  private judge(shape: FormulaShape, part: SheetInPart): ShapeReads {
    const others = shape.tokens.filter((token) => token.kind !== 'reference' || token.qualifier?.foreign);
    const reads = this.readsOf(others, 0, part);
    const isAside = (area: Area): boolean =>
      this.sides.some(({ left, right }) => left <= area.right && area.left <= right);
    const isOwnRow = ({ sheet, area }: Read): boolean => area.top === 0 && sheet === this.sheet.id && !isAside(area);
    const named = reads?.filter((read) => !isOwnRow(read));
    const sheets = shape.references.map(({ sheet }) => sheet?.toLowerCase() ?? this.sheet.id);
    const readsSides = shape.references.some(({ reference }) => isAside(reference));
    const item = part.items?.formulas.size ? part.items.formulas.get(literalsIn(shape.tokens)) : undefined;
    return { shape, sheets, readsSides, item, named: named?.some(({ area }) => area.top === 0) ? undefined : named };
  }

  private readsOf(tokens: readonly Token[], row: number, { figures }: SheetInPart): Read[] | undefined {
    const reads = figures.names.readsOf(tokens, this.sheet.id, row);
    // A part may show the rows that a filter hid.
    const countsShownRows =
      !this.sheet.isCommon &&
      this.sheet.layout.filtered.length > 0 &&
      tokens.some((token) => token.kind === 'function' && /^(SUBTOTAL|AGGREGATE)$/.test(token.name));
    const moves = reads?.byPosition && !this.sheet.isCommon;
    return moves || countsShownRows ? undefined : reads?.areas;
  }
}
