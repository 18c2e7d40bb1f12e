import { type Catalog, counted, figure, listed, type Wording } from './wording.js';

export interface Named {
  file: string;
}

export interface Typed {
  value: string;
}

/** What a validation asks for, with its limits as the sheet shows them. */
export interface Bounds extends Typed {
  sign: Wording;
  what: Wording;
  limits: string[];
}

const forms = {
  fill_in_missing: ({ column, sheet }: { column: string; sheet: string }) => ({
    en: `“${sheet}” has no column called “${column}” to fill in. Give the column a title in the sheet, or name another.`,
    zh: `“${sheet}”中没有名为“${column}”的待填写列。请在工作表中为该列加上标题，或改选其他列。`,
  }),
  fill_in_left_out: ({ column }: { column: string }) => ({
    en: `“${column}” is hidden or left out of the parts, so nobody could fill it in. Show or keep the column, or ask for another.`,
    zh: `“${column}”已隐藏或不会出现在拆分结果中，无法填写。请取消隐藏或保留该列，或改选其他列。`,
  }),
  fill_in_no_room: ({ sheet }: { sheet: string }) => ({
    en: `“${sheet}” uses its very last column, which leaves none for the rows’ ids. Clear that column.`,
    zh: `“${sheet}”用到了最后一列，没有位置存放各行的编号。请清空该列。`,
  }),
  fill_in_too_large: ({ file, cells }: Named & { cells: number }) => ({
    en: `${file} would have more than ${figure(cells)} cells, too many to check when it comes back. Split into smaller parts.`,
    zh: `${file} 将超过 ${figure(cells)} 个单元格，交回时无法检查。请拆分得更细一些。`,
  }),
  due_date_alone: () => ({
    en: 'A due date needs columns to fill in. Give “fill_in” too, or leave “due_date” out.',
    zh: '设置截止日期前需要先选择待填写的列。请同时提供“fill_in”，或去掉“due_date”。',
  }),
  due_date_too_far: ({ days }: { days: number }) => ({
    en: `A due date can be ${figure(days)} days ahead at most. Choose an earlier one, and extend it later.`,
    zh: `截止日期最多只能在 ${figure(days)} 天之后。请先选择较早的日期，之后再延期。`,
  }),
  no_round: () => ({
    en: 'This task collects nothing. Split the file with columns to fill in first.',
    zh: '该任务不需要回收。请先在拆分时选择待填写的列。',
  }),
  round_closed: () => ({
    en: 'The sender has closed this round, so no more files can be handed in until they open it again.',
    zh: '发送人已结束本次回收，重新开启之前不能再提交文件。',
  }),
  returns_used_up: ({ most }: { most: number }) => ({
    en: `This part has been handed in ${figure(most)} times, which is the most. Give your file to the sender.`,
    zh: `这份文件已提交 ${figure(most)} 次，达到了上限。请把文件直接交给发送人。`,
  }),
  nothing_returned: () => ({
    en: 'Nothing has been handed in yet, so the workbook is as it was.',
    zh: '还没有人交回文件，工作簿没有变化。',
  }),
  wrong_kind_of_task: () => ({ en: 'This is only for another kind of task.', zh: '此操作不适用于这类任务。' }),
} satisfies Catalog;

