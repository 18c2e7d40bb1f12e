/** The words of a pivot table that are not its items. A part gets only those that the gate admits. */
import { decodeCellText, type XmlElement } from '#workbook';
import type { SourceCell } from '../source-row.js';
import type { PivotTable } from './pivot-tables.js';
import { FIGURE_NAMES, type Recipe } from './recipe.js';

/** The attributes of a pivot table, its fields and their items that hold what somebody typed. */
export const TYPED_INTO_TABLE = [
  'name',
  'dataCaption',
  'grandTotalCaption',
  'errorCaption',
  'missingCaption',
  'rowHeaderCaption',
  'colHeaderCaption',
];

/** Its number only counts the workbook's pivot tables or groups. */
export const isGivenByProgram = (words: string): boolean =>
  /^(?:PivotTable|DataPilot|Group|数据透视表|数据组)\d{1,3}$/.test(words);

/** Whether a cell heads the labels, rather than being one. */
export function isCaption(
  { row, column }: Pick<SourceCell, 'row' | 'column'>,
  { area }: PivotTable,
  recipe: Recipe,
): boolean {
  const { headerRows, labelColumns, rows, columns } = recipe;
  const [down, across] = [row - area.top, column - area.left];
  if (down < 0) return false;
  return down < headerRows
    ? across < labelColumns || down < headerRows - columns.length
    : across < labelColumns && rows.length === 0;
}

/** `Grand Total`, in the language of the program that last refreshed it. */
export function grandTotalIn(
  cells: readonly SourceCell[],
  { area, xml }: PivotTable,
  recipe: Recipe,
): string | undefined {
  const { rows, columns, headerRows } = recipe;
  const has = (axis: readonly number[], setting: string): boolean =>
    axis.length > 0 && !axis.includes(FIGURE_NAMES) && !/^(?:0|false)$/.test(xml.attributes[setting] ?? '');
  const places = [
    ...(has(rows, 'rowGrandTotals') ? [[area.bottom, area.left]] : []),
    ...(has(columns, 'colGrandTotals') ? [[area.top + headerRows - columns.length, area.right]] : []),
  ];
  const labels = places.map(([row, column]) => cells.find((cell) => cell.row === row && cell.column === column)?.value);
  const isItem = (label: string): boolean => recipe.cache.fields.some(({ items }) => items.includes(label));
  return labels.filter((label) => typeof label === 'string').find((label) => !isItem(label));
}

export function wordsOfPivot(pivot: PivotTable, recipe: Recipe, cells: readonly SourceCell[]): string[] {
  const typed = ({ attributes }: XmlElement, names: readonly string[]): string[] =>
    names.map((name) => decodeCellText(attributes[name] ?? ''));
  const { fields, figures, cache } = recipe;
  const words = [
    ...typed(pivot.xml, TYPED_INTO_TABLE),
    ...fields.flatMap(({ xml, items }) => [...typed(xml, ['name']), ...items.flatMap((item) => typed(item, ['n']))]),
    ...figures.map(({ name }) => name),
    ...cache.fields.flatMap(({ xml, isColumn }) => (isColumn ? [] : typed(xml, ['name']))),
    ...cache.fields.flatMap(({ grouping }) =>
      // An item that was put in no group is its own label, and goes only to a part that holds it.
      grouping && !grouping.range
        ? grouping.labels.filter((label) => !cache.fields[grouping.base].items.includes(label))
        : [],
    ),
    ...cells.filter((cell) => isCaption(cell, pivot, recipe)).map(({ value }) => value),
    grandTotalIn(cells, pivot, recipe),
  ];
  return [...new Set(words.filter((word) => typeof word === 'string'))].filter(
    (word) => word !== '' && !isGivenByProgram(word),
  );
}

/** Those of the calculated fields that it does not use. */
export const formulasOfPivot = ({ cache }: Recipe): string[] =>
  cache.fields.flatMap(({ xml }) => decodeCellText(xml.attributes.formula ?? '') || []);
