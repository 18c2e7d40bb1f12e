import { child, childrenOf, element, type XmlElement } from '#workbook';
import type { SheetLayout } from '../layout.js';
import type { Feature } from '../source.js';
import { edit, listOf, withAttributes, withChildren } from '../xml-edit.js';

const USUAL_COLUMN_WIDTH = 9.140625;

/** Excel gives a column that names no width none at all, where other programs give it the usual one. */
export const columns: Feature = (list, { xml }) => {
  const width = child(xml, 'sheetFormatPr')?.attributes.defaultColWidth ?? USUAL_COLUMN_WIDTH;
  const sized = edit(list, { col: (column) => (column.attributes.width ? column : withAttributes(column, { width })) });
  return () => listOf(sized, childrenOf(sized));
};

function withOneHidden(ranges: XmlElement[], column: number): XmlElement[] {
  const covering = ranges.find(({ attributes }) => +attributes.min <= column && column <= +attributes.max);
  const { min = column, max = column } = covering?.attributes ?? {};
  const pieces = [
    { min: +min, max: column - 1 },
    { min: column, max: column, hidden: 1 },
    { min: column + 1, max: +max },
  ];
  const cut = pieces
    .filter((piece) => piece.min <= piece.max)
    .map((piece) => withAttributes(covering ?? element('col'), piece));
  return [...ranges.filter((range) => range !== covering), ...cut];
}

export function withHiddenColumns(layout: SheetLayout, hidden: readonly number[]): SheetLayout {
  if (hidden.length === 0) return layout;
  const lists = childrenOf(layout.xml, 'cols');
  const ranges = hidden.reduce(
    withOneHidden,
    lists.flatMap((list) => childrenOf(list)),
  );
  const cols = element(
    'cols',
    {},
    ranges.sort((one, other) => +one.attributes.min - +other.attributes.min),
  );
  const children = childrenOf(layout.xml)
    .filter((found) => !lists.includes(found))
    .flatMap((found) => (found.name === 'sheetData' ? [cols, found] : found));
  return { ...layout, xml: withChildren(layout.xml, children) };
}
