import { type Area, element, encodeCellText, formatCellRef, type XmlElement } from '#workbook';
import type { NameDefinition } from '../../source/defined-names.js';
import { groupBy } from '../../source/xml-edit.js';
import type { FilledCell } from '../cells/cell-values.js';

/** Cells of the source that a list's entries come from. */
export interface ListRange {
  sheet: string;
  area: Area;
  cells: () => FilledCell[];
  /** The defined name by which a dependent list finds it. */
  name?: NameDefinition;
}

function listCellXml({ row, column, text, number, style }: FilledCell): XmlElement {
  const attributes = { r: formatCellRef(row, column), ...(style > 0 && { s: String(style) }) };
  if (number !== undefined) return element('c', attributes, [element('v', {}, [String(number)])]);
  const content = element('t', { 'xml:space': 'preserve' }, [encodeCellText(text)]);
  return element('c', { ...attributes, t: 'inlineStr' }, [element('is', {}, [content])]);
}

/** The hidden sheets of one part. Each has the name of a sheet that was dropped, and of its cells only the lists. */
export class ListSheets {
  private readonly ranges = new Set<ListRange>();

  add(range: ListRange): void {
    this.ranges.add(range);
  }

  get styles(): number[] {
    return [...this.ranges].flatMap((range) => range.cells().map(({ style }) => style));
  }

  /** The defined names that dependent lists need. */
  get names(): XmlElement[] {
    return [...new Set([...this.ranges].flatMap(({ name }) => name?.xml ?? []))];
  }

  sheets(namespace: string): { name: string; xml: XmlElement }[] {
    return [...groupBy(this.ranges, ({ sheet }) => sheet)].map(([name, ranges]) => {
      const cells = [...new Set(ranges.flatMap((range) => range.cells()))];
      cells.sort((one, other) => one.row - other.row || one.column - other.column);
      const rows = [...groupBy(cells, ({ row }) => row)].map(([row, own]) =>
        element('row', { r: String(row) }, own.map(listCellXml)),
      );
      return { name, xml: element('worksheet', { xmlns: namespace }, [element('sheetData', {}, rows)]) };
    });
  }
}
