import { child, childrenOf, formatCellRef, parseCellRef, type XmlElement } from '#workbook';
import type { RowMap } from '../../source/row-map.js';
import { edit, listOf, present, withAttributes, withChildren } from '../../source/xml-edit.js';
import type { Feature } from '../part.js';

/** Macros know a sheet by its code name, which no two sheets may share. */
export const sheetProperties: Feature = (found) => (sheet) => {
  const isFiltered = sheet.layout.filters.some((filter) => filter.columnsIn(sheet.rows));
  return withAttributes(found, {
    syncRef: undefined,
    ...(!isFiltered && { filterMode: undefined }),
    ...(sheet.copy > 0 && { codeName: undefined }),
  });
};

/** The same rows stay frozen, and what is below them is scrolled to its top. */
function paneIn(pane: XmlElement, firstShown: number, rows: RowMap): XmlElement | undefined {
  const {
    state = 'split',
    xSplit = 0,
    ySplit = 0,
    topLeftCell = '',
  } = pane.attributes as Partial<Record<string, string>>;
  const column = parseCellRef(topLeftCell)?.column ?? Number(xSplit) + 1;
  if (state === 'split')
    return withAttributes(pane, { topLeftCell: topLeftCell ? formatCellRef(1, column) : undefined });
  const above = rows.countUpTo(firstShown - 1);
  const lastFrozen = rows.countUpTo(firstShown - 1 + Number(ySplit));
  if (Number(ySplit) > 0 && lastFrozen === above) return undefined;
  return withAttributes(pane, {
    ySplit: lastFrozen - above || undefined,
    topLeftCell: formatCellRef(lastFrozen + 1, column),
  });
}

/** A part opens at its top with nothing selected, wherever the source was left. */
export const sheetViews: Feature = (found) => (sheet) => {
  const views = childrenOf(found, 'sheetView').map((view) => {
    const source = child(view, 'pane');
    const corner = Number(source?.attributes.ySplit) > 0 ? parseCellRef(view.attributes.topLeftCell ?? '') : undefined;
    const pane = source && paneIn(source, corner?.row ?? 1, sheet.rows);
    const selections = childrenOf(view, 'selection').map((selection) =>
      withAttributes(selection, { activeCell: undefined, activeCellId: undefined, sqref: undefined }),
    );
    const scrolledTo = parseCellRef(view.attributes.topLeftCell ?? '')?.column;
    const top = corner ? sheet.rows.countUpTo(corner.row - 1) + 1 : 1;
    const settings = withAttributes(view, {
      tabSelected: sheet.index === sheet.part.firstShown ? 1 : undefined,
      topLeftCell: pane && scrolledTo ? formatCellRef(top, scrolledTo) : undefined,
    });
    return withChildren(settings, pane ? present([pane, ...selections]) : []);
  });
  return views.length > 0 ? withChildren(found, views) : undefined;
};

const USUAL_COLUMN_WIDTH = 9.140625;

/** Excel gives a column that names no width none at all, where other programs give it the usual one. */
export const columns: Feature = (list, { xml }) => {
  const width = child(xml, 'sheetFormatPr')?.attributes.defaultColWidth ?? USUAL_COLUMN_WIDTH;
  const sized = edit(list, { col: (column) => (column.attributes.width ? column : withAttributes(column, { width })) });
  return () => listOf(sized, childrenOf(sized));
};
