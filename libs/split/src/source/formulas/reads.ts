import { type Area, encloses, LAST_COLUMN, LAST_ROW, selectorArea, type Token, tokenize } from '#workbook';
import type { DefinedName } from '../defined-names.js';
import type { ExcelTable } from '../excel-tables.js';
import { groupBy } from '../xml-edit.js';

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

const isPlace = ({ kind }: Token): boolean => kind === 'reference' || kind === 'name' || kind === 'table';

/** The tokens of one side of a `:`, from the one at `start` outwards, with all that its brackets hold. */
function sideOf(tokens: readonly Token[], start: number, step: 1 | -1): Token[] {
  let end = start;
  for (let depth = 0; tokens[end]; end += step) {
    const { kind, text } = tokens[end];
    if (kind === 'function' || text === '(') depth += step;
    else if (text === ')') depth -= step;
    if (depth <= 0 && kind !== 'space') break;
  }
  return step > 0 ? tokens.slice(start, end + 1) : tokens.slice(Math.max(0, end), start + 1);
}

/** The places at which the range around this `:` may end. INDEX gives a cell of its first argument. */
const endsOfRange = (tokens: readonly Token[], at: number): Token[] =>
  [sideOf(tokens, at - 1, -1), sideOf(tokens, at + 1, 1)].flatMap((side) =>
    side.filter(isPlace).slice(0, /^(?:INDEX|OFFSET)\($/i.test(side.at(0)?.text ?? '') ? 1 : undefined),
  );

const spanning = ({ sheet, area }: Read, { area: other }: Read): Read => ({
  sheet,
  area: {
    top: Math.min(area.top, other.top),
    left: Math.min(area.left, other.left),
    bottom: Math.max(area.bottom, other.bottom),
    right: Math.max(area.right, other.right),
  },
});

/** What makes a formula traceable that otherwise is not. */
export interface Reach {
  /** The sheets whose cells all stay in place, so that OFFSET finds the same ones. */
  whole?: ReadonlySet<string>;
  /** The pivot tables that are rebuilt, so that GETPIVOTDATA gives each part its own figures. */
  pivots?: readonly Read[];
}

/** Follows a workbook's defined names and tables to the cells behind them. */
export class NameBook {
  private readonly formulas: Map<string, string>;
  private readonly tables: Map<string, ExcelTable>;
  private readonly resolved = new Map<string, Reads | undefined>();

  constructor(
    names: readonly DefinedName[],
    tables: readonly ExcelTable[],
    private readonly reach: Reach = {},
  ) {
    this.formulas = new Map(names.map(({ name, sheet, formula }) => [scoped(sheet, name), formula]));
    this.tables = new Map(tables.map((table) => [table.name.toLowerCase(), table]));
  }

  /** What the tokens of a formula in this row read. Undefined if that cannot be told, or lies in another workbook. */
  readsOf(tokens: readonly Token[], sheet: string, row: number): Reads | undefined {
    const all: Reads = { areas: [], byPosition: false };
    const own = sheet.toLowerCase();
    for (const [at, token] of tokens.entries()) {
      const reads = this.readsOfCall(tokens, at, own) ?? this.readsOfToken(token, own, row);
      if (!reads) return undefined;
      all.areas = [...new Set([...all.areas, ...reads.areas])];
      all.byPosition ||= reads.byPosition;
      if (token.text !== ':') continue;
      // `Data!E2:Data!E9` also reads what lies between.
      const ends = endsOfRange(tokens, at).flatMap((end) => this.readsOfToken(end, own, row)?.areas ?? []);
      for (const same of groupBy(ends, (end) => end.sheet).values())
        if (same.length > 1) all.areas.push(same.reduce(spanning));
    }
    return all;
  }

  /** The one area that a token stands for, if it is that simple. */
  areaOf(token: Token, sheet: string, row: number): Read | undefined {
    const formula = token.kind === 'name' ? this.formulaOf(token, sheet) : undefined;
    if (formula !== undefined && tokenize(formula).length !== 1) return undefined;
    return this.readsOf([token], sheet, row)?.areas[0];
  }

  /** The formula of a name that is more than one reference. */
  meaningOf(token: Token, sheet: string): Token[] | undefined {
    const tokens = tokenize((token.kind === 'name' ? this.formulaOf(token, sheet) : undefined) ?? '');
    return tokens.length === 0 || (tokens.length === 1 && tokens[0].kind === 'reference') ? undefined : tokens;
  }

  /** The table that a token names, if it names one. */
  tableOf(token: Token): ExcelTable | undefined {
    return this.tables.get(
      (token.kind === 'table' ? token.table : token.kind === 'name' ? token.name : '').toLowerCase(),
    );
  }

  /** For a function whose first reference tells what it reads. */
  private readsOfCall(tokens: readonly Token[], at: number, own: string): Reads | undefined {
    const call = tokens[at];
    if (call.kind !== 'function' || (call.name !== 'OFFSET' && call.name !== 'GETPIVOTDATA')) return undefined;
    const first =
      call.name === 'OFFSET' ? tokens.at(at + 1) : tokens.slice(at + 1).find((_, nth) => tokens[at + nth].text === ',');
    if (first?.kind !== 'reference') return undefined;
    const sheet = first.qualifier?.sheet.toLowerCase() ?? own;
    const anywhere = { sheet, area: { top: 1, left: 1, bottom: LAST_ROW, right: LAST_COLUMN } };
    if (call.name === 'OFFSET')
      return this.reach.whole?.has(sheet) && sheet !== own ? { areas: [anywhere], byPosition: false } : undefined;
    const isRebuilt = this.reach.pivots?.some(
      (pivot) => pivot.sheet === sheet && encloses(pivot.area, first.reference),
    );
    return isRebuilt ? { areas: [], byPosition: false } : undefined;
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
