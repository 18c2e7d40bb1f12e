import { JobError, type SheetRole, type SplitOptions, text } from '#contract';
import type { WorkbookInput, XlsxSheet } from '#workbook';
import { type KeyedTable, tablesLike } from './keyed-table.js';

export interface SheetsByRole {
  /** The one that was chosen comes first. */
  readonly split: readonly KeyedTable[];
  readonly keep: readonly XlsxSheet[];
  readonly recompute: readonly XlsxSheet[];
}

function sheetCalled({ sheets, workbook }: WorkbookInput, name: string, role: SheetRole): XlsxSheet | undefined {
  const isLike = (other: { name: string }): boolean => other.name.trim().toLowerCase() === name.trim().toLowerCase();
  const sheet = sheets.find((each) => each.name === name) ?? sheets.find(isLike);
  // A chart sheet is left out in any case.
  if (sheet ?? (role === 'drop' && workbook.sheets.some(isLike))) return sheet;
  throw new JobError(
    'invalid_option',
    text('role_sheet_missing', { sheet: name, sheets: sheets.map((each) => each.name) }),
  );
}

/** A sheet that `sheet_roles` does not name follows `other_sheets`, unless it is hidden. */
export async function sheetsByRole(
  input: WorkbookInput,
  chosen: KeyedTable,
  options: SplitOptions,
): Promise<SheetsByRole> {
  const named = new Map(
    Object.entries(options.sheet_roles ?? {}).map(([name, role]) => [sheetCalled(input, name, role), role]),
  );
  const { sheet: own } = chosen.table;
  if ((named.get(own) ?? 'split') !== 'split')
    throw new JobError('invalid_option', text('role_of_table', { sheet: own.name }));
  const withRole = (role: SheetRole): XlsxSheet[] =>
    input.sheets.filter(
      (sheet) => sheet !== own && (named.get(sheet) ?? (sheet.visible ? options.other_sheets : 'drop')) === role,
    );

  const alike = await tablesLike(chosen, withRole('split'));
  const unfit = withRole('split').find(
    (sheet) => named.has(sheet) && !alike.some(({ table }) => table.sheet === sheet),
  );
  if (unfit) throw new JobError('invalid_option', text('role_without_column', { sheet: unfit.name }));
  return { split: [chosen, ...alike], keep: withRole('keep'), recompute: withRole('recompute') };
}
