import { child, childrenOf } from '#workbook';
import { edit, listOf, withAttributes } from '../../source/xml-edit.js';
import type { Feature } from '../part.js';

const USUAL_COLUMN_WIDTH = 9.140625;

/** Excel gives a column that names no width none at all, where other programs give it the usual one. */
export const columns: Feature = (list, { xml }) => {
  const width = child(xml, 'sheetFormatPr')?.attributes.defaultColWidth ?? USUAL_COLUMN_WIDTH;
  const sized = edit(list, { col: (column) => (column.attributes.width ? column : withAttributes(column, { width })) });
  return () => listOf(sized, childrenOf(sized));
};
