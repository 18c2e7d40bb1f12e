import { type Area, LAST_COLUMN } from '../../formula/references.js';
import { type ForeignCell, LOST_FORMULA } from '../target/content.js';
import { type FormulaLinks, isPointer, type ParsedFormula, spellFormula } from './parsed-formula.js';

/** A cell whose formula is still to be spelled. */
export interface BinaryCell extends ForeignCell {
  parsed?: ParsedFormula;
}

/** One formula for many cells. It follows the record of the first, to which the others point. */
export interface CommonFormula {
  kind: 'shared' | 'array';
  area: Area;
  formula: ParsedFormula;
}

const placeOf = (row: number, column: number): number => row * LAST_COLUMN + column;

/** Gives the cells of an xls's or xlsb's sheet their formulas, each spelled out for its own cell. */
export class CellFormulas {
  private readonly common = new Map<number, CommonFormula>();

  constructor(
    private readonly links: FormulaLinks,
    private readonly sheet: string,
  ) {}

  /** `row` and `column` are those of the cell that it follows. */
  add(row: number, column: number, { formula: { tokens, extra }, ...rest }: CommonFormula): void {
    // Copies, so that the chunk which they lie in is not kept.
    const common = { ...rest, formula: { tokens: Buffer.from(tokens), extra: Buffer.from(extra) } };
    this.common.set(placeOf(row, column), common).set(placeOf(rest.area.top, rest.area.left), common);
  }

  spell(cell: BinaryCell, row: number): void {
    const { parsed, column } = cell;
    if (!parsed) return;
    const { links, sheet } = this;
    if (!isPointer(parsed)) {
      cell.formula = spellFormula(parsed, links, { row, column, sheet, kind: 'cell' });
      return;
    }
    const common = this.common.get(this.targetOf(parsed));
    const { top = 0, left = 0, bottom = 0, right = 0 } = common?.area ?? {};
    if (common?.kind === 'shared')
      cell.formula = spellFormula(common.formula, links, { row, column, sheet, kind: 'shared' });
    else if (!common || row < top || row > bottom || column < left || column > right) cell.formula = LOST_FORMULA;
    else if (row === top && column === left) {
      cell.formula = spellFormula(common.formula, links, { row, column, sheet, kind: 'cell' });
      cell.array = common.area;
    }
  }

  private targetOf({ tokens, extra }: ParsedFormula): number {
    if (this.links.version < 12) return placeOf(tokens.readUInt16LE(1) + 1, tokens.readUInt16LE(3) + 1);
    return extra.length < 4 ? 0 : placeOf(tokens.readUInt32LE(1) + 1, extra.readUInt32LE(0) + 1);
  }
}
