import { type Area, childrenOf, LAST_ROW, parseReference, type XmlElement } from '#workbook';
import { type Criterion, criterionOf } from './criteria.js';
import type { RowMap } from './row-map.js';
import { isKeptWhole, scanRows, type WorkbookReading } from './scan-rows.js';
import { isHiddenRow } from './source-row.js';
import { present, withChildren } from './xml-edit.js';

interface FilterColumn {
  xml: XmlElement;
  number: number;
  criterion: Criterion | undefined;
  /** By row. */
  terms: Map<number, XmlElement[]>;
}

/** A column without criteria only hides its button. */
export const hasCriteria = (column: XmlElement): boolean => childrenOf(column).length > 0;

/** A filter with criteria. It stays on in a part where it can be said in the part's own values and leaves a row to see. */
export class ActiveFilter {
  private readonly columns: FilterColumn[];
  private readonly shownRows = new Set<number>();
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
        terms: new Map(),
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
      if (scanner.row < this.area.top) return;
      if (!isHiddenRow(scanner)) this.shownRows.add(scanner.row);
      for (const { number, criterion, terms } of this.columns) {
        const at = scanner.find(number);
        const cell = at < 0 ? undefined : reading.workbook.cellAt(scanner, at);
        const own = cell && criterion?.termsOf(cell);
        if (own?.length) terms.set(scanner.row, own);
      }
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
    const own = Array.from(rows.rows);
    if (!own.some((row) => this.shownRows.has(row))) return undefined;
    const kept = this.columns.map(({ xml, criterion, terms }) => {
      const said = criterion?.within(new Set(own.flatMap((row) => terms.get(row) ?? [])));
      return said && ([xml, withChildren(xml, [said])] as const);
    });
    return kept.includes(undefined) ? undefined : new Map(present(kept));
  }
}
