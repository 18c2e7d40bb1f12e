import {
  type Area,
  childrenOf,
  LAST_ROW,
  parseReference,
  type RowScanner,
  type Workbook,
  type XmlElement,
} from '#workbook';
import { type Criterion, criterionOf } from './criteria.js';
import type { RowMap } from './row-map.js';
import { isKeptWhole, scanRows, type WorkbookReading } from './scan-rows.js';
import { isHiddenRow } from './source-row.js';
import { present, withChildren } from './xml-edit.js';

interface FilterColumn {
  xml: XmlElement;
  number: number;
  criterion: Criterion | undefined;
  /** By row, counted from the filter's first. */
  terms: (readonly XmlElement[] | undefined)[];
  /** By what a cell stores, since showing a value and comparing it is slow. */
  known: Map<string, readonly XmlElement[]>;
}

const NONE: readonly XmlElement[] = [];
const MOST_VALUES_REMEMBERED = 50_000;

function termsAt(column: FilterColumn, scanner: RowScanner, workbook: Workbook): readonly XmlElement[] | undefined {
  const at = scanner.find(column.number);
  if (at < 0 || !column.criterion) return undefined;
  const stored = `${scanner.type[at]} ${scanner.style[at]} ${scanner.storedText(at)}`;
  let terms = column.known.get(stored);
  if (!terms) {
    const cell = workbook.cellAt(scanner, at);
    terms = cell ? column.criterion.termsOf(cell) : [];
    if (column.known.size < MOST_VALUES_REMEMBERED) column.known.set(stored, terms);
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

  static of(xml: XmlElement): ActiveFilter | undefined {
    const area = parseReference(xml.attributes.ref ?? '');
    if (!area || !childrenOf(xml, 'filterColumn').some(hasCriteria)) return undefined;
    // A range of only the header stands for all the rows below it.
    return new ActiveFilter(xml, {
      ...area,
      top: area.top + 1,
      bottom: area.top === area.bottom ? LAST_ROW : area.bottom,
    });
  }

  async read(reading: WorkbookReading, path: string): Promise<void> {
    await scanRows(reading, path, this.area.bottom, (scanner) => {
      const nth = scanner.row - this.area.top;
      if (nth < 0) return;
      this.isShown[nth] = !isHiddenRow(scanner);
      for (const column of this.columns) column.terms[nth] = termsAt(column, scanner, reading.workbook);
    });
  }

  /** Each column with criteria as it reads in a part, or undefined if the filter is cleared there. */
  columnsIn(rows: RowMap): Map<XmlElement, XmlElement> | undefined {
    if (!this.decided.has(rows)) this.decided.set(rows, this.decide(rows));
    return this.decided.get(rows);
  }

  private decide(rows: RowMap): Map<XmlElement, XmlElement> | undefined {
    if (isKeptWhole(rows)) return new Map(this.columns.map(({ xml }) => [xml, xml]));
    if (this.columns.some(({ number }) => rows.emptied.some(({ left }) => left === number))) return undefined;
    const own = Array.from(rows.rows, (row) => row - this.area.top);
    if (!own.some((nth) => this.isShown[nth])) return undefined;
    const kept = this.columns.map(({ xml, criterion, terms }) => {
      const said = criterion?.within(new Set([...new Set(own.map((nth) => terms[nth] ?? NONE))].flat()));
      return said && ([xml, withChildren(xml, [said])] as const);
    });
    return kept.includes(undefined) ? undefined : new Map(present(kept));
  }
}