const returns = {
  return_checking: ({ file }: Named) => ({ en: `Checking ${file}`, zh: `正在检查 ${file}` }),
  return_unlocking: ({ file }: Named) => ({ en: `Opening ${file} with its password`, zh: `正在用密码打开 ${file}` }),
  return_taken: ({ file, part, answers }: Named & { part: string; answers: number }) => ({
    en: `${file} was accepted, with ${counted(answers, 'answer')} for the part ${part}.`,
    zh: `已收到 ${file}（对应 ${part}），共 ${figure(answers)} 项填写内容。`,
  }),
  return_with_problems: (found: Named & { part: string; answers: number; problems: number }) => ({
    en: `${found.file} has ${counted(found.answers, 'answer')} for the part ${found.part}, and ${counted(found.problems, 'problem')}. Mend the file and hand it in again.`,
    zh: `已收到 ${found.file}（对应 ${found.part}），共 ${figure(found.answers)} 项填写内容，另有 ${figure(found.problems)} 个问题。请修改后重新提交。`,
  }),
  return_no_row_taken: ({ file }: Named) => ({
    en: `${file} was refused, since none of its rows could be taken. Mend it, or download the file again and fill that in.`,
    zh: `${file} 中没有一行可以采用，未予接收。请修改，或重新下载文件后填写。`,
  }),
  return_not_yours: ({ file, part }: Named & { part: string }) => ({
    en: `${file} is not the file that was sent to you. Fill in ${part} and hand that in.`,
    zh: `${file} 不是发给您的那份文件。请填写并提交 ${part}。`,
  }),
  return_other_round: ({ file }: Named) => ({
    en: `${file} is a part of another split. Hand it in on that split’s page.`,
    zh: `${file} 来自另一次拆分。请到那次拆分的页面提交。`,
  }),
  return_without_ids: ({ file, title }: Named & { title: string }) => ({
    en: `${file} has no hidden column “${title}”, by which rows are known: it is another file, or that column was deleted. Type the answers into the file that was sent, and hand that in.`,
    zh: `${file} 中没有用来识别各行的隐藏列“${title}”：可能不是发出的文件，或该列已被删除。请在发出的原文件中填写后再提交。`,
  }),
  return_unreadable: ({ file, why }: Named & { why: Wording }) => ({
    en: `${file} could not be read. ${why.en}`,
    zh: `无法读取 ${file}。${why.zh}`,
  }),
  return_locked: ({ file }: Named) => ({
    en: `${file} could not be checked without its password. Hand it in again with the password.`,
    zh: `没有密码无法检查 ${file}。请填写密码后重新提交。`,
  }),
  return_in_doubt: ({ file }: Named) => ({
    en: `${file} can be read in more than one way. Save it as an Excel workbook (xlsx), and hand that in.`,
    zh: `${file} 的内容有不止一种读法。请另存为 Excel 工作簿（xlsx）后重新提交。`,
  }),
  return_too_large: ({ cells }: { cells: number }) => ({
    en: `It has more than ${figure(cells)} cells, far more than was sent. Remove what was added.`,
    zh: `文件超过 ${figure(cells)} 个单元格，远多于发出的内容。请删除多余的内容。`,
  }),
  findings_capped: ({ shown, count }: { shown: number; count: number }) => ({
    en: `Only the first ${figure(shown)} of ${figure(count)} findings are listed.`,
    zh: `共 ${figure(count)} 条检查结果，仅列出前 ${figure(shown)} 条。`,
  }),
} satisfies Catalog;

