import { type Area, LAST_ROW, parseReference, type RowView, shiftToken, tokenize, unescapeText } from '#workbook';
import { FormulaShape } from './shape.js';

const [SLASH, ZERO, GREATER, QUOTE] = Buffer.from('/0>"');
const SHARED_INDEX = Buffer.from(' si="');
/** Excel allows 8,192 characters. A longer formula is not worth the time and the stack that it would take. */
const LONGEST_FORMULA_BYTES = 1 << 15;

/** The cell that spells out a shared formula. */
interface Master {
  xml: string;
  row: number;
  column: number;
}

/** A shared formula as one column sees it, with the row numbers that it has on its master's row. */
interface SharedUse {
  master: Master;
  shape: FormulaShape;
  rows: number[];
  moves: boolean[];
}

/** Tells the shape of each formula on a sheet, whether its cell spells it out or shares it. */
export class SheetFormulas {
  /** After `shapeAt`: the cells that the formula fills, if it is an array formula or a what-if table. */
  filledArea: Area | undefined;
  private readonly masters = new Map<number, Master>();
  private readonly spelledByColumn: (FormulaShape | undefined)[] = [];
  private readonly sharedByColumn: (SharedUse | undefined)[] = [];

  /** Undefined for a what-if table, or where a shared formula's master is missing. Only valid until the next call. */
  shapeAt(view: RowView, cell: number): FormulaShape | undefined {
    const { bytes } = view;
    const column = view.column[cell];
    const start = view.formulaStart[cell];
    const end = view.formulaEnd[cell] - '</f>'.length;
    this.filledArea = undefined;
    if (end - start > LONGEST_FORMULA_BYTES) return undefined;
    let tagEnd = start + 2;
    while (bytes[tagEnd] !== GREATER) tagEnd++;
    const hasText = bytes[tagEnd - 1] !== SLASH && tagEnd + 1 < end;

    if (tagEnd > start + 2) {
      const index = sharedIndexIn(bytes, start, tagEnd);
      if (index >= 0 && !hasText) return this.sharedShape(this.masters.get(index), view.row, column);
      const tag = bytes.toString('latin1', start, tagEnd);
      const ref = / ref="([^"]*)"/.exec(tag)?.[1];
      if (index >= 0 && (ref || !this.masters.has(index))) {
        this.masters.set(index, { xml: bytes.toString('utf8', tagEnd + 1, end), row: view.row, column });
      }
      if (/ t="(array|dataTable)"/.test(tag)) this.filledArea = parseReference(ref ?? '');
      if (tag.includes('"dataTable"')) return undefined;
    }
    if (!hasText) return undefined;
    const known = this.spelledByColumn[column];
    if (known?.matches(bytes, tagEnd + 1, end)) return known;
    const xml = bytes.toString('utf8', tagEnd + 1, end);
    return (this.spelledByColumn[column] = new FormulaShape(tokenize(unescapeText(xml)), xml));
  }

  private sharedShape(master: Master | undefined, row: number, column: number): FormulaShape | undefined {
    if (!master) return undefined;
    let use = this.sharedByColumn[column];
    if (use?.master !== master) use = this.sharedByColumn[column] = sharedUse(master, column);
    const { shape, rows, moves } = use;
    for (let nth = 0; nth < rows.length; nth++) {
      const moved = moves[nth] ? rows[nth] + row - master.row : rows[nth];
      if (moved < 1 || moved > LAST_ROW) return undefined;
      shape.rows[nth] = moved;
    }
    return shape;
  }
}

function sharedUse(master: Master, column: number): SharedUse {
  const tokens = tokenize(unescapeText(master.xml)).map((token) => shiftToken(token, 0, column - master.column));
  const shape = new FormulaShape(tokens, master.xml);
  const moves: boolean[] = [];
  for (const { reference, top, bottom } of shape.references) {
    if (top >= 0) [moves[bottom], moves[top]] = [!reference.fixed.bottom, !reference.fixed.top];
  }
  return { master, shape, rows: [...shape.rows], moves };
}

function sharedIndexIn(bytes: Buffer, start: number, end: number): number {
  let matched = 0;
  let at = start;
  for (; at < end && matched < SHARED_INDEX.length; at++) {
    matched = bytes[at] === SHARED_INDEX[matched] ? matched + 1 : bytes[at] === SHARED_INDEX[0] ? 1 : 0;
  }
  if (matched < SHARED_INDEX.length) return -1;
  let index = 0;
  for (; at < end && bytes[at] !== QUOTE; at++) index = index * 10 + bytes[at] - ZERO;
  return index;
}
