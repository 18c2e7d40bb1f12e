import { type Catalog, counted, figure, listed, type Wording } from './wording.js';

export interface Parts {
  count: number;
  asSheets: boolean;
}

const parts = ({ count, asSheets }: Parts): Wording => ({
  en: counted(count, asSheets ? 'sheet' : 'file'),
  zh: `${figure(count)} 个${asSheets ? '工作表' : '文件'}`,
});

const progress = {
  split_opening: () => ({ en: 'Opening the file', zh: '正在打开文件' }),
  split_reading: ({ sheet }: { sheet: string }) => ({ en: `Reading “${sheet}”`, zh: `正在读取“${sheet}”` }),
  split_dealing: ({ rows, ...rest }: Parts & { rows: number }) => ({
    en: `Splitting ${counted(rows, 'row')} into ${parts(rest).en}`,
    zh: `正在把 ${figure(rows)} 行拆分为 ${parts(rest).zh}`,
  }),
  split_previewing: ({ file }: { file: string }) => ({
    en: `Making a preview of ${file}`,
    zh: `正在生成 ${file} 的预览`,
  }),
  packing_part: ({ number, count, file }: { number: number; count: number; file: string }) => ({
    en: `Packing ${figure(number)} of ${figure(count)}: ${file}`,
    zh: `正在打包第 ${figure(number)} 个，共 ${figure(count)} 个：${file}`,
  }),
  split_done: ({ rows, files }: { rows: number; files: number }) => ({
    en: `Split ${counted(rows, 'row')} into ${counted(files, 'file')}.`,
    zh: `已把 ${figure(rows)} 行拆分为 ${figure(files)} 个文件。`,
  }),
  split_done_as_sheets: ({ rows, sheets }: { rows: number; sheets: number }) => ({
    en: `Split ${counted(rows, 'row')} into ${counted(sheets, 'sheet')} of one workbook.`,
    zh: `已把 ${figure(rows)} 行拆分为同一工作簿中的 ${figure(sheets)} 个工作表。`,
  }),
  blank_key_name: () => ({ en: '(blank)', zh: '(空白)' }),
} satisfies Catalog;

const questions = {
  ask_column: () => ({ en: 'Which column should the sheet be split by?', zh: '要按哪一列拆分？' }),
  ask_column_missing: ({ column, sheet }: { column: string; sheet: string }) => ({
    en: `“${sheet}” has no column called “${column}”. Which column should it be split by?`,
    zh: `“${sheet}”中没有名为“${column}”的列。要按哪一列拆分？`,
  }),
  ask_column_twice: ({ column }: { column: string }) => ({
    en: `More than one column is called “${column}”. Which one should the sheet be split by?`,
    zh: `有不止一列名为“${column}”。要按其中哪一列拆分？`,
  }),
  choice_column: ({ title, values, sampled }: { title: string; values: number; sampled: boolean }) => ({
    en: `${title} (${sampled ? 'at least ' : ''}${counted(values, 'value')})`,
    zh: `${title}（${sampled ? '至少 ' : ''}${figure(values)} 个值）`,
  }),
  ask_similar_keys: ({ spellings }: { spellings: string[] }) => ({
    en: `Some values differ only in letter case, character width, spaces or punctuation, such as ${listed(spellings).en}. Do they belong together?`,
    zh: `有些值只是大小写、全角半角、空格或标点不同，例如${listed(spellings).zh}。它们算同一组吗？`,
  }),
  choice_merge_keys: () => ({ en: 'Put them together', zh: '合并为一组' }),
  choice_keep_keys: () => ({ en: 'Keep them apart', zh: '各自分开' }),
  ask_max_files: (made: Parts) => ({
    en: `This would make ${parts(made).en}. Is that what you want?`,
    zh: `这样会生成 ${parts(made).zh}，确定继续吗？`,
  }),
  choice_make_all: (made: Parts) => ({ en: `Make ${parts(made).en}`, zh: `生成 ${parts(made).zh}` }),
  ask_surroundings: ({ ranges }: { ranges: string[] }) => ({
    en: `There is more around the table, at ${listed(ranges).en}, and it may show other groups’ data. Should every part get it?`,
    zh: `表格周围的${listed(ranges).zh}还有其他内容，可能含有其他分组的数据。要把它放进每个拆分结果吗？`,
  }),
  choice_drop_surroundings: () => ({ en: 'Leave it out', zh: '不保留' }),
  choice_keep_surroundings: () => ({ en: 'Keep it in every part', zh: '在每个拆分结果中保留' }),
  ask_confirm_split: ({ rows, ...rest }: Parts & { rows: number }) => ({
    en: `${counted(rows, 'row')} will be split into ${parts(rest).en}. Go ahead?`,
    zh: `将把 ${figure(rows)} 行拆分为 ${parts(rest).zh}，是否继续？`,
  }),
  choice_split_now: () => ({ en: 'Split', zh: '开始拆分' }),
} satisfies Catalog;