const findings = {
  cell_not_asked: ({ value, sent }: Typed & { sent: string }) => ({
    en: `This column is not to be filled in, so the change from “${sent}” to “${value}” was not taken.`,
    zh: `此列不需要填写，从“${sent}”到“${value}”的改动未被采用。`,
  }),
  row_deleted: ({ cells }: { cells: string[] }) => ({
    en: `The row with ${listed(cells).en} is missing. It stays in the sender’s workbook, unanswered.`,
    zh: `缺少${listed(cells).zh}所在的行。该行仍保留在发送人的工作簿中，按未填写处理。`,
  }),
  row_added: ({ cells }: { cells: string[] }) => ({
    en: `The row with ${listed(cells).en} is new. The sender decides whether to add it.`,
    zh: `${listed(cells).zh}所在的行是新增的，是否加入由发送人决定。`,
  }),
  row_without_id: () => ({
    en: 'This row has lost its hidden id, so it was not taken. Download the file again, and type the row’s answers there.',
    zh: '此行的隐藏编号已丢失，未被采用。请重新下载文件，并在其中填写此行。',
  }),
  row_parted: () => ({
    en: 'This row no longer stands beside its own hidden id, as happens when only some columns are sorted or moved, so it was not taken. Undo that, or download the file again and type the answers there.',
    zh: '此行与自己的隐藏编号已错位（只对部分列排序或移动时会这样），未被采用。请撤销该操作，或重新下载文件后填写。',
  }),
  row_twice: () => ({
    en: 'This row is in the file more than once, with different answers, so none was taken. Delete all but the right one.',
    zh: '此行在文件中出现了不止一次且填写内容不同，均未被采用。请只保留正确的一行。',
  }),
  row_foreign: () => ({
    en: 'This row’s hidden id is not one of this file’s, so it was not taken. Delete the row.',
    zh: '此行的隐藏编号不属于这份文件，未被采用。请删除此行。',
  }),
  asked_column_missing: ({ title }: { title: string }) => ({
    en: `The column “${title}” is missing, so it has no answers. Put it back under that title.`,
    zh: `缺少“${title}”列，该列没有填写内容。请以原标题恢复该列。`,
  }),
  column_deleted: ({ title }: { title: string }) => ({
    en: `The column “${title}” is missing. It stays in the sender’s workbook.`,
    zh: `缺少“${title}”列。该列仍保留在发送人的工作簿中。`,
  }),
  column_renamed: ({ title }: { title: string }) => ({
    en: `This column has another title now, and was read as “${title}”.`,
    zh: `此列的标题已更改，按“${title}”读取。`,
  }),
  column_added: () => ({
    en: 'This column is new, so what it holds was not taken.',
    zh: '此列是新增的，其中的内容未被采用。',
  }),
  form_sheet_missing: ({ sheet }: { sheet: string }) => ({
    en: `The sheet “${sheet}” or its hidden ids are missing, so it has no answers. Download the file again, and type them there.`,
    zh: `缺少工作表“${sheet}”或其中的隐藏编号，该表没有填写内容。请重新下载文件后填写。`,
  }),
  form_sheet_twice: ({ sheet }: { sheet: string }) => ({
    en: `This sheet is a copy of “${sheet}”, and only that one was read. Delete the sheet that does not count.`,
    zh: `此工作表与“${sheet}”重复，只读取了后者。请删除不需要的那一个。`,
  }),
  answer_is_error: ({ value }: Typed) => ({
    en: `This cell shows the error ${value}. Type the value itself.`,
    zh: `此单元格显示错误 ${value}。请直接输入数值。`,
  }),
  answer_uncalculated: () => ({
    en: 'This formula was saved without its result. Type the value itself, or save the file again in Excel or WPS.',
    zh: '此公式没有保存计算结果。请直接输入数值，或用 Excel 或 WPS 重新保存。',
  }),
  answer_unclear: ({ value }: Typed) => ({
    en: `“${value}” can be read in two ways. Write a date as 2027-03-31 and a number without separators, or hand the file in as xlsx.`,
    zh: `“${value}”有两种读法。日期请写成 2027-03-31，数字不要加分隔符，或改用 xlsx 格式提交。`,
  }),
  answer_not_listed: ({ value, entries }: Typed & { entries: string[] }) => ({
    en: `“${value}” is not on this cell’s list. Choose one of ${listed(entries).en}.`,
    zh: `“${value}”不在此单元格的列表中。请从${listed(entries).zh}中选择。`,
  }),
  answer_out_of_bounds: ({ value, what, sign, limits }: Bounds) => ({
    en: `“${value}” is not allowed here. It must be ${what.en} ${sign.en} ${limits.join(' and ')}.`,
    zh: `此处不能填“${value}”。应为${what.zh}，且${sign.zh} ${limits.join(' 和 ')}。`,
  }),
  answer_breaks_rule: ({ value, rule }: Typed & { rule: string }) => ({
    en: `“${value}” is not allowed here. The sheet’s rule is: ${rule}`,
    zh: `此处不能填“${value}”。工作表的规则是：${rule}`,
  }),
  answer_unusual: ({ value }: Typed) => ({
    en: `The sheet warns against “${value}” here. It was taken all the same.`,
    zh: `工作表对此处的“${value}”给出了警告，该值仍被采用。`,
  }),
  answer_unchecked: () => ({
    en: 'The rule of this column could not be worked out here, so its answers were taken unchecked.',
    zh: '无法在此计算这一列的规则，填写内容未经校验即被采用。',
  }),
} satisfies Catalog;

