import { type Area, selectorArea, type Token, tokenize } from '#workbook';
import type { DefinedName } from '../defined-names.js';
import type { ExcelTable } from '../excel-tables.js';

/** Cells that a formula reads. The sheet's name is in lower case, as spreadsheets compare them. */
export interface Read {
  sheet: string;
  area: Area;
}

export interface Reads {
  areas: Read[];
  /** It also depends on where it stands, or on cells that it finds only while it runs. */
  byPosition: boolean;
}

const BY_POSITION = new Set(['ROW', 'OFFSET', 'CELL', 'SHEET', 'SHEETS', 'ISFORMULA', 'FORMULATEXT', 'ANCHORARRAY']);
/** These read through addresses in text, pivot tables or data models, or hold what Google Sheets worked out. A part can follow none. */
const UNTRACEABLE = /^(INDIRECT|EVALUATE|GETPIVOTDATA|CUBE\w+|GET\..+|.*DUMMYFUNCTION)$/;
/** What LET and LAMBDA declare. */
const PARAMETER = /^_xl(pm|op|eta)\./i;

const scoped = (sheet: string | undefined, name: string): string => `${sheet ?? ''}!${name}`.toLowerCase();

/** Follows a workbook's defined names and tables to the cells behind them. */
export class NameBook {
  private readonly formulas: Map<string, string>;
  private readonly tables: Map<string, ExcelTable>;
  private readonly resolved = new Map<string, Reads | undefined>();

  constructor(names: readonly DefinedName[], tables: readonly ExcelTable[]) {
    this.formulas = new Map(names.map(({ name, sheet, formula }) => [scoped(sheet, name), formula]));
    this.tables = new Map(tables.map((table) => [table.name.toLowerCase(), table]));
  }

  /** What the tokens of a formula in this row read. Undefined if that cannot be told, or lies in another workbook. */
  readsOf(tokens: readonly Token[], sheet: string, row: number): Reads | undefined {
    const all: Reads = { areas: [], byPosition: false };
    for (const token of tokens) {
      const reads = this.readsOfToken(token, sheet.toLowerCase(), row);
      if (!reads) return undefined;
      all.areas = [...new Set([...all.areas, ...reads.areas])];
      all.byPosition ||= reads.byPosition;
    }
    return all;
  }

  /** The one area that a token stands for, if it is that simple. */
  areaOf(token: Token, sheet: string, row: number): Read | undefined {
    const formula = token.kind === 'name' ? this.formulaOf(token, sheet) : undefined;
    if (formula !== undefined && tokenize(formula).length !== 1) return undefined;
    return this.readsOf([token], sheet, row)?.areas[0];
  }

  /** The table that a token names, if it names one. */
  tableOf(token: Token): ExcelTable | undefined {
    return this.tables.get(
      (token.kind === 'table' ? token.table : token.kind === 'name' ? token.name : '').toLowerCase(),
    );
  }

  private readsOfToken(token: Token, own: string, row: number): Reads | undefined {
    const none = { areas: [], byPosition: false };
    if ('qualifier' in token && token.qualifier?.foreign) return undefined;
    if (token.kind === 'reference') {
      return { ...none, areas: [{ sheet: token.qualifier?.sheet.toLowerCase() ?? own, area: token.reference }] };
    }
    if (token.kind === 'function') {
      if (UNTRACEABLE.test(token.name)) return undefined;
      const lambda = this.formulaOf(token, own);
      return lambda ? this.readsOfName(lambda, own) : { ...none, byPosition: BY_POSITION.has(token.name) };
    }
    if (token.kind !== 'name' && token.kind !== 'table') return none;
    if (PARAMETER.test(token.text)) return none;

    const table = token.kind === 'table' && !token.table ? this.tableAt(own, row) : this.tableOf(token);
    if (table) {
      const area = selectorArea(token.kind === 'table' ? token.selector : '[]', table, row);
      return area && { ...none, areas: [{ sheet: table.sheet.toLowerCase(), area }] };
    }
    const formula = token.kind === 'name' ? this.formulaOf(token, own) : undefined;
    return formula === undefined ? undefined : this.readsOfName(formula, own);
  }

  private readsOfName(formula: string, own: string): Reads | undefined {
    const key = scoped(own, formula);
    if (!this.resolved.has(key)) {
      this.resolved.set(key, undefined); // A name that leads back to itself reads nothing that can be told.
      const tokens = tokenize(formula);
      const dependsOnUser = (token: Token): boolean =>
        token.kind === 'reference'
          ? Object.values(token.reference.fixed).includes(false)
          : /#This Row/i.test(token.text);
      if (!tokens.some(dependsOnUser)) this.resolved.set(key, this.readsOf(tokens, own, 0));
    }
    return this.resolved.get(key);
  }

  private formulaOf({ name, qualifier }: Extract<Token, { name: string }>, own: string): string | undefined {
    return this.formulas.get(scoped(qualifier?.sheet ?? own, name)) ?? this.formulas.get(scoped('', name));
  }

  private tableAt(sheet: string, row: number): ExcelTable | undefined {
    return [...this.tables.values()].find(
      (table) => table.sheet.toLowerCase() === sheet && table.area.top <= row && row <= table.area.bottom,
    );
  }
}
