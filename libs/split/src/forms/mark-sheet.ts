import { type FormSheet, ID_TITLE, JobError, text } from '#contract';
import {
  type Area,
  type CellStyles,
  CellType,
  type EditedCell,
  editedCell,
  LAST_COLUMN,
  overlaps,
  parseReference,
  restyledCell,
  type RowScanner,
  styleAt,
  type StyleChange,
  type WorkbookEdit,
  writeEditedRow,
  type XlsxSheet,
  type XmlElement,
} from '#workbook';
import type { FramedTable } from '../plan/frame.js';
import type { RowMap } from '../source/row-map.js';
import { addToFilter, addToTable, hideColumn, nameFilter } from './id-column.js';
import type { RowIds } from './row-ids.js';

const TO_FILL_IN: StyleChange = { fill: 'FFFFF2CC', unlocked: true };
/** A protected sheet sorts only a range in which no cell is locked. */
const SORTABLE: StyleChange = { unlocked: true };

/** One sheet of a written part, and what it was made from. */
export interface Marking {
  edit: WorkbookEdit;
  styles: CellStyles;
  ids: RowIds;
  sheet: XlsxSheet;
  source: FramedTable;
  rows: RowMap;
  asked: readonly number[];
}

/** The Excel table that holds these cells, if one does. */
async function tableOver({ edit, sheet }: Marking, cells: Area): Promise<(Area & { path: string }) | undefined> {
  for (const { kind, path } of await edit.workbook.package.relationships(sheet.entry.path)) {
    if (kind !== 'table' || !path) continue;
    const area = parseReference((await edit.workbook.package.xml(path)).attributes.ref ?? '');
    if (area && overlaps(area, cells)) return { ...area, path };
  }
  return undefined;
}

/** After the last column that holds anything; but right beside a table that has other things further out. */
async function idColumnOf({ sheet, source, rows, asked }: Marking, table: Area | undefined): Promise<number> {
  const isUsed: boolean[] = [];
  await sheet.scan(({ cellCount, type, column, formulaStart, formulaEnd }) => {
    for (let at = 0; at < cellCount; at++)
      if (type[at] !== CellType.Blank || formulaEnd[at] > formulaStart[at]) isUsed[column[at]] = true;
  });
  for (const { right } of await sheet.merges()) if (right < LAST_COLUMN) isUsed[right] = true;
  const beside = Math.max(table?.right ?? source.table.right, ...asked) + 1;
  const column = (table || rows.pinned.length > 0) && !isUsed[beside] ? beside : Math.max(beside, isUsed.length);
  if (column > LAST_COLUMN) throw new JobError('limit_exceeded', text('fill_in_no_room', { sheet: source.name }));
  return column;
}

/** Only a merge's top cell has its value, but a part may get just its lower rows, and a recipient may unmerge it. */
function coveredCells({ source, rows, asked }: Marking): FormSheet['covered'] {
  return source.layout.merges.flatMap((merge) => {
    const landed = asked.includes(merge.left) ? rows.area(merge) : undefined;
    const covered: FormSheet['covered'] = [];
    for (let row = landed?.top ?? 1; row <= (landed?.bottom ?? 0); row++)
      if (rows.sourceOf(row) > merge.top) covered.push([rows.sourceOf(row), merge.left, merge.top]);
    return covered;
  });
}

/** Marks the cells to fill in, and gives each data row its id. */
export async function markSheet(marking: Marking): Promise<FormSheet> {
  const { edit, styles, ids, sheet, source, rows, asked } = marking;
  const { headerTop, headerRow, left, right, body, spans, roleOf, keys } = source.table;
  const dealt = { top: rows.first, bottom: rows.first + rows.rows.length - 1, left, right };
  const table = await tableOver(marking, dealt);
  const idColumn = await idColumnOf(marking, table);
  const joinsTable = table?.right === idColumn - 1;
  const titleRow = joinsTable && table.top < dealt.top ? table.top : headerRow >= headerTop ? headerRow : 0;
  const idStyle = styles.variantOf(0, SORTABLE);
  const sourceRows: number[] = [];

  const markedCells = (scanner: RowScanner, head: XmlElement): EditedCell[] => {
    const { row } = scanner;
    if (row === titleRow) return [editedCell(row, idColumn, idStyle, ID_TITLE)];
    if (row < dealt.top || row > dealt.bottom || roleOf(rows.sourceOf(row)) !== 'data') return [];
    sourceRows.push(rows.sourceOf(row));
    const marked = asked.map((column) => {
      const [at, style] = [scanner.find(column), styles.variantOf(styleAt(scanner, column, head), TO_FILL_IN)];
      return at < 0 ? editedCell(row, column, style, null) : restyledCell(scanner, at, style);
    });
    return [...marked, editedCell(row, idColumn, idStyle, ids.next())];
  };

  // Buttons over bands, subtotals or merged cells would invite a sort that ruins them.
  const merges = await sheet.merges();
  const isList = titleRow > 0 && spans.size === 0 && !merges.some((merge) => overlaps(merge, dealt));
  const isClear = !rows.pinned.some((area) => overlaps(area, { ...dealt, right: idColumn }));
  let filter: Area | undefined;
  await edit.rewriteSheet(sheet.entry.path, {
    row: (scanner, out, head) => writeEditedRow(scanner, markedCells(scanner, head), out),
    around: (xml) => {
      hideColumn(xml, idColumn);
      if (!table) filter = addToFilter(xml, idColumn, isList && isClear ? { ...dealt, top: titleRow } : undefined);
    },
  });
  if (joinsTable) addToTable(await edit.tree(table.path), idColumn);
  if (filter) nameFilter(await edit.tree(edit.workbook.path), sheet.entry, filter);

  // Under subtotals, a row must stand among its own group's to be counted.
  const addAfter = spans.size > 0 ? sourceRows[sourceRows.length - 1] : body.bottom;
  return {
    name: sheet.name,
    source: source.name,
    header: { top: headerTop, bottom: headerRow },
    idColumn,
    asked: [...asked],
    keys: keys.map((key) => key.source.column),
    rows: sourceRows,
    covered: coveredCells(marking),
    body: { top: body.top, bottom: body.bottom },
    addAfter,
  };
}
