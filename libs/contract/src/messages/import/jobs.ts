import { type Catalog, counted, figure, listed, type Wording } from '../wording.js';

export interface Tally {
  inserted: number;
  updated: number;
  unchanged: number;
  failed: number;
  /** For a retry, the rows that were in before it. */
  earlier?: number;
  /** The stored records that the file lacks, and those of them that are deleted. */
  missing?: number;
  deleted?: number;
}

export interface SomeRows {
  rows: number[];
  more: number;
}

export interface Steps {
  done: number;
  total: number;
}

export interface Dilemma {
  column: string;
  cells: string[];
}

/** The columns that were read in one way, with a cell of the first and what it became. */
export interface Reading {
  columns: string[];
  typed: string;
  value: string;
}

const readWith =
  (way: Wording) =>
  ({ columns, typed, value }: Reading): Wording => ({
    en: `In ${listed(columns).en}, ${way.en}: “${typed}” is read as ${value}.`,
    zh: `${listed(columns).zh}按${way.zh}读取：“${typed}”即 ${value}。`,
  });

const readIn =
  (calendar: Wording) =>
  ({ columns, typed }: Reading): Wording => ({
    en: `In ${listed(columns).en}, dates such as “${typed}” are converted from the years of the ${calendar.en} calendar.`,
    zh: `${listed(columns).zh}中“${typed}”这样的日期，由${calendar.zh}换算为公历。`,
  });

const breakdown = ({ inserted, updated, unchanged }: Tally): Wording =>
  updated + unchanged === 0
    ? { en: '', zh: '' }
    : {
        en: ` (${figure(inserted)} new, ${figure(updated)} updated, ${figure(unchanged)} unchanged)`,
        zh: `（新增 ${figure(inserted)} 行，更新 ${figure(updated)} 行，无变化 ${figure(unchanged)} 行）`,
      };

const besides = ({ earlier }: Tally): Wording =>
  earlier
    ? {
        en: ` Before this retry, ${counted(earlier, 'row')} had got in.`,
        zh: `本次重试之前已导入 ${figure(earlier)} 行。`,
      }
    : { en: '', zh: '' };

const numbered = ({ rows, more }: SomeRows): Wording => ({
  en: rows.join(', ') + (more > 0 ? ` and ${figure(more)} more` : ''),
  zh: `第 ${rows.join('、')} 行${more > 0 ? `及另外 ${figure(more)} 行` : ''}`,
});

const imported = ({ inserted, updated, unchanged }: Tally): number => inserted + updated + unchanged;

function lacking({ missing = 0, deleted = 0 }: Tally): Wording {
  if (missing === 0) return { en: '', zh: '' };
  return {
    en: ` The file lacks ${counted(missing, 'stored record')}: ${deleted > 0 ? figure(deleted) : 'none'} deleted.`,
    zh: `文件中缺少 ${figure(missing)} 条已有记录，${deleted > 0 ? `已删除 ${figure(deleted)} 条` : '均未删除'}。`,
  };
}

const forecast = ({ inserted, updated, unchanged, failed, deleted }: Tally): Wording => ({
  en: `add ${counted(inserted, 'record')}, update ${figure(updated)} and leave ${figure(unchanged)} unchanged; ${counted(failed, 'row')} would fail.${deleted ? ` It would delete ${counted(deleted, 'record')} that the file lacks.` : ''} Import now?`,
  zh: `将新增 ${figure(inserted)} 条记录，更新 ${figure(updated)} 条，${figure(unchanged)} 条无变化，${figure(failed)} 行会失败。${deleted ? `还将删除文件中缺少的 ${figure(deleted)} 条记录。` : ''}现在导入吗？`,
});

export interface UndoTally {
  removed: number;
  restored: number;
  released?: number;
  reinstated?: number;
  failed: number;
}

