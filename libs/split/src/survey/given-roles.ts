import { JobError, type SheetRole, type SplitOptions, text } from '#contract';
import type { Sheet, WorkbookInput, XlsxSheet } from '#workbook';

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

interface GivenRoles {
  /** Those of `sheet_roles`. */
  named: ReadonlyMap<Sheet | undefined, SheetRole>;
  withRole: (role: SheetRole) => XlsxSheet[];
}

/** For the sheets beside `own`. One that `sheet_roles` does not name follows `other_sheets`, unless it is hidden. */
export function givenRoles(input: WorkbookInput, own: Sheet, options: SplitOptions): GivenRoles {
  const named = new Map(
    Object.entries(options.sheet_roles ?? {}).map(([name, role]) => [sheetCalled(input, name, role), role]),
  );
  const roleOf = (sheet: XlsxSheet): SheetRole | undefined =>
    named.get(sheet) ?? (sheet.visible ? options.other_sheets : 'drop');
  return { named, withRole: (role) => input.sheets.filter((sheet) => sheet !== own && roleOf(sheet) === role) };
}