const errors = {
  split_no_rows: ({ sheet }: { sheet: string }) => ({
    en: `“${sheet}” has no data rows below its header. Check that this is the right file, sheet and header row.`,
    zh: `“${sheet}”的表头下面没有数据行。请确认文件、工作表和表头行是否正确。`,
  }),
  split_two_ways: () => ({
    en: 'A sheet is split either by a column or by a number of rows. Give only one of “column” and “rows_per_file”.',
    zh: '只能按列或按行数中的一种方式拆分。“column”和“rows_per_file”请只填一个。',
  }),
  limit_parts: ({ limit }: { limit: number }) => ({
    en: `The column has more than ${figure(limit)} different values, and a split makes at most that many parts. Choose a column with fewer values.`,
    zh: `该列的不同值超过 ${figure(limit)} 个，而一次最多只能拆分出这么多份。请选择取值较少的列。`,
  }),
  limit_parts_by_size: ({ limit }: { limit: number }) => ({
    en: `That would make more than ${figure(limit)} parts, which is the most that a split makes. Put more rows in each.`,
    zh: `这样会拆分出超过 ${figure(limit)} 份，超出了上限。请增加每份的行数。`,
  }),
  limit_surroundings: ({ sheet, cells }: { sheet: string; cells: number }) => ({
    en: `“${sheet}” has more than ${figure(cells)} cells around its table, too many to repeat in every part. Leave the surroundings out, or correct the table’s first and last row.`,
    zh: `“${sheet}”的表格周围有超过 ${figure(cells)} 个单元格，无法放进每个拆分结果。请不保留周围内容，或更正表格的起止行。`,
  }),
} satisfies Catalog;

export interface Place {
  /** The first such cell, as in `Sales!E3`. */
  cell: string;
}

const warnings = {
  formulas_frozen: ({ cell }: Place) => ({
    en: `Formulas that depend on rows, totals or sheets outside their part became their values, starting at ${cell}.`,
    zh: `依赖于本份之外的行、合计或工作表的公式已转为数值，首个位于 ${cell}。`,
  }),
  formulas_without_values: ({ cell }: Place) => ({
    en: `The file stores no result for some formulas, starting at ${cell}, so they count as blank. Open it in Excel or WPS, save it, and split it again.`,
    zh: `文件中有些公式没有保存计算结果（首个位于 ${cell}），只能按空白处理。请用 Excel 或 WPS 打开并保存后重新拆分。`,
  }),
  figures_emptied: ({ cell }: Place) => ({
    en: `Totals and formulas around the data that cannot be worked out from a part’s own rows were emptied, starting at ${cell}.`,
    zh: `数据行之外、无法根据本份的行重新算出的合计和公式已清空，首个位于 ${cell}。`,
  }),
  figures_summed: ({ cell }: Place) => ({
    en: `Totals and counts that were typed in were worked out anew over each part’s rows, starting at ${cell}.`,
    zh: `手工填写的合计和计数已按每份的行重新计算，首个位于 ${cell}。`,
  }),
  figures_pending: ({ cell }: Place) => ({
    en: `Some formulas, starting at ${cell}, show their result only once a part is opened for editing.`,
    zh: `部分公式（首个位于 ${cell}）要在打开并启用编辑后才会显示结果。`,
  }),
  surroundings_dropped: ({ ranges }: { ranges: string[] }) => ({
    en: `What lies around the table at ${listed(ranges).en} was left out.`,
    zh: `表格周围${listed(ranges).zh}处的内容未保留。`,
  }),
  surroundings_kept: ({ ranges }: { ranges: string[] }) => ({
    en: `What lies around the table at ${listed(ranges).en} is in every part, and may show other groups’ data.`,
    zh: `表格周围${listed(ranges).zh}处的内容保留在每个拆分结果中，可能含有其他分组的数据。`,
  }),
  sheets_dropped: ({ sheets }: { sheets: string[] }) => ({
    en: `Other sheets were left out: ${listed(sheets).en}.`,
    zh: `其他工作表未保留：${listed(sheets).zh}。`,
  }),
  sheets_kept: ({ sheets }: { sheets: string[] }) => ({
    en: `Every part holds these sheets whole, with any data of other groups that is on them: ${listed(sheets).en}.`,
    zh: `每个拆分结果都完整包含以下工作表，其中可能有其他分组的数据：${listed(sheets).zh}。`,
  }),
  password_removed: () => ({
    en: 'The workbook needed a password. Its parts open without one.',
    zh: '原工作簿设有打开密码，拆分出的文件没有密码。',
  }),
} satisfies Catalog;

export const splitMessages = { ...progress, ...questions, ...errors, ...warnings } satisfies Catalog;
