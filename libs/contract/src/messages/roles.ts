import { type Catalog, figure, listed } from './wording.js';

export interface OfSheet {
  sheet: string;
}

/** The roles of a workbook's other sheets in a split. */
export const roleMessages = {
  ask_sheet_roles: ({ cell, sheet }: OfSheet & { cell: string }) => ({
    en: `The formula in ${cell} waits for input, and reads the sheet “${sheet}”. Without that sheet, what a recipient types changes nothing. What should become of each sheet?`,
    zh: `${cell} 中的公式在等待填写，并引用了工作表“${sheet}”。没有该工作表，收件人填写的内容就不会参与计算。各工作表要如何处理？`,
  }),
  role_for_lookup: ({ where }: { where: string }) => ({
    en: `${where} reads this sheet, and goes on working only if every part has it.`,
    zh: `${where} 引用了此工作表，每份都带有它才能继续计算。`,
  }),
  role_for_formula: ({ cell, sheet }: OfSheet & { cell: string }) => ({
    en: `Its formula in ${cell} reads “${sheet}”, so it can show each part’s own figures.`,
    zh: `其 ${cell} 中的公式引用了“${sheet}”，可以显示每份自己的数字。`,
  }),
  role_for_pivot: ({ sheet }: OfSheet) => ({
    en: `Its pivot table reads “${sheet}”, so it can be rebuilt from each part’s own rows.`,
    zh: `其数据透视表的数据来自“${sheet}”，可以按每份自己的行重建。`,
  }),
  role_for_chart: ({ sheet }: OfSheet) => ({
    en: `Its chart reads “${sheet}”, so it can show each part’s own figures.`,
    zh: `其图表的数据来自“${sheet}”，可以显示每份自己的数字。`,
  }),
  role_for_column: ({ column }: { column: string }) => ({
    en: `Formulas read this sheet, and it also has the column “${column}”, so each part can get its own rows of it.`,
    zh: `有公式引用此工作表，且它也有“${column}”列，可以让每份只得到自己的行。`,
  }),
  role_for_keys: () => ({
    en: 'This sheet is read by others, but it lists the values that you split by, or ones that go with them, so each should get it without the others’ rows.',
    zh: '此工作表被其他工作表引用，但其中列有拆分依据的各个值或与之对应的值，每份应当只得到不含其他分组各行的版本。',
  }),
  role_for_rows: () => ({
    en: 'Formulas look up each part’s own entries here, so it lists the other parts’ too. Keep it only if everyone may see it.',
    zh: '公式在此查找每份各自的条目，因此其中也列有其他分组的条目。只有所有人都可以看到时才应保留。',
  }),
  role_sheet_missing: ({ sheet, sheets }: OfSheet & { sheets: string[] }) => ({
    en: `The workbook has no worksheet called “${sheet}” to give a role to. It has ${listed(sheets).en}.`,
    zh: `工作簿中没有名为“${sheet}”的工作表，无法指定处理方式。现有的工作表是${listed(sheets).zh}。`,
  }),
  role_of_table: ({ sheet }: OfSheet) => ({
    en: `“${sheet}” is the sheet that is split, so it can have no other role. Take it out of the roles, or split another sheet.`,
    zh: `“${sheet}”是被拆分的工作表，不能指定其他处理方式。请去掉对它的指定，或改为拆分其他工作表。`,
  }),
  role_without_column: ({ sheet }: OfSheet) => ({
    en: `“${sheet}” cannot be split too, because it has no column with the title that the split goes by. Give it another role.`,
    zh: `“${sheet}”中没有与拆分依据同名的列，无法一起拆分。请为它选择其他处理方式。`,
  }),
  limit_summary: ({ sheet, cells }: OfSheet & { cells: number }) => ({
    en: `“${sheet}” has more than ${figure(cells)} cells, which is too many to work out anew for each part. Split it too, or leave it out.`,
    zh: `“${sheet}”的单元格超过 ${figure(cells)} 个，无法按每份重新计算。请将它一起拆分，或不保留。`,
  }),
  limit_kept_pivot: ({ sheet, cells }: OfSheet & { cells: number }) => ({
    en: `“${sheet}” has a pivot table and formulas among more than ${figure(cells)} cells, which is too many to check for the whole table’s figures. Move the pivot table to a sheet of its own, or leave this sheet out.`,
    zh: `“${sheet}”含有数据透视表和公式，且单元格超过 ${figure(cells)} 个，无法确认其中不含全表的数字。请把数据透视表移到单独的工作表，或不保留此表。`,
  }),
  sheets_recomputed: ({ sheets }: { sheets: string[] }) => ({
    en: `These sheets were worked out anew over each part’s rows, without the rows and columns of other parts: ${listed(sheets).en}.`,
    zh: `以下工作表已按每份的行重新计算，并去除了属于其他分组的行和列：${listed(sheets).zh}。`,
  }),
  pivots_not_rebuilt: ({ pivots }: { pivots: string[] }) => ({
    en: `These pivot tables cannot be rebuilt, and were left out with their cells: ${listed(pivots).en}. They use a calculated field, a data model, cells that the parts lack, or an unusual filter or calculation.`,
    zh: `以下数据透视表无法重建，连同其单元格均未保留：${listed(pivots).zh}。它们使用了计算字段、数据模型、拆分结果中没有的单元格，或不常见的筛选或计算方式。`,
  }),
  pivot_not_refilled: ({ pivot }: { pivot: string }) => ({
    en: `The pivot table “${pivot}” was left out of the parts that have no rows for it, or whose cells no longer fit it. If it is out of date, refresh it, save the file, and split it again.`,
    zh: `数据透视表“${pivot}”在没有对应数据行、或单元格与其不再相符的文件中未保留。如果它已过时，请刷新并保存后重新拆分。`,
  }),
} satisfies Catalog;
