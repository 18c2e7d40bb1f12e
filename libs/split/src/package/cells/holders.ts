import { type Area, CellType, keyOf, LAST_COLUMN, type RowScanner, type Workbook } from '#workbook';
import { mentions } from '../../survey/wording.js';
import type { OutputSheet } from '../part.js';
import type { FilledCell } from './cell-values.js';
import { ColumnProfile } from './column-profile.js';
import { EVERYBODY, NOBODY, Owners } from './owners.js';
import { isWhole, scanRows } from './source-rows.js';

/** Answers for one part, by its index. */
export type PartTest = (part: number) => boolean;

/** Where a watched value was found. */
interface Sighting {
  parts: Set<number>;
  columns: Set<ColumnProfile>;
}

const comparable = (text: string): string => keyOf(text).toLowerCase();

/** Which parts' rows hold the values that rules, drop-down lists, names and text boxes name. */
export class Holders {
  private readonly sightings = new Map<string, Sighting>();
  private readonly lists: (() => void)[] = [];
  /** Every text that is searched for values. */
  private prose = '';
  private readonly readsText = new Uint8Array(LAST_COLUMN + 1);
  private readonly readsNumbers = new Uint8Array(LAST_COLUMN + 1);

  constructor(
    readonly workbook: Workbook,
    private readonly parts: readonly (readonly OutputSheet[])[],
    readonly signal: AbortSignal,
  ) {}

  /**
   * For the entries of a list in cells: is any found only in other parts' rows? Text counts in any column. A number
   * counts only in the cells that the list is for, since a list of ratings has nothing to do with someone's quantity.
   */
  watchValues(entries: () => FilledCell[], validated: Area[]): PartTest {
    let sightings: Sighting[] = [];
    this.lists.push(() => {
      sightings = entries().map(({ text, number }) => this.watch(number === undefined ? text : String(number)));
      this.readsText.fill(1);
      for (const { left, right } of validated) this.readsNumbers.fill(1, left, right + 1);
    });
    return onlyOthersHold(() => sightings);
  }

  /**
   * For the texts that a rule's author typed: does any name someone of another part? Most are words such as "Yes" or
   * "Late", which every part should keep, so only those count that come from a column of names or numbers of people.
   */
  watchNames(texts: string[], columns: Area[]): PartTest {
    const sightings = texts.filter((text) => text.trim()).map((text) => this.watch(text));
    if (sightings.length > 0) for (const { left, right } of columns) this.readsText.fill(1, left, right + 1);
    return onlyOthersHold(() => sightings.filter((found) => [...found.columns].some((column) => column.identifies)));
  }

  /** For free text: does it mention a value of other parts' rows, from a column in which no two parts share one? */
  watchMentions(text: string): PartTest {
    const prose = comparable(text);
    if (!prose) return () => false;
    this.prose += `${prose}\n`;
    this.readsText.fill(1);
    return onlyOthersHold(() =>
      [...this.sightings].flatMap(([value, found]) =>
        mentions(prose, value) && [...found.columns].some((column) => column.isPrivate) ? found : [],
      ),
    );
  }

  /** Called after the lists' cells are loaded. */
  async load(): Promise<void> {
    for (const watchList of this.lists) watchList();
    if ((this.sightings.size === 0 && !this.prose) || this.parts.length < 2) return;
    for (const owners of Owners.ofEachSheet(this.parts)) if (!isWhole(owners.frame)) await this.read(owners);
  }

  private watch(text: string): Sighting {
    const sighting = this.sightings.get(comparable(text)) ?? { parts: new Set(), columns: new Set() };
    this.sightings.set(comparable(text), sighting);
    return sighting;
  }

  private async read(owners: Owners): Promise<void> {
    const profiles: ColumnProfile[] = [];
    await scanRows(this, owners.layout.sheet.part, owners.frame.last, (scanner) => {
      for (let at = 0; at < scanner.cellCount; at++) {
        const value = this.valueAt(scanner, at);
        if (!value) continue;
        const column = scanner.column[at];
        const owner = owners.of(scanner.row, column);
        if (owner === NOBODY) continue;
        const profile = (profiles[column] ??= new ColumnProfile());
        if (owner !== EVERYBODY) profile.add(value, owner);
        const sighting = this.sightings.get(value) ?? (this.prose.includes(value) ? this.watch(value) : undefined);
        sighting?.parts.add(owner);
        sighting?.columns.add(profile);
      }
    });
  }

  private valueAt(scanner: RowScanner, at: number): string | undefined {
    const column = scanner.column[at];
    if (scanner.type[at] === CellType.Number) return this.readsNumbers[column] ? String(scanner.number(at)) : undefined;
    const cell = this.readsText[column] ? this.workbook.cellAt(scanner, at) : undefined;
    return cell && comparable(String(cell.value));
  }
}

/** The sightings are complete only once the rows are read, so they are narrowed down at the first question. */
function onlyOthersHold(sightings: () => Sighting[]): PartTest {
  let held: Sighting[] | undefined;
  return (part) => {
    held ??= sightings().filter(({ parts }) => parts.size > 0 && !parts.has(EVERYBODY));
    return held.some(({ parts }) => !parts.has(part));
  };
}
