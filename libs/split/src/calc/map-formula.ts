import {
  formatReference,
  isWellQuoted,
  MAX_FORMULA_CHARACTERS,
  type Qualifier,
  sheetQualifier,
  type Token,
  tokenize,
} from '#workbook';
import type { RowMap } from '../source/row-map.js';

/** `whole`: the part has every cell that is read. `narrowed`: a range lost rows. `lost`: something is gone entirely. */
export type Fit = 'whole' | 'narrowed' | 'lost';

/** The source workbook, as a formula in one part sees it. */
export interface PartView {
  /** A sheet's rows and its name in the part, or undefined if the part lacks it. No name means the formula's own sheet. */
  sheet: (name: string | undefined) => { rows: RowMap; name: string } | undefined;
  /** Judges defined names and structured references, whose spelling stays. Without it they count as whole. */
  named?: (token: Extract<Token, { kind: 'name' | 'table' }>) => Fit;
}

export interface MappedFormula {
  text: string;
  fit: Exclude<Fit, 'lost'>;
}

/** The source's own spelling stays where it can. */
function qualifierFor(name: string, qualifier: Qualifier | undefined): string {
  if (!qualifier) return '';
  return qualifier.sheet === name && isWellQuoted(qualifier) ? qualifier.text : sheetQualifier(name);
}

/** A name or an error, with its sheet as the part calls it. */
function requalified({ text, qualifier }: { text: string; qualifier?: Qualifier }, view: PartView): string | undefined {
  if (!qualifier?.sheet) return text;
  const sheet = view.sheet(qualifier.sheet);
  return sheet && qualifierFor(sheet.name, qualifier) + text.slice(qualifier.text.length);
}

function mapToken(token: Token, view: PartView): MappedFormula | undefined {
  if (token.kind === 'error') return { text: requalified(token, view) ?? '#REF!', fit: 'whole' };
  if ('qualifier' in token && token.qualifier?.foreign) return undefined;
  if (token.kind === 'name' || token.kind === 'table') {
    const fit = view.named?.(token) ?? 'whole';
    const text = requalified(token, view);
    return fit === 'lost' || text === undefined ? undefined : { text, fit };
  }
  if (token.kind !== 'reference') return { text: token.text, fit: 'whole' };

  const { qualifier, reference } = token;
  const sheet = view.sheet(qualifier?.sheet);
  const area = sheet?.rows.area(reference);
  if (!sheet || !area) return undefined;
  return {
    text: qualifierFor(sheet.name, qualifier) + formatReference({ ...reference, ...area }),
    fit: sheet.rows.holds(reference) ? 'whole' : 'narrowed',
  };
}

export function mapTokens(tokens: readonly Token[], view: PartView): MappedFormula | undefined {
  const formula: MappedFormula = { text: '', fit: 'whole' };
  for (const token of tokens) {
    const mapped = mapToken(token, view);
    if (!mapped) return undefined;
    formula.text += mapped.text;
    if (mapped.fit === 'narrowed') formula.fit = 'narrowed';
  }
  // A sheet may have a longer name in the part.
  return formula.text.length <= MAX_FORMULA_CHARACTERS ? formula : undefined;
}

/** A formula or reference as it reads in a part. Undefined if it reads a cell, sheet or workbook that the part lacks. */
export const mapFormula = (formula: string, view: PartView): MappedFormula | undefined =>
  mapTokens(tokenize(formula), view);
