import { parseCellRef } from '../../cells/references.js';
import { sheetQualifier } from '../../formula/rewrite.js';
import { BUILT_IN_NAMES } from '../target/content.js';

const PRINTING = [BUILT_IN_NAMES.printArea, BUILT_IN_NAMES.printTitles];
const NAME = /^[\p{L}_\\][\p{L}\p{N}\p{M}_.\\?]{0,253}$/u;
const READS_AS_A_VALUE = /^(R\d*C\d*|R\d*|C\d*|TRUE|FALSE)$/i;

/** A defined name as an xlsx may spell it. `TAX2019` is a cell there, so it gets a `_` in front, as it does from Excel. */
export function legalName(name: string): string | undefined {
  if (!NAME.test(name) || /^_xl/i.test(name)) return undefined;
  return parseCellRef(name) || READS_AS_A_VALUE.test(name) ? `_${name}` : name;
}

/** Of Excel's own names, only those for printing are carried over. */
export const printingName = (name: string): string | undefined =>
  PRINTING.find((known) => known === name || known === `_xlnm.${name}`);

/** `'Jan'!`, or `'Jan:Dec'!` for a run of sheets. */
export const sheetsQualifier = (first: string, last = first): string =>
  sheetQualifier(first === last ? first : `${first}:${last}`);