/** Progress, questions, warnings and outcomes of imports, undos and exports, and the refusals of their routes. */
export const importJobMessages = {
  import_opening: () => ({ en: 'Opening the file', zh: '正在打开文件' }),
  import_checking: ({ rows }: { rows: number }) => ({
    en: `Checking the file: ${counted(rows, 'row')} so far`,
    zh: `正在检查文件：已检查 ${figure(rows)} 行`,
  }),
  import_comparing: () => ({ en: 'Comparing the rows with the stored records', zh: '正在与已有记录比对' }),
  import_writing: ({ done, total }: Steps) => ({
    en: `Importing: ${figure(done)} of ${counted(total, 'row')}`,
    zh: `正在导入：${figure(done)} / ${figure(total)} 行`,
  }),

  import_ask_mapping: ({ fields }: { fields: string[] }) => ({
    en: `Which column holds ${listed(fields).en}?`,
    zh: `哪一列是${listed(fields).zh}？`,
  }),
  import_ask_unmatched: ({ columns, fields, more }: { columns: string[]; fields: string[]; more: boolean }) => ({
    en: `No field matches the file’s ${listed(columns).en}, and no column was found for ${listed(fields).en}${more ? ', among others' : ''}. Match them, or leave them out.`,
    zh: `文件中的${listed(columns).zh}${more ? '等' : ''}没有对应的字段，而字段${listed(fields).zh}${more ? '等' : ''}没有对应的列。请为它们建立对应，或选择不导入。`,
  }),
  import_ask_all_columns: () => ({ en: 'Which column holds each field?', zh: '每个字段对应哪一列？' }),
  import_ask_calendar: ({ column, cells }: Dilemma) => ({
    en: `The column “${column}” has ${listed(cells).en}. Which calendar has that year?`,
    zh: `“${column}”列中有${listed(cells).zh}。这是哪种历法的年份？`,
  }),
  import_way_buddhist: () => ({
    en: 'Buddhist, as in Thailand: 2567 is 2024',
    zh: '佛历（泰国）：2567 年即公历 2024 年',
  }),
  import_way_hijri: () => ({ en: 'Hijri (Umm al-Qura): 1446 began in 2024', zh: '伊斯兰历：1446 年始于公历 2024 年' }),
  import_way_persian: () => ({ en: 'Persian: 1403 began in 2024', zh: '波斯历：1403 年始于公历 2024 年' }),
  import_way_gregorian: () => ({ en: 'Gregorian: store the year as it is written', zh: '公历：按原样保存年份' }),
  import_ask_converted_dates: ({
    columns,
    converted,
    left,
  }: {
    columns: string[];
    converted: string;
    left: string;
  }) => ({
    en: `In ${listed(columns).en}, Excel may have swapped day and month: it holds dates such as ${converted} only for days up to the 12th, and left “${left}” as text. Swap them back?`,
    zh: `${listed(columns).zh}中的日和月可能被 Excel 对调了：只有 12 日及以前的成了日期（如 ${converted}），“${left}”则仍是文本。要换回来吗？`,
  }),
  import_way_swap: () => ({ en: 'Swap them: 3 January was typed as 1 March', zh: '换回来：1 月 3 日原本是 3 月 1 日' }),
  import_way_keep: () => ({ en: 'Keep them: the dates are right', zh: '保持不变：日期没有错' }),
  import_ask_date_order: ({ column, cells }: Dilemma) => ({
    en: `The column “${column}” has ${listed(cells).en}. Does the day or the month come first in this file’s dates?`,
    zh: `“${column}”列中有${listed(cells).zh}。本文件的日期是日在前还是月在前？`,
  }),
  import_way_dmy: () => ({ en: 'Day first: 03/04/2021 is 3 April', zh: '日在前：03/04/2021 是 4 月 3 日' }),
  import_way_mdy: () => ({ en: 'Month first: 03/04/2021 is March 4', zh: '月在前：03/04/2021 是 3 月 4 日' }),
  import_ask_decimal_mark: ({ column, cells }: Dilemma) => ({
    en: `The column “${column}” has ${listed(cells).en}. Which mark comes before the decimals in this file’s numbers?`,
    zh: `“${column}”列中有${listed(cells).zh}。本文件的数字用哪个符号作小数点？`,
  }),
  import_way_point: () => ({ en: 'A point, as in 1,234.56', zh: '句点，如 1,234.56' }),
  import_way_comma: () => ({ en: 'A comma, as in 1.234,56', zh: '逗号，如 1.234,56' }),
  import_ask_confirm: (tally: Tally) => ({ en: `This would ${forecast(tally).en}`, zh: forecast(tally).zh }),
  import_ask_confirm_again: ({ differing, written, ...tally }: Tally & { differing: number; written: number }) => ({
    en: `Something has changed since the review: ${counted(differing, 'row')} would now write what it did not show. ${written > 0 ? `After the ${counted(written, 'row')} imported so far, the rest` : 'This'} would ${forecast(tally).en}`,
    zh: `预览之后情况有变：有 ${figure(differing)} 行将写入预览中未显示的变更。${written > 0 ? `目前已导入 ${figure(written)} 行，其余各行` : ''}${forecast(tally).zh}`,
  }),
  import_ask_mass_deletion: ({ stored, ...tally }: Tally & { stored: number }) => ({
    en: `The file lacks more than a fifth of the ${counted(stored, 'stored record')}. Check that it is the whole list. It would ${forecast(tally).en}`,
    zh: `已有的 ${figure(stored)} 条记录中，文件缺少的超过五分之一，请确认这是完整的名单。${forecast(tally).zh}`,
  }),
  import_ask_more_deletions: ({ differing, ...tally }: Tally & { differing: number }) => ({
    en: `Something has changed since the review: ${counted(differing, 'record')} that it did not show would now be deleted. This would ${forecast(tally).en}`,
    zh: `预览之后情况有变：将删除 ${figure(differing)} 条预览中未显示的记录。${forecast(tally).zh}`,
  }),
  import_confirm: () => ({ en: 'Import', zh: '导入' }),

  import_read_dmy: readWith({ en: 'the day comes first', zh: '日在前' }),
  import_read_mdy: readWith({ en: 'the month comes first', zh: '月在前' }),
  import_read_point: readWith({ en: 'the decimal mark is a point', zh: '句点为小数点' }),
  import_read_comma: readWith({ en: 'the decimal mark is a comma', zh: '逗号为小数点' }),
  import_read_buddhist: readIn({ en: 'Buddhist', zh: '佛历' }),
  import_read_hijri: readIn({ en: 'Hijri', zh: '伊斯兰历' }),
  import_read_persian: readIn({ en: 'Persian', zh: '波斯历' }),
  import_read_swapped: ({ columns }: { columns: string[] }) => ({
    en: `In ${listed(columns).en}, day and month are swapped back in the dates that Excel had converted.`,
    zh: `${listed(columns).zh}中被 Excel 转换过的日期，其日和月已换回。`,
  }),
  import_read_currencies: ({ column, cells }: Dilemma) => ({
    en: `The column “${column}” mixes the currencies ${listed(cells).en}, and only the amounts are stored. To tell them apart, give the currency a field and a column of its own.`,
    zh: `“${column}”列混用了${listed(cells).zh}等币种，导入时只保存金额。如需区分，请为币种单独设置字段和列。`,
  }),
  import_unmatched_columns: ({ columns }: { columns: string[] }) => ({
    en: `These columns match no field, and are not imported: ${columns.map((title) => `“${title}”`).join(', ')}. To import one, match it to a field, or give it the header that the template uses.`,
    zh: `以下列没有对应的字段，未导入：${columns.map((title) => `“${title}”`).join('、')}。如需导入，请将表头改为模板中的名称。`,
  }),
  import_untitled_columns: ({ letters }: { letters: string[] }) => ({
    en: `Cells under no header were not imported: see column ${listed(letters).en}.`,
    zh: `没有表头的单元格未导入，见${listed(letters).zh}列。`,
  }),
  import_rows_left_out: (some: SomeRows) => ({
    en: `A total, a note, a heading or a repeated header is not a record, so these rows were left out: ${numbered(some).en}.`,
    zh: `合计、备注、小标题和重复的表头不是记录，已跳过${numbered(some).zh}。`,
  }),
  /** Only tasks of 1.0.0 have it. */
  import_rows_wider: (some: SomeRows) => ({
    en: `These rows have more separators than the others, so their values may be in the wrong columns: ${numbered(some).en}. Look for a separator without quotes around it.`,
    zh: `${numbered(some).zh}的分隔符比其他行多，内容可能已错列。请检查是否有未加引号的分隔符。`,
  }),
  import_fixes_unused: ({ rows }: { rows: number[] }) => ({
    en: `Some fixes were not used, since the table has no such row: ${rows.join(', ')}.`,
    zh: `表格中没有第 ${rows.join('、')} 行，相应的修正未使用。`,
  }),
  import_fixes_late: ({ rows }: { rows: number[] }) => ({
    en: `Some fixes were not used, since another import had already got their rows in: ${rows.join(', ')}.`,
    zh: `第 ${rows.join('、')} 行已由另一次导入成功导入，相应的修正未使用。`,
  }),

  import_succeeded: (tally: Tally) => ({
    en: `${imported(tally) === 1 ? '1 row' : `All ${figure(imported(tally))} rows`} imported${breakdown(tally).en}.${besides(tally).en}${lacking(tally).en}`,
    zh: `${figure(imported(tally))} 行已全部导入${breakdown(tally).zh}。${besides(tally).zh}${lacking(tally).zh}`,
  }),
  import_partly_succeeded: (tally: Tally) => ({
    en: `${figure(imported(tally))} imported${breakdown(tally).en}, ${figure(tally.failed)} failed.${besides(tally).en}${lacking(tally).en} Fix the failed rows and send them again.`,
    zh: `成功导入 ${figure(imported(tally))} 行${breakdown(tally).zh}，失败 ${figure(tally.failed)} 行。${besides(tally).zh}${lacking(tally).zh}请修正失败的行后重新提交。`,
  }),
  import_all_failed: (tally: Tally) => ({
    en: `Nothing was imported: ${counted(tally.failed, 'row')} failed.${besides(tally).en} See the reasons, fix the rows and send them again.`,
    zh: `没有导入任何数据：${figure(tally.failed)} 行全部失败。${besides(tally).zh}请查看原因，修正后重新提交。`,
  }),
  import_stopped: ({ rows, failed }: { rows: number; failed: number }) =>
    rows > 0
      ? {
          en: `By then ${counted(rows, 'row')} had been imported${failed > 0 ? `, and ${figure(failed)} had failed` : ''}.`,
          zh: `此前已导入 ${figure(rows)} 行${failed > 0 ? `，失败 ${figure(failed)} 行` : ''}。`,
        }
      : { en: 'No row was imported.', zh: '没有导入任何数据。' },
  undo_stopped: ({ records }: { records: number }) => ({
    en: `By then ${counted(records, 'record')} had been undone.`,
    zh: `此前已撤销 ${figure(records)} 条记录。`,
  }),
  import_nothing_left: () => ({ en: 'Every row had already been imported.', zh: '所有行此前均已导入。' }),
  import_only_missing: (tally: Tally) => ({
    en: `Every row had already been imported.${lacking(tally).en}`,
    zh: `所有行此前均已导入。${lacking(tally).zh}`,
  }),
  import_no_rows: () => ({
    en: 'The file has no rows under its header. Fill it in, and upload it again.',
    zh: '表头下没有数据。请填写后重新上传。',
  }),
  import_other_header: ({ row }: { row: number }) => ({
    en: `Row ${row} is a second header, with the columns in another order. Put the rows below it in the first header’s order, or in a file of their own.`,
    zh: `第 ${row} 行是另一个表头，且列的顺序不同。请将其下各行调整为第一个表头的顺序，或另存为一个文件导入。`,
  }),
  import_too_much_text: ({ megabytes }: { megabytes: number }) => ({
    en: `The file’s rows come to more than the limit of ${figure(megabytes)} MB. Import it in several smaller files.`,
    zh: `文件中各行的内容合计超过了 ${figure(megabytes)} MB 的上限。请分成几个较小的文件导入。`,
  }),
  import_corrects_none: () => ({
    en: 'The option corrects must name an earlier import into the same dataset.',
    zh: '选项 corrects 必须是同一数据集此前的某次导入。',
  }),
  import_dataset_changed: () => ({
    en: 'An administrator changed the list’s rules during the import. Retry it to import the remaining rows.',
    zh: '导入期间管理员修改了名单的规则。请重试，以导入其余的行。',
  }),

  undo_working: ({ done, total }: Steps) => ({
    en: `Undoing: ${figure(done)} of ${counted(total, 'record')}`,
    zh: `正在撤销：${figure(done)} / ${figure(total)} 条记录`,
  }),
  undo_ended: ({ removed, restored, released = 0, reinstated = 0, failed }: UndoTally) => ({
    en: `Undo: ${counted(removed, 'record')} removed and ${figure(restored)} restored.${reinstated > 0 ? ` ${counted(reinstated, 'deleted record')} brought back.` : ''}${released > 0 ? ` ${figure(released)} kept, since an earlier import had brought the same.` : ''}${failed > 0 ? ` ${figure(failed)} left alone: see the reasons.` : ''}`,
    zh: `撤销导入：已删除 ${figure(removed)} 条记录，恢复 ${figure(restored)} 条。${reinstated > 0 ? `找回被删除的 ${figure(reinstated)} 条。` : ''}${released > 0 ? `${figure(released)} 条由更早的导入写入，予以保留。` : ''}${failed > 0 ? `另有 ${figure(failed)} 条未撤销，请查看原因。` : ''}`,
  }),
  undo_nothing: () => ({
    en: 'There is nothing to undo: the import changed no record, or was undone already.',
    zh: '没有可撤销的内容：该导入未更改任何记录，或已被撤销。',
  }),

  export_writing: ({ done, total }: Steps) => ({
    en: `Exporting: ${figure(done)} of ${counted(total, 'row')}`,
    zh: `正在导出：${figure(done)} / ${figure(total)} 行`,
  }),
  export_succeeded: ({ rows }: { rows: number }) => ({
    en: `${counted(rows, 'row')} exported.`,
    zh: `已导出 ${figure(rows)} 行。`,
  }),
  export_needs_subject: () => ({
    en: 'Say what to export: either dataset, with q if you like, or history.',
    zh: '请指定导出内容：dataset（可带 q）或 history，二者选一。',
  }),
  sample_succeeded: ({ fields, rows }: { fields: number; rows: number }) => ({
    en: `${counted(fields, 'field')} proposed from ${counted(rows, 'row')}.`,
    zh: `已根据 ${figure(rows)} 行数据建议 ${figure(fields)} 个字段。`,
  }),

  dataset_unknown: ({ dataset }: { dataset: string }) => ({
    en: `There is no list named “${dataset}”.`,
    zh: `没有名为“${dataset}”的名单。`,
  }),
  dataset_unknown_field: ({ field, fields }: { field: string; fields: string[] }) => ({
    en: `The list has no field named “${field}”. Its fields are: ${fields.join(', ')}.`,
    zh: `名单中没有名为“${field}”的字段。现有字段：${fields.join('、')}。`,
  }),
  dataset_task_for_admins: () => ({ en: 'Only an administrator may do this.', zh: '只有管理员可以执行此操作。' }),
  fix_for_imported_row: ({ row }: { row: number }) => ({
    en: `Row ${row} has already been imported, so it takes no fix. To change its record, import with “update existing records”.`,
    zh: `第 ${row} 行已导入，不能修正。如需修改该记录，请在导入时选择“更新已有记录”。`,
  }),
  task_not_an_import: () => ({ en: 'This task is not an import.', zh: '该任务不是导入任务。' }),
  task_has_no_proposal: () => ({ en: 'This task proposed no list.', zh: '该任务没有生成名单建议。' }),
  record_not_found: () => ({ en: 'There is no such record.', zh: '找不到该记录。' }),
  record_not_yours: () => ({
    en: 'Only whoever created a record, or an administrator, may delete it.',
    zh: '只有记录的创建人或管理员可以删除该记录。',
  }),
} satisfies Catalog;