/** What a validation's `type` and `operator` ask for. */
export const RULE_WORDS: Record<string, Wording> = {
  whole: { en: 'a whole number', zh: '整数' },
  decimal: { en: 'a number', zh: '数字' },
  date: { en: 'a date', zh: '日期' },
  time: { en: 'a time', zh: '时间' },
  textLength: { en: 'a text whose length is', zh: '文本，按长度计' },
  between: { en: 'between', zh: '介于' },
  notBetween: { en: 'not between', zh: '不介于' },
  equal: { en: 'equal to', zh: '等于' },
  notEqual: { en: 'other than', zh: '不等于' },
  greaterThan: { en: 'above', zh: '大于' },
  lessThan: { en: 'below', zh: '小于' },
  greaterThanOrEqual: { en: 'no less than', zh: '不小于' },
  lessThanOrEqual: { en: 'no more than', zh: '不大于' },
};

const merges = {
  merge_reading: () => ({ en: 'Reading the original workbook', zh: '正在读取原工作簿' }),
  merge_appending: ({ rows }: { rows: number }) => ({
    en: `Making room for ${counted(rows, 'added row')}`,
    zh: `正在为新增的 ${figure(rows)} 行留出位置`,
  }),
  merge_calculating: () => ({ en: 'Working out the totals', zh: '正在重新计算合计' }),
  merge_writing: ({ cells }: { cells: number }) => ({
    en: `Writing ${counted(cells, 'answer')} into the workbook`,
    zh: `正在把 ${figure(cells)} 项填写内容写入工作簿`,
  }),
  ask_confirm_merge: ({ returned, parts, cells }: { returned: number; parts: number; cells: number }) => ({
    en: `${figure(returned)} of ${counted(parts, 'part')} came back, and ${counted(cells, 'cell')} will change. Merge now?`,
    zh: `${figure(parts)} 份中已交回 ${figure(returned)} 份，将更改 ${figure(cells)} 个单元格。现在合并吗？`,
  }),
  choice_merge_now: () => ({ en: 'Merge', zh: '开始合并' }),
  merge_done: ({ returned, parts, cells }: { returned: number; parts: number; cells: number }) => ({
    en: `Merged ${figure(returned)} of ${counted(parts, 'part')}: ${counted(cells, 'cell')} changed.`,
    zh: `已合并 ${figure(parts)} 份中的 ${figure(returned)} 份，更改了 ${figure(cells)} 个单元格。`,
  }),
  merge_missing: ({ names }: { names: string[] }) => ({
    en: `Nothing came back from ${listed(names).en}.`,
    zh: `${listed(names).zh}尚未交回。`,
  }),
  merge_problems: ({ names }: { names: string[] }) => ({
    en: `Some of what came from ${listed(names).en} had problems, and was not taken.`,
    zh: `${listed(names).zh}交回的部分内容有问题，未被采用。`,
  }),
  merge_added_dropped: ({ rows }: { rows: number }) => ({
    en: `${counted(rows, 'row')} that recipients added ${rows === 1 ? 'is' : 'are'} not appended.`,
    zh: `接收人新增的 ${figure(rows)} 行未加入。`,
  }),
  merge_returns_unchecked: ({ count }: { count: number }) => ({
    en: `${counted(count, 'return')} came too late for this merge. Merge again to take ${count === 1 ? 'it' : 'them'} in.`,
    zh: `有 ${figure(count)} 份交回的文件未赶上本次合并。再次合并即可加入。`,
  }),
  merge_figures_pending: ({ cell }: { cell: string }) => ({
    en: `Some formulas, starting at ${cell}, show their result only once the workbook is opened for editing.`,
    zh: `部分公式（首个位于 ${cell}）要在打开并启用编辑后才会显示结果。`,
  }),
  merge_formulas_replaced: ({ cell }: { cell: string }) => ({
    en: `Recipients typed over some formulas, starting at ${cell}. Their values stand there now.`,
    zh: `接收人改写了部分公式（首个位于 ${cell}），这些单元格现在是其填写的值。`,
  }),
  merge_figures_typed: ({ cell }: { cell: string }) => ({
    en: `Some totals, starting at ${cell}, are plain figures that could not be worked out anew, so they leave the answers out. Correct them by hand.`,
    zh: `部分合计（首个位于 ${cell}）是固定数值，无法重新计算，因此不含新填写的内容。请手动更正。`,
  }),
  merge_clash: ({ cells }: { cells: string[] }) => ({
    en: `Different answers came for one merged cell, so none was taken: ${listed(cells).en}. Look at the returned files, and type the right one.`,
    zh: `同一个合并单元格收到了不同的填写内容，因此均未采用：${listed(cells).zh}。请查看交回的文件，再填入正确的值。`,
  }),
  fill_in_needs_server: () => ({
    en: 'Only a server takes filled-in files back. Split there, or leave out fill_in.',
    zh: '只有服务器才能收回填好的文件。请在服务器上拆分，或去掉 fill_in。',
  }),
  book_returns_header: () => ({ en: 'Return|Returned (UTC)', zh: '交回情况|交回时间（UTC）' }),
  return_state_returned: () => ({ en: 'Returned', zh: '已交回' }),
  return_state_problems: () => ({ en: 'With problems', zh: '有问题' }),
  return_state_missing: () => ({ en: 'Not returned', zh: '未交回' }),
  return_state_late: () => ({ en: 'Late', zh: '已逾期' }),
  book_changes: () => ({ en: 'Changes', zh: '更改记录' }),
  book_changes_header: () => ({
    en: 'Who|When (UTC)|Sheet|Cell|Old value|New value',
    zh: '填写人|时间（UTC）|工作表|单元格|原值|新值',
  }),
  merged_file_name: ({ file }: Named) => ({ en: `${file} (merged)`, zh: `${file}（已合并）` }),
} satisfies Catalog;

