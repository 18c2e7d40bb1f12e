import {
  type Area,
  formatReference,
  LAST_ROW,
  sheetQualifier,
  shiftReference,
  shiftToken,
  type Token,
} from '#workbook';
import { sourceRowOf } from '../../source/scan-rows.js';
import { type ReferenceToken, spelled } from '../formula-scope.js';
import type { PackedSheet } from '../part.js';

/** The cells that a rule covers in the source, and in a part. */
export interface RulePlace {
  from: Area[];
  to: Area[];
}

const least = (areas: Area[], edge: 'top' | 'left'): number =>
  areas.reduce((lowest, area) => Math.min(lowest, area[edge]), Infinity);

/** A reference whose relative edges stay as far from the rule's first cell as they were. */
function atSameDistance(token: ReferenceToken, down: number, right: number, sheet: PackedSheet): Token {
  const { reference, qualifier } = token;
  const moved = shiftReference(reference, down, right);
  if (reference.fixed.top) moved.top = sheet.rows.countUpTo(reference.top - 1) + 1;
  if (reference.fixed.bottom && reference.bottom < LAST_ROW) moved.bottom = sheet.rows.countUpTo(reference.bottom);
  return spelled((qualifier ? sheetQualifier(sheet.name) : '') + formatReference(moved));
}

/**
 * A rule's formula is written for the first cell that the rule covers. Where it is filled down the data rows, "this
 * row" and "the row above" keep that meaning in a part. Any other reference follows the cells that it names.
 */
export function mapRuleFormula(tokens: Token[], { from, to }: RulePlace, sheet: PackedSheet): string | undefined {
  const { rows, formulas } = sheet;
  const top = least(from, 'top');
  const first = to.reduce((highest, area) => (area.top < highest.top ? area : highest));
  const right = least(to, 'left') - least(from, 'left');
  const isFilledDown = from.some((area) => area.bottom > top && area.bottom >= rows.first && area.top <= rows.last);

  const moved: Token[] = [];
  for (const token of tokens) {
    if (token.kind !== 'reference' || !isFilledDown || (token.reference.fixed.top && token.reference.fixed.bottom)) {
      moved.push(shiftToken(token, sourceRowOf(first, rows) - top, right));
    } else if (formulas.sheet(token.qualifier?.sheet) === sheet) {
      moved.push(atSameDistance(token, first.top - top, right, sheet));
    } else return undefined;
  }
  return formulas.map(moved);
}
