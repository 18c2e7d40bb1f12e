/** OpenFormula (ODF 1.3, part 4), as far as it means the same in an xlsx. */
import { parseReference } from '../../formula/references.js';
import { shiftFormula } from '../../formula/rewrite.js';
import { functionNamed, type SheetFunction } from '../formulas/functions.js';
import { sheetsQualifier } from '../formulas/names.js';
import { type Grammar, respelled } from '../formulas/typed-formula.js';
import { LOST_FORMULA } from '../target/content.js';

const CORNER = String.raw`\$?('(?:[^']|'')+'|[^\].'#$: ]+)?\.([$A-Z\d]+)`;
const ADDRESS = new RegExp(`^${CORNER}(?::${CORNER})?$`, 'i');
/** Their arguments or their results differ from those of Excel's functions of the same names. */
const DIFFERENT = /^(CEILING|FLOOR|INDIRECT|ADDRESS|CELL|INFO|FDIST|FINV)$/;

function functionOf(name: string): SheetFunction | undefined {
  const capitals = name.toUpperCase();
  return DIFFERENT.test(capitals) ? undefined : functionNamed(capitals.replace(/^(LEGACY|COM\.MICROSOFT)\./, ''));
}

const unquoted = (sheet: string): string => (sheet.startsWith("'") ? sheet.slice(1, -1).replaceAll("''", "'") : sheet);

export class OpenFormulas {
  private readonly grammar: Grammar = {
    reference: /\[((?:'(?:[^']|'')*'(?!')|[^\]'])*)\]/y,
    spell: ([, address]) => this.referenceOf(address),
    separators: [';', '|'],
    functionOf,
  };

  constructor(private readonly sheetNameOf: (given: string) => string) {}

  /** The sheet and the cells of an address such as `$Data.$A$1:.$B$9`. */
  addressOf(address: string): { sheets: string[]; cells: string } | undefined {
    const [, first, from, last, to] = ADDRESS.exec(address) ?? [];
    const cells = to ? `${from}:${to}` : from;
    if (!cells || !parseReference(cells) || (last && !first)) return undefined;
    return { cells, sheets: [first, last].filter(Boolean).map((sheet) => this.sheetNameOf(unquoted(sheet))) };
  }

  referenceOf(address: string): string | undefined {
    const { sheets: [first, last] = [], cells } = this.addressOf(address) ?? {};
    return cells && (first ? sheetsQualifier(first, last) : '') + cells;
  }

  /** The formula as an xlsx spells it, or `LOST_FORMULA`. */
  spell(formula: string): string {
    const [start] = /^(?:(?:of|oooc):)?=/.exec(formula) ?? [];
    return (start && respelled(formula.slice(start.length), this.grammar)) ?? LOST_FORMULA;
  }

  /** Of a named range or expression. A reference without `$` counts from a base cell here, and from A1 in an xlsx. */
  definitionOf(attributes: Partial<Record<string, string>>): string | undefined {
    const { 'table:cell-range-address': range, 'table:expression': expression = '' } = attributes;
    const formula = range ? this.referenceOf(range) : this.spell(expression.replace(/^(of:)?=?/, '='));
    const base = parseReference(this.addressOf(attributes['table:base-cell-address'] ?? '')?.cells ?? 'A1');
    return formula && base && shiftFormula(formula, 1 - base.top, 1 - base.left);
  }
}