const combines = {
  combine_reading: ({ file, number, count }: Named & { number: number; count: number }) => ({
    en: `Reading ${figure(number)} of ${figure(count)}: ${file}`,
    zh: `正在读取第 ${figure(number)} 个，共 ${figure(count)} 个：${file}`,
  }),
  combine_unpacking: ({ file }: Named) => ({ en: `Unpacking ${file}`, zh: `正在解压 ${file}` }),
  combine_writing: ({ rows, files }: { rows: number; files: number }) => ({
    en: `Combining ${counted(rows, 'row')} of ${counted(files, 'file')}`,
    zh: `正在汇总 ${figure(files)} 个文件的 ${figure(rows)} 行`,
  }),
  combine_done: ({ rows, files }: { rows: number; files: number }) => ({
    en: `Combined ${counted(rows, 'row')} from ${counted(files, 'file')}.`,
    zh: `已汇总 ${figure(files)} 个文件，共 ${figure(rows)} 行。`,
  }),
  about_file: ({ file, what }: Named & { what: Wording }) => ({ en: `${file}: ${what.en}`, zh: `${file}：${what.zh}` }),
  ask_similar_columns: ({ pairs }: { pairs: string[] }) => ({
    en: `Some columns have different titles but may be one: ${listed(pairs).en}. Do they belong together?`,
    zh: `有些列标题不同，但可能是同一列：${listed(pairs).zh}。它们算同一列吗？`,
  }),
  ask_duplicates: ({ file, first, count }: Named & { first: string; count: number }) => ({
    en: `${file} holds the same rows as ${first}${count > 1 ? `, and ${counted(count - 1, 'more file')} repeat another too` : ''}. Take the rows once or twice?`,
    zh: `${file} 与 ${first} 的内容相同${count > 1 ? `，另有 ${figure(count - 1)} 个文件也有重复` : ''}。这些行只取一次，还是都保留？`,
  }),
  choice_skip_duplicates: () => ({ en: 'Take them once', zh: '只取一次' }),
  choice_keep_duplicates: () => ({ en: 'Take every file', zh: '每个文件都保留' }),
  combine_too_many_rows: ({ file, rows }: Named & { rows: number }) => ({
    en: `With ${file} the files have more than ${figure(rows)} rows, which is the most that a sheet holds. Combine fewer at a time, or import them into a list.`,
    zh: `加上 ${file} 后总行数超过 ${figure(rows)}，一个工作表容纳不下。请分批汇总，或导入名单。`,
  }),
  combine_too_many_columns: ({ columns }: { columns: number }) => ({
    en: `The files have more than ${figure(columns)} different columns, which is the most that a sheet holds. Check that they are of one kind.`,
    zh: `这些文件共有超过 ${figure(columns)} 个不同的列，一个工作表容纳不下。请确认它们是同一类表格。`,
  }),
  combine_too_many_files: ({ files }: { files: number }) => ({
    en: `At most ${figure(files)} files can be combined at once. Combine them in batches, and then combine the results.`,
    zh: `一次最多汇总 ${figure(files)} 个文件。请分批汇总，再汇总各批的结果。`,
  }),
  combine_no_rows: () => ({
    en: 'None of the files has a data row below its header. Check that these are the right files.',
    zh: '这些文件的表头下面都没有数据行。请确认文件是否正确。',
  }),
  per_file_invalid: ({ line }: { line: string }) => ({
    en: `“${line}” is no option of one of the files. Write it as “york.xlsx: sheet=March”.`,
    zh: `“${line}”不是其中某个文件的选项。请写成“york.xlsx: sheet=March”的形式。`,
  }),
  same_column_unknown: ({ title }: { title: string }) => ({
    en: `None of the files has a column called “${title}”. Correct “same_columns”.`,
    zh: `这些文件中都没有名为“${title}”的列。请更正“same_columns”。`,
  }),
  combine_skipped: ({ files }: { files: string[] }) => ({
    en: `These repeat an earlier file, and were skipped: ${listed(files).en}.`,
    zh: `以下文件与前面的文件重复，已跳过：${listed(files).zh}。`,
  }),
  combine_empty_files: ({ files }: { files: string[] }) => ({
    en: `These files have no data rows: ${listed(files).en}.`,
    zh: `以下文件没有数据行：${listed(files).zh}。`,
  }),
  combine_new_columns: ({ titles }: { titles: string[] }) => ({
    en: `Only some of the files have these columns: ${listed(titles).en}.`,
    zh: `以下列只出现在部分文件中：${listed(titles).zh}。`,
  }),
  combine_rows_left_out: ({ rows }: { rows: number }) => ({
    en: `${counted(rows, 'row')} of totals, headings and notes ${rows === 1 ? 'was' : 'were'} left out.`,
    zh: `有 ${figure(rows)} 行合计、标题和备注未汇总。`,
  }),
  combine_beside_left_out: ({ files }: { files: string[] }) => ({
    en: `What stands beside the table in ${listed(files).en} was left out.`,
    zh: `${listed(files).zh}中表格旁边的内容未汇总。`,
  }),
  combine_sheets_left_out: ({ files }: { files: string[] }) => ({
    en: `Only one sheet was read of ${listed(files).en}. The receipt says which.`,
    zh: `${listed(files).zh}各只读取了一个工作表，详见汇总清单。`,
  }),
  combine_formulas: ({ file }: Named) => ({
    en: `Formulas became their values, starting in ${file}.`,
    zh: `公式已转为数值，首个位于 ${file}。`,
  }),
  combine_uncalculated: ({ file, cell }: Named & { cell: string }) => ({
    en: `${file} stores no result for some formulas, starting at ${cell}, so they are blank. Open it in Excel or WPS, save it, and combine again.`,
    zh: `${file} 中有些公式没有保存计算结果（首个位于 ${cell}），只能留空。请用 Excel 或 WPS 打开并保存后重新汇总。`,
  }),
  combine_left_as_text: ({ file, title, value }: Named & Typed & { title: string }) => ({
    en: `“${value}” under “${title}” in ${file} can be read in two ways, so it and others like it stay text.`,
    zh: `${file} 中“${title}”列的“${value}”有两种读法，这类值保留为文本。`,
  }),
  combine_unprotected: ({ file }: Named) => ({
    en: `${file} needed a password. The combined workbook opens without one.`,
    zh: `${file} 设有打开密码，汇总后的工作簿没有密码。`,
  }),
  source_file_title: () => ({ en: 'Source file', zh: '来源文件' }),
  combined_name: () => ({ en: 'Combined', zh: '汇总' }),
} satisfies Catalog;

export const collectMessages = { ...forms, ...returns, ...findings, ...merges, ...combines } satisfies Catalog;
