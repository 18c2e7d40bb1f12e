import { legalName, printingName, sheetsQualifier } from '../formulas/names.js';
import type { ConvertedBook } from '../target/converted-book.js';
import type { ConvertedSheet } from '../target/converted-sheet.js';
import { type FormulaLinks, type NameUse, type ParsedFormula, spellFormula } from './parsed-formula.js';

export interface StoredName {
  name: string;
  /** Bit 0: hidden. Bits 1 to 3: a function or a macro. Bit 5: one of Excel's own. */
  flags: number;
  /** The place of the only sheet that knows it, from 0. */
  home?: number;
  formula: ParsedFormula;
}

const [HIDDEN, MACRO, BUILT_IN] = [0x01, 0x0e, 0x20];

/** The lists by which the formulas of an xls or xlsb find sheets and names. A reader fills them before the sheets. */
export class BookLinks implements FormulaLinks {
  /** Undefined for a sheet that is not converted, such as a chart's. */
  readonly sheets: (ConvertedSheet | undefined)[] = [];
  readonly names: StoredName[] = [];
  /** The workbooks that links lead to. Only an add-in's names are listed: they are functions. */
  readonly books: { isOwn?: boolean; functions?: string[] }[] = [];
  readonly links: { book: number; first: number; last: number }[] = [];
  decode?: FormulaLinks['decode'];
  tableRangeOf?: FormulaLinks['tableRangeOf'];
  private localNames?: Set<string>;

  constructor(readonly version: number) {}

  qualifierOf(index: number): string | undefined {
    const link = this.links.at(index);
    if (!link || !this.books.at(link.book)?.isOwn) return undefined;
    const [first, last] = [this.sheets[link.first], this.sheets[link.last]];
    return first && last && sheetsQualifier(first.name, last.name);
  }

  nameOf(index: number, link: number | undefined, sheet: string | undefined): NameUse | undefined {
    const book = link === undefined ? { isOwn: true } : this.books.at(this.links.at(link)?.book ?? Infinity);
    if (!book?.isOwn) {
      const stored = book?.functions?.[index - 1];
      return stored ? { stored } : undefined;
    }
    const found = this.names[index - 1] as StoredName | undefined;
    if (!found) return undefined;
    const name = found.flags & (MACRO | BUILT_IN) ? undefined : legalName(found.name);
    if (!name) return found.name ? { stored: found.name } : undefined;
    if (found.home === undefined) return this.isLocalTo(sheet, name) ? undefined : { stored: name, spelled: name };
    const home = this.sheets[found.home]?.name;
    return home === undefined
      ? undefined
      : { stored: name, spelled: home === sheet ? name : sheetsQualifier(home) + name };
  }

  /** The definition as an xlsx spells it, or `LOST_FORMULA`. */
  definitionOf({ formula, home }: StoredName): string {
    return spellFormula(formula, this, { row: 1, column: 1, kind: 'name', sheet: this.sheets[home ?? -1]?.name });
  }

  addNamesTo(book: ConvertedBook): void {
    for (const stored of this.names) {
      const { name, flags, home } = stored;
      if (flags & MACRO || (home !== undefined && !this.sheets[home])) continue;
      const spelled = flags & BUILT_IN ? printingName(name) : legalName(name);
      book.addName(spelled, this.definitionOf(stored), this.sheets[home ?? -1], (flags & HIDDEN) > 0);
    }
  }

  /** There the sheet's own name would be read in place of the workbook's. */
  private isLocalTo(sheet: string | undefined, name: string): boolean {
    const keyOf = (home: string | undefined, local: string | undefined): string => `${home}!${local}`.toLowerCase();
    this.localNames ??= new Set(
      this.names.flatMap((one) =>
        one.home === undefined ? [] : keyOf(this.sheets[one.home]?.name, legalName(one.name)),
      ),
    );
    return this.localNames.has(keyOf(sheet, name));
  }
}
