/** Finds the rows and columns of a summary that are labelled with a key. */
import {
  type Area,
  cellArea,
  descendants,
  encloses,
  LAST_COLUMN,
  overlaps,
  parseRanges,
  shownText,
  textOf,
  type Token,
} from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { isFilled, type SourceCell, type SourceRow } from '../../source/source-row.js';
import { groupBy } from '../../source/xml-edit.js';
import { followersOf } from './followers.js';
import type { KeyLabel, KeyLabels } from './key-labels.js';
import { readsFrom, type Strip } from './strip.js';

export interface Labelling {
  readonly strips: readonly Strip[];
  /** The cells in which a key is picked from a list, with which of the key's columns. Each part's key is picked there. */
  readonly pickers: ReadonlyMap<SourceCell, number>;
  /** Each row's filled cells, parted where one block of the sheet ends and one beside it begins. */
  readonly stretches: readonly (readonly SourceCell[])[];
}

interface Labelled {
  cell: SourceCell;
  label: KeyLabel;
}

export interface SummarySheet {
  layout: SheetLayout;
  rows: readonly SourceRow[];
  labels: KeyLabels;
  /** The titles of the key's columns. */
  isKeyTitle: (shown: string) => boolean;
  /** Whether a formula repeats one cell, or shows the same in every part. One that finds the best seller is no label. */
  isFixed: (cell: SourceCell) => boolean;
}

const isText = ({ value }: SourceCell): boolean => typeof value === 'string';

/** The columns in which more than one key stands. */
function columnsListingKeys(labelled: readonly Labelled[]): Set<number> {
  const columns = [...groupBy(labelled, ({ cell }) => cell.column)];
  return new Set(columns.flatMap(([column, all]) => (all.some(({ label }) => label !== all[0].label) ? column : [])));
}

class StripFinder {
  /** By row, then by column. */
  private readonly filled: Map<number, Map<number, SourceCell>>;
  private readonly arrays: Area[];
  private readonly merges: Map<string, Area>;
  /** By column: the first row in which it has the key's title. */
  private readonly titled = new Map<number, number>();

  constructor(private readonly sheet: SummarySheet) {
    const cells = sheet.rows.flatMap((row) => row.cells.filter(isFilled));
    const byRow = [...groupBy(cells, ({ row }) => row)];
    this.filled = new Map(byRow.map(([row, own]) => [row, new Map(own.map((cell) => [cell.column, cell]))]));
    this.arrays = cells
      .flatMap(({ formula }) => formula?.fills ?? [])
      .filter(({ top, bottom, left, right }) => top < bottom || left < right);
    this.merges = new Map(sheet.layout.merges.map((area) => [`${area.top} ${area.left}`, area]));
    for (const cell of cells.toReversed())
      if (sheet.isKeyTitle(shownText(cell.shown))) this.titled.set(cell.column, cell.row);
  }

  find(): Labelling {
    const byRow = [...this.filled.values()].map((cells) => this.stretchesOf([...cells.values()]));
    const found = byRow.flatMap((stretches) =>
      stretches.map((cells, at) => {
        const [{ row, column }] = cells;
        const right = (stretches.at(at + 1)?.[0].column ?? LAST_COLUMN + 1) - 1;
        const area = { top: row, left: at === 0 ? 1 : column, bottom: row, right };
        return { cells, labels: this.labelsIn(cells), area, isAlone: stretches.length === 1 };
      }),
    );
    const typedIn = found.map(({ cells, labels }) => (labels.length > 0 ? undefined : this.keyTypedIn(cells)));
    const listsTyped = columnsListingKeys(typedIn.filter((each) => each !== undefined));
    for (const [at, typed] of typedIn.entries())
      if (typed && listsTyped.has(typed.cell.column)) found[at].labels.push(typed);
    const labelled = found.flatMap(({ labels }) => labels);

    const lists = descendants(this.sheet.layout.xml, 'dataValidation')
      .filter(({ attributes }) => attributes.type === 'list')
      .flatMap((list) => parseRanges(list.attributes.sqref ?? textOf(descendants(list, 'sqref').at(0))));
    const isPicker = ({ cell }: Labelled): boolean =>
      !cell.formula && lists.some((area) => encloses(this.areaOf(cell), area));
    const pickers = new Map(labelled.filter(isPicker).map(({ cell, label }) => [cell, label.nth]));
    const picked = [...pickers.keys()].map((cell) => this.areaOf(cell));
    const showsPick = ({ cell }: Labelled): boolean =>
      pickers.has(cell) || (cell.formula?.tokens?.length === 1 && picked.some((area) => readsFrom(cell, area)));
    const listsKeys = columnsListingKeys(labelled);
    const openings = new Map(
      byRow.map((stretches) => [stretches[0][0].row, stretches.slice(1).map(([first]) => first)]),
    );

    const strips = found.flatMap(({ cells, labels: all, area: sides }): Strip[] => {
      const labels = all.filter((each) => !showsPick(each));
      if (labels.length === 0) return [];
      if (this.headsColumns(cells, labels)) return this.columnStrips(cells, labels);
      return labels.map(({ cell, label }): Strip => {
        const area = { ...sides, bottom: this.lastRowUnder(cell, sides) };
        // A block beside it may begin further down.
        for (let row = area.top + 1; row <= area.bottom; row++) {
          for (const { column } of openings.get(row) ?? [])
            if (column > cell.column) area.right = Math.min(area.right, column - 1);
        }
        const isSure =
          this.isTitled(cell) || (isText(cell) && /\p{L}/u.test(shownText(cell.shown)) && listsKeys.has(cell.column));
        return {
          area,
          parts: label.parts,
          label: cell,
          runs: 'across',
          isAlone: area.left === 1 && area.right === LAST_COLUMN,
          isSure,
        };
      });
    });
    return { strips: [...strips, ...followersOf(found, strips)], pickers, stretches: byRow.flat() };
  }

