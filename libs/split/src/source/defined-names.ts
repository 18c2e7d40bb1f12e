import { child, childrenOf, textOf, type Token, tokenize, type Workbook, type XmlElement } from '#workbook';
import { type ExcelTable, readTables } from './excel-tables.js';
import { readLinks } from './links.js';

export interface DefinedName {
  name: string;
  /** The sheet that it is local to. */
  sheet?: string;
  formula: string;
}

export interface NameDefinition extends DefinedName {
  xml: XmlElement;
  tokens: Token[];
}

/** The bookkeeping of what is left out: custom views, slicers, timelines, queries, the data model and Solver. */
const SERVES_WHAT_IS_LEFT_OUT = /^(?:Z_.*\.wvu\.|Slicer_|NativeTimeline_|ExternalData_\d|_xlchart\.|_xlcn\.|solver_)/;

export function definedNames(workbook: Workbook): NameDefinition[] {
  return childrenOf(child(workbook.xml, 'definedNames')).flatMap((xml) => {
    const { name = '', localSheetId } = xml.attributes as Partial<Record<string, string>>;
    const sheet = localSheetId === undefined ? undefined : (workbook.sheets.at(Number(localSheetId))?.name ?? '');
    const formula = textOf(xml);
    return SERVES_WHAT_IS_LEFT_OUT.test(name) ? [] : { name, sheet, formula, xml, tokens: tokenize(formula) };
  });
}

/** A name has at most 255 characters. */
const LONGEST_STEM = 230;

const scopedKey = (name: string, sheet = ''): string => `${sheet}!${name}`.toLowerCase();

/** All that a formula can call by name: the source's defined names and its tables, whichever sheet they are on. */
export class NameIndex {
  private readonly byKey: Map<string, NameDefinition>;
  private readonly tables: Map<string, ExcelTable>;
  private readonly copyStems = new Map<string, string>();
  private readonly aliases = new Map<string, string>();

  private constructor(
    readonly all: NameDefinition[],
    tables: ExcelTable[],
  ) {
    this.byKey = new Map(all.map((defined) => [scopedKey(defined.name, defined.sheet), defined]));
    this.tables = new Map(tables.map((table) => [scopedKey(table.name), table]));
  }

  static async read(workbook: Workbook): Promise<NameIndex> {
    const tables: ExcelTable[] = [];
    for (const sheet of workbook.sheets.filter(({ path }) => path)) {
      tables.push(...(await readTables(workbook, sheet, await readLinks(workbook.package, sheet.path))));
    }
    return new NameIndex(definedNames(workbook), tables);
  }

  /** A sheet's own name hides the workbook's. */
  find(name: string, sheet: string | undefined): NameDefinition | undefined {
    return this.byKey.get(scopedKey(name, sheet)) ?? this.byKey.get(scopedKey(name));
  }

  get allTables(): ExcelTable[] {
    return [...this.tables.values()];
  }

  table(name: string): ExcelTable | undefined {
    return this.tables.get(scopedKey(name));
  }

  /** No table may share its name with another or with a defined name, so where a workbook has a sheet many times, the later copies are numbered. */
  tableName(name: string, copy: number): string {
    return copy === 0 ? (this.aliases.get(scopedKey(name)) ?? name) : `${this.copyStemOf(name)}${copy + 1}`;
  }

  /** From now on the table has a name that says nothing. */
  rename(name: string): void {
    const isTaken = (alias: string): boolean =>
      !!this.table(alias) ||
      [...this.all.map((each) => each.name), ...this.aliases.values()].some(
        (other) => scopedKey(other) === scopedKey(alias),
      );
    let number = 1;
    while (isTaken(`Table${number}`)) number++;
    this.aliases.set(scopedKey(name), `Table${number}`);
  }

  /** Usually `Sales_`. It gets more underscores until no number after it gives a name that is taken. */
  private copyStemOf(name: string): string {
    let stem = this.copyStems.get(scopedKey(name));
    if (stem !== undefined) return stem;
    const numbered = [...this.all, ...this.tables.values()].map((other) => other.name.replace(/(?<=_)\d+$/, ''));
    const taken = new Set([...numbered, ...this.copyStems.values()].map((other) => other.toLowerCase()));
    stem = `${name.slice(0, LONGEST_STEM)}_`;
    while (taken.has(stem.toLowerCase())) stem += '_';
    this.copyStems.set(scopedKey(name), stem);
    return stem;
  }
}
