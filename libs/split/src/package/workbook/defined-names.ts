import { child, childrenOf, textOf, type Token, tokenize, type Workbook, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { numbersIn, textsIn } from '../../privacy/literals.js';
import type { CommonContent } from '../common-content.js';
import { readLinks } from '../files/links.js';
import type { Part } from '../part.js';
import { readTables, type Table } from '../sheet/table-shape.js';
import { present, withAttributes, withText } from '../xml-edit.js';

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

/** A name goes where its cells go. What it is called is judged too, since that may be `Bonus_Flora`. */
export function itemOfName({ name, tokens, xml }: NameDefinition, common: CommonContent): CommonItem {
  const [first] = tokens as (Token | undefined)[];
  const cells = tokens.length === 1 && first?.kind === 'reference' ? first : undefined;
  const layout = common.sheets.find((owners) => owners.layout.sheet.name === cells?.qualifier?.sheet)?.layout;
  const { comment = '', description = '' } = xml.attributes as Partial<Record<string, string>>;
  return common.add({
    place: 'name',
    where: name,
    text: [...textsIn(tokens), comment, description].join('\n').trim(),
    settings: name.startsWith('_xlnm.') ? '' : [name, ...numbersIn(tokens)].join(' = '),
    audience: cells && layout && common.audienceOf(layout, [cells.reference]),
  });
}

/** A name has at most 255 characters. */
const LONGEST_STEM = 230;

const keyOf = (name: string, sheet = ''): string => `${sheet}!${name}`.toLowerCase();

/** All that a formula can call by name: the source's defined names and its tables, whichever sheet they are on. */
export class NameIndex {
  private readonly byKey: Map<string, NameDefinition>;
  private readonly tables: Map<string, Table>;
  private readonly copyStems = new Map<string, string>();
  private readonly aliases = new Map<string, string>();

  private constructor(
    readonly all: NameDefinition[],
    tables: Table[],
  ) {
    this.byKey = new Map(all.map((defined) => [keyOf(defined.name, defined.sheet), defined]));
    this.tables = new Map(tables.map((table) => [keyOf(table.name), table]));
  }

  static async read(workbook: Workbook): Promise<NameIndex> {
    const tables: Table[] = [];
    for (const sheet of workbook.sheets.filter(({ part }) => part)) {
      tables.push(...(await readTables(workbook, sheet, await readLinks(workbook.package, sheet.part))));
    }
    return new NameIndex(definedNames(workbook), tables);
  }

  /** A sheet's own name hides the workbook's. */
  find(name: string, sheet: string | undefined): NameDefinition | undefined {
    return this.byKey.get(keyOf(name, sheet)) ?? this.byKey.get(keyOf(name));
  }

  table(name: string): Table | undefined {
    return this.tables.get(keyOf(name));
  }

  /** No table may share its name with another or with a defined name, so where a workbook has a sheet many times, the later copies are numbered. */
  tableName(name: string, copy: number): string {
    return copy === 0 ? (this.aliases.get(keyOf(name)) ?? name) : `${this.copyStemOf(name)}${copy + 1}`;
  }

  /** From now on the table has a name that says nothing. */
  rename(name: string): void {
    const isTaken = (alias: string): boolean =>
      !!this.table(alias) ||
      [...this.all.map((each) => each.name), ...this.aliases.values()].some((other) => keyOf(other) === keyOf(alias));
    let number = 1;
    while (isTaken(`Table${number}`)) number++;
    this.aliases.set(keyOf(name), `Table${number}`);
  }

  /** Usually `Sales_`. It gets more underscores until no number after it gives a name that is taken. */
  private copyStemOf(name: string): string {
    let stem = this.copyStems.get(keyOf(name));
    if (stem !== undefined) return stem;
    const numbered = [...this.all, ...this.tables.values()].map((other) => other.name.replace(/(?<=_)\d+$/, ''));
    const taken = new Set([...numbered, ...this.copyStems.values()].map((other) => other.toLowerCase()));
    stem = `${name.slice(0, LONGEST_STEM)}_`;
    while (taken.has(stem.toLowerCase())) stem += '_';
    this.copyStems.set(keyOf(name), stem);
    return stem;
  }
}

function nameIn(part: Part, defined: NameDefinition): XmlElement[] {
  const { sheet: home, name, xml } = defined;
  if (!part.admits(part.source.nameItems.get(defined))) return [];
  const global = home === undefined ? part.formulas.definitionOf(defined) : undefined;
  if (global !== undefined) return [withText(xml, global)];

  // A workbook's name over a sheet that the part has many times becomes local to each copy.
  const owners =
    home === undefined
      ? part.sheets.filter(({ layout }) => part.copiesOf(layout.sheet.name).length > 1)
      : part.copiesOf(home);
  const locals = present(
    owners.map(({ formulas, index, layout }) => {
      const formula = part.source.names.find(name, layout.sheet.name) === defined && formulas.definitionOf(defined);
      return formula ? withText(withAttributes(xml, { localSheetId: index }), formula) : undefined;
    }),
  );
  const isMissed = locals.length === 0 && (home === undefined || owners.length > 0) && !name.startsWith('_xl');
  if (isMissed) part.source.omissions.note('names_left_out');
  return locals;
}

/** The `definedName` elements of a part. */
export const namesIn = (part: Part): XmlElement[] => part.source.names.all.flatMap((defined) => nameIn(part, defined));