  private at(row: number, column: number): SourceCell | undefined {
    return this.filled.get(row)?.get(column);
  }

  private areaOf({ row, column }: SourceCell): Area {
    return this.merges.get(`${row} ${column}`) ?? cellArea(row, column);
  }

  private isTitled({ row, column }: SourceCell): boolean {
    return (this.titled.get(column) ?? Infinity) < row;
  }

  /** Another block begins after an empty column, with a label and something beside it. In doubt, all is one. */
  private stretchesOf(cells: readonly SourceCell[]): SourceCell[][] {
    const stretches: SourceCell[][] = [];
    for (const [nth, cell] of cells.entries()) {
      const { row, column, shown, formula } = cell;
      const isLabel =
        isText(cell) ||
        (!formula && (shown?.type === 'date' || this.isTitled(cell) || !!this.at(row, column + 1)?.formula));
      const opens =
        nth === 0 ||
        (this.areaOf(cells[nth - 1]).right < column - 1 &&
          !this.at(row - 1, column - 1) &&
          !this.at(row + 1, column - 1) &&
          isLabel &&
          !!this.at(row, this.areaOf(cell).right + 1));
      if (opens) stretches.push([cell]);
      else stretches[stretches.length - 1].push(cell);
    }
    return stretches;
  }

  /** A number is a label only where labels stand, since any figure may equal a key by chance. */
  private labelsIn(cells: readonly SourceCell[]): Labelled[] {
    const labels = cells.flatMap((cell) => {
      const label = cell.shown && this.sheet.labels.find(shownText(cell.shown));
      const isSpilled = (): boolean => this.arrays.some((area) => overlaps(area, cellArea(cell.row, cell.column)));
      return label && !isSpilled() && (!cell.formula || this.sheet.isFixed(cell)) ? { cell, label } : [];
    });
    if (this.headsColumns(cells, labels)) return labels;
    return labels.filter(({ cell }) => isText(cell) || cell === cells[0] || this.isTitled(cell));
  }

  /** The one key that is typed into each formula which reads other sheets, as in `SUMIF(Data!A:A,"North",Data!E:E)`. */
  private keyTypedIn(cells: readonly SourceCell[]): Labelled | undefined {
    const readsOthers = (token: Token): boolean =>
      token.kind === 'table' || (token.kind === 'reference' && !!token.qualifier);
    const reading = cells.filter(({ formula }) => formula?.tokens?.some(readsOthers));
    const typed = reading.map(({ formula }) =>
      (formula?.tokens ?? []).flatMap(
        (token) => (token.kind === 'string' && this.sheet.labels.find(token.value)) || [],
      ),
    );
    const label = typed.at(0)?.at(0);
    return label && typed.every((labels) => labels.length > 0 && labels.every((each) => each === label))
      ? { cell: reading[0], label }
      : undefined;
  }

  /** It has several values of one key column, and no figures. */
  private headsColumns(cells: readonly SourceCell[], labels: readonly Labelled[]): boolean {
    const [first] = labels;
    const isAmongThem = new Set(labels.map(({ cell }) => cell));
    return (
      labels.some(({ label }) => label !== first.label && label.nth === first.label.nth) &&
      cells.every((cell) => isText(cell) || isAmongThem.has(cell))
    );
  }

  /** A label that is written once also stands for the rows that it is merged over, and for those that read it. */
  private lastRowUnder(label: SourceCell, { left, right }: Pick<Area, 'left' | 'right'>): number {
    const own = this.areaOf(label);
    const readsLabel = (row: number): boolean =>
      [...(this.filled.get(row)?.values() ?? [])].some(
        (cell) => left <= cell.column && cell.column <= right && readsFrom(cell, own),
      );
    let { bottom } = own;
    while (!this.at(bottom + 1, label.column) && readsLabel(bottom + 1)) bottom++;
    return bottom;
  }

  private columnStrips(cells: readonly SourceCell[], labels: readonly Labelled[]): Strip[] {
    const areas = labels.map(({ cell }, nth) => {
      // A label over several columns reaches to the next, and the last is as wide as the one before it.
      const step = nth > 0 ? cell.column - labels[nth - 1].cell.column : Infinity;
      const next = cells.at(cells.indexOf(cell) + 1)?.column ?? cell.column + step;
      return { ...this.areaOf(cell), right: Math.max(this.areaOf(cell).right, Math.min(next - 1, LAST_COLUMN)) };
    });
    const all = { top: areas[0].top, bottom: areas[0].top, left: areas[0].left, right: areas[areas.length - 1].right };
    for (const [row, byColumn] of this.filled) {
      const under = [...byColumn.values()].filter(({ column }) => all.left - 1 <= column && column <= all.right);
      if (row <= all.top || under.length === 0) continue;
      // Past an empty row, the block goes on only where formulas still read it.
      const goesOn = row === all.bottom + 1 || under.some((cell) => readsFrom(cell, all));
      if (goesOn && !this.headsColumns(under, this.labelsIn(under))) all.bottom = row;
      else if (under.some(({ column }) => column >= all.left)) break;
    }
    return labels.map(({ cell, label }, nth) => {
      const area = { ...areas[nth], bottom: all.bottom };
      return {
        area,
        parts: label.parts,
        label: cell,
        runs: 'down',
        isAlone: false,
        isSure: /\p{L}/u.test(shownText(cell.shown)),
      };
    });
  }
}

export const labellingOf = (sheet: SummarySheet): Labelling => new StripFinder(sheet).find();
