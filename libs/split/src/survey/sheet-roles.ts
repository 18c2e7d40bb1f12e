import { JobError, type SplitOptions, text } from '#contract';
import type { WorkbookInput, XlsxSheet } from '#workbook';
import { givenRoles } from './given-roles.js';
import { type KeyedTable, tablesLike } from './keyed-table.js';
import { changeElsewhere } from './recipe-fit.js';

export interface SheetsByRole {
  /** The one that was chosen comes first. */
  readonly split: readonly KeyedTable[];
  readonly keep: readonly XlsxSheet[];
  readonly recompute: readonly XlsxSheet[];
}

export async function sheetsByRole(
  input: WorkbookInput,
  chosen: KeyedTable,
  options: SplitOptions,
): Promise<SheetsByRole> {
  const { sheet: own } = chosen.table;
  const { named, withRole } = givenRoles(input, own, options);
  if ((named.get(own) ?? 'split') !== 'split')
    throw new JobError('invalid_option', text('role_of_table', { sheet: own.name }));

  const alike = await tablesLike(chosen, withRole('split'));
  const unfit = withRole('split').find(
    (sheet) => named.has(sheet) && !alike.some(({ table }) => table.sheet === sheet),
  );
  if (unfit) throw new JobError('invalid_option', text('role_without_column', { sheet: unfit.name }));
  const [keep, recompute] = [withRole('keep'), withRole('recompute')];
  const { made_for: made, new_columns: answer } = options;
  const others = { split: alike, unsplit: [...keep, ...recompute] };
  const change = made && answer === 'drop' ? await changeElsewhere(others, made) : undefined;
  const stays = (sheet: XlsxSheet): boolean => !change?.unfit.has(sheet);
  return {
    split: [chosen, ...alike.filter(({ table }) => stays(table.sheet))],
    keep: keep.filter(stays),
    recompute: recompute.filter(stays),
  };
}
