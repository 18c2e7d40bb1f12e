import { PlainAmounts } from '../../cells/plain-amounts.js';
import { parseReference } from '../../formula/references.js';
import { type Grammar, respelled } from '../formulas/typed-formula.js';
import { LOST_FORMULA } from '../target/content.js';
import { amountOfCell } from './page-amounts.js';
import type { PageCell } from './table-walker.js';

/** Such as `$1,200`, `12%` or `2026-03-04`, of which Excel makes a number and Sheetmill does not. */
const LIKE_A_NUMBER = /^\D{0,3}\d[\d.,:/ -]*\D{0,3}$/;
const WIDEST_RANGE = 256;

/**
 * A page tells Excel its formulas in `x:fmla`. But some of its figures stay text here. So a
 * formula stays only if the columns that it reads hold just what Excel would have in them.
 */
export class PageFormulas {
  /** Whether the rows have the numbers by which the formulas know them. */
  areRowsInPlace = false;
  private readonly inexact = new Set<number>();
  /** By column: a figure that is a number only if the page's others show how to read it. */
  private readonly unsettled = new Map<number, string>();

  constructor(private readonly amounts: PlainAmounts) {}

  see(cell: PageCell): void {
    const { column, text, attributes } = cell;
    if (this.inexact.has(column)) return;
    const amount = amountOfCell(cell, SURE);
    if (amount && !amountOfCell(cell, UNSURE)) this.unsettled.set(column, text);
    const isExact =
      amount ?? (!attributes['x:num'] && (!!cell.isText || text.length > 40 || !LIKE_A_NUMBER.test(text)));
    if (!isExact) this.inexact.add(column);
  }

  /** Ask once every cell has been seen. */
  of({ attributes }: PageCell): string | undefined {
    const formula = attributes['x:fmla'];
    if (!formula) return undefined;
    return (this.areRowsInPlace ? respelled(formula.replace(/^=/, ''), this.grammar) : undefined) ?? LOST_FORMULA;
  }

  private readonly grammar: Grammar = {
    reference: /\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?(?![\w.(!])/iy,
    spell: ([cells]) => {
      const area = parseReference(cells);
      if (!area || area.right - area.left > WIDEST_RANGE) return undefined;
      for (let column = area.left; column <= area.right; column++) if (!this.isExact(column)) return undefined;
      return cells.toUpperCase();
    },
    separators: [',', ';'],
  };

  private isExact(column: number): boolean {
    const unsettled = this.unsettled.get(column);
    return !this.inexact.has(column) && (unsettled === undefined || this.amounts.of(unsettled) !== undefined);
  }
}

/** The one has seen a decimal point, and the other nothing. */
const [SURE, UNSURE] = [new PlainAmounts(), new PlainAmounts()];
SURE.see('0.5');
