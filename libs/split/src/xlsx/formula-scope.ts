import { sheetQualifier, type Token } from '#workbook';
import { mapTokens, type PartView } from '../calc/map-formula.js';
import type { OutputSheet } from '../plan/plan-workbook.js';
import type { CommonItem } from '../privacy/common-item.js';
import type { NameDefinition } from '../source/defined-names.js';
import { type ExcelTable, tableAreaIn } from '../source/excel-tables.js';
import type { SourceBook } from './source-book.js';

export type ReferenceToken = Extract<Token, { kind: 'reference' }>;
type NameToken = Extract<Token, { kind: 'name' | 'table' }>;

/** How a chart says "this workbook" in front of a name. */
const THIS_WORKBOOK = '[0]!';

/** A token that is already spelled as the part needs it. */
export const spelled = (text: string): Token => ({ kind: 'symbol', text });

/** The references of a formula that is nothing but a list of them, as a print area or a chart's series is. */
export function referenceList(tokens: readonly Token[]): ReferenceToken[] | undefined {
  const operands = tokens.filter(({ text }) => !/^[(),\s]+$/.test(text));
  return operands.length > 0 && operands.every((token) => token.kind === 'reference') ? operands : undefined;
}

/** A sheet of a part, as far as its formulas need it. */
export interface ScopedSheet extends Omit<OutputSheet, 'part'> {
  /** Whose rows it has. Undefined for a sheet that is kept whole. */
  owner: number | undefined;
  index: number;
  /** How many sheets before it have the same source, as with `output=sheets`. */
  copy: number;
  formulas: FormulaScope;
}

interface ScopedPart {
  source: SourceBook;
  sheets: readonly ScopedSheet[];
  formulas: FormulaScope;
  admits: (item: CommonItem | undefined) => boolean;
  hasTitles: (table: ExcelTable, sheetIndex: number) => boolean;
  copiesOf: (sourceName: string) => readonly ScopedSheet[];
}

/** Rewrites the formulas of names, rules and charts, as seen from one sheet of a part or from its workbook. */
export class FormulaScope {
  private readonly definitions = new Map<NameDefinition, string | undefined>();
  private readonly view: PartView = { sheet: (name) => this.sheet(name) };

  constructor(
    private readonly part: ScopedPart,
    private readonly sheetIndex = -1,
  ) {}

  /** The sheet that a source's name stands for here. Of several copies, it is the one with the same part's rows. */
  sheet(sourceName: string | undefined): ScopedSheet | undefined {
    const own = this.part.sheets[this.sheetIndex] as ScopedSheet | undefined;
    if (!sourceName) return own;
    const copies = this.part.copiesOf(sourceName);
    if (copies.length === 1) return copies[0];
    if (own && copies[own.copy] === own) return own;
    return own?.owner === undefined ? undefined : copies.find(({ owner }) => owner === own.owner);
  }

  /** Undefined if the formula reads something that the part lacks. */
  map(tokens: readonly Token[]): string | undefined {
    const respelled: Token[] = [];
    for (const token of tokens) {
      if (token.kind === 'name' || token.kind === 'table') {
        const text = this.mapName(token);
        if (text === undefined) return undefined;
        respelled.push(spelled(text));
      } else respelled.push(token.kind === 'error' && token.text.endsWith('!#REF!') ? spelled('#REF!') : token);
    }
    return mapTokens(respelled, this.view)?.text;
  }

  /** Those of the references that the part has, as they read there. */
  mapEach(references: readonly ReferenceToken[]): string[] {
    return references.flatMap((reference) => this.map([reference]) ?? []);
  }

  /** What a defined name stands for here, if it survives. */
  definitionOf(name: NameDefinition): string | undefined {
    if (!this.part.admits(this.part.source.nameItems.get(name))) return undefined;
    if (!this.definitions.has(name)) {
      // A LAMBDA may call itself.
      this.definitions.set(name, name.formula);
      const areas = name.name.startsWith('_xlnm.') ? referenceList(name.tokens) : undefined;
      this.definitions.set(name, areas ? this.mapEach(areas).join(',') || undefined : this.map(name.tokens));
    }
    return this.definitions.get(name);
  }

  private mapName(token: NameToken): string | undefined {
    const { qualifier } = token;
    const isThisWorkbook = qualifier?.text === THIS_WORKBOOK;
    if (qualifier?.foreign && !isThisWorkbook) return undefined;
    const home = this.sheet(isThisWorkbook ? undefined : qualifier?.sheet);
    const { names } = this.part.source;
    if (token.kind === 'table') return token.table ? this.mapTable(token.table)?.concat(token.selector) : token.text;

    const defined = names.find(token.name, home?.layout.sheet.name ?? qualifier?.sheet);
    if (!defined) return names.table(token.name) ? this.mapTable(token.name) : token.text;
    if ((qualifier && !home) || (home?.formulas ?? this).definitionOf(defined) === undefined) return undefined;
    if (!qualifier || !home || (isThisWorkbook && this.part.formulas.definitionOf(defined))) return token.text;
    return sheetQualifier(home.name) + token.name;
  }

  private mapTable(name: string): string | undefined {
    const { names } = this.part.source;
    const table = names.table(name);
    const sheet = table && this.sheet(table.sheet);
    return sheet && tableAreaIn(table, sheet.rows) && this.part.hasTitles(table, sheet.index)
      ? names.tableName(table.name, sheet.copy)
      : undefined;
  }
}
