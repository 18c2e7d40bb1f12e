import {
  type Area,
  childrenOf,
  LAST_ROW,
  parseReference,
  CellType,
  type RowValues,
  type Workbook,
  type XmlElement,
} from '#workbook';
import { type Criterion, criterionOf } from './criteria.js';
import type { RowMap } from './row-map.js';
import { type EachRow, isKeptWhole } from './scan-rows.js';
import { HIDDEN } from './source-row.js';
import { present, withChildren } from './xml-edit.js';

type Terms = readonly XmlElement[];

interface FilterColumn {
  xml: XmlElement;
  number: number;
  criterion: Criterion | undefined;
  /** By row, counted from the filter's first. */
  terms: (Terms | undefined)[];
  /** By a cell's type and style, then by what it stores, since showing a value and comparing it is slow. */
  known: Map<number, Map<number | string, Terms>>;
}

const NONE: Terms = [];
const MOST_VALUES_REMEMBERED = 50_000;

function storedAt(row: RowValues, at: number): number | string {
  if (row.type[at] === CellType.SharedString) return row.stringIndex[at];
  const number = row.type[at] === CellType.Number ? row.number(at) : NaN;
  return Number.isFinite(number) ? number : row.storedText(at);
}

function termsAt(column: FilterColumn, row: RowValues, workbook: Workbook): Terms | undefined {
  const at = row.find(column.number);
  if (at < 0 || row.type[at] === CellType.Blank || !column.criterion) return undefined;
  const form = 8 * row.style[at] + row.type[at];
  const stored = storedAt(row, at);
  let known = column.known.get(form);
  if (!known) column.known.set(form, (known = new Map<number | string, Terms>()));
  let terms = known.get(stored);
  if (!terms) {
    const cell = workbook.cellAt(row, at);
    const found = cell ? column.criterion.termsOf(cell) : NONE;
    terms = found.length > 0 ? found : NONE;
    if (known.size * column.known.size < MOST_VALUES_REMEMBERED) known.set(stored, terms);
  }
  return terms;
}

/** A column without criteria only hides its button. */
export const hasCriteria = (column: XmlElement): boolean => childrenOf(column).length > 0;

/** A filter with criteria. It stays on in a part where it can be said in the part's own values and leaves a row to see. */
export class ActiveFilter {
  private readonly columns: FilterColumn[];
  /** By row, counted from its first. */
  private readonly isShown: boolean[] = [];
  private readonly decided = new WeakMap<RowMap, Map<XmlElement, XmlElement> | undefined>();

  private constructor(
    readonly xml: XmlElement,
    /** The rows that it may have hidden. */
    readonly area: Area,
  ) {
    this.columns = childrenOf(xml, 'filterColumn')
      .filter(hasCriteria)
      .map((column) => ({
        xml: column,
        number: area.left + Number(column.attributes.colId),
        criterion: criterionOf(column),
        terms: [],
        known: new Map(),
      }));
  }

  static async read(xml: XmlElement, eachRow: EachRow, workbook: Workbook): Promise<ActiveFilter | undefined> {
    const area = parseReference(xml.attributes.ref ?? '');
    if (!area || !childrenOf(xml, 'filterColumn').some(hasCriteria)) return undefined;
    // A range of only the header stands for all the rows below it.
    const [top, bottom] = [area.top + 1, area.top === area.bottom ? LAST_ROW : area.bottom];
    const filter = new ActiveFilter(xml, { ...area, top, bottom });
    const isFiltered = (column: number): boolean => filter.columns.some(({ number }) => number === column);
    await eachRow({ top, bottom, columns: isFiltered }, (row) => {
      const attributes = row.attributes();
      filter.isShown[row.row - top] = attributes === '' || !HIDDEN.test(attributes);
      for (const column of filter.columns) column.terms[row.row - top] = termsAt(column, row, workbook);
    });
    return filter;
  }

  /** Each column with criteria as it reads in a part, or undefined if the filter is cleared there. */
  columnsIn(rows: RowMap): Map<XmlElement, XmlElement> | undefined {
    if (!this.decided.has(rows)) this.decided.set(rows, this.decide(rows));
    return this.decided.get(rows);
  }

  private decide(rows: RowMap): Map<XmlElement, XmlElement> | undefined {
    if (isKeptWhole(rows)) return new Map(this.columns.map(({ xml }) => [xml, xml]));
    if (this.columns.some(({ number }) => rows.emptied.some(({ left }) => left === number))) return undefined;
    const own = Int32Array.from(rows.rows);
    const { top } = this.area;
    if (!own.some((row) => this.isShown[row - top])) return undefined;
    const kept = this.columns.map(({ xml, criterion, terms }) => {
      const borneOut = new Set<Terms>();
      for (const row of own) borneOut.add(terms[row - top] ?? NONE);
      const said = criterion?.within(new Set([...borneOut].flat()));
      return said && ([xml, withChildren(xml, [said])] as const);
    });
    return kept.includes(undefined) ? undefined : new Map(present(kept));
  }
}
