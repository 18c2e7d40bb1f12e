import { encodingName } from '../encodings.js';
import { type Catalog, counted, figure, listed } from './wording.js';

const SAVE_AGAIN = {
  en: 'Open it in Excel or WPS, save a copy as .xlsx, and upload that.',
  zh: '请用 Excel 或 WPS 打开，另存为 .xlsx 后重新上传。',
};

const megabytes = (bytes: number): string => `${figure(Math.round(bytes / 2 ** 20))} MB`;

export const workbookMessages = {
  file_empty: () => ({
    en: 'The file is empty. Check that it was saved, and upload it again.',
    zh: '文件是空的。请确认文件已保存，然后重新上传。',
  }),
  file_not_spreadsheet: () => ({
    en: 'This file is not a spreadsheet. Upload an Excel workbook (.xlsx, .xlsm, .xls, .xlsb), an .ods file or a CSV.',
    zh: '这不是表格文件。请上传 Excel 工作簿（.xlsx、.xlsm、.xls、.xlsb）、.ods 或 CSV 文件。',
  }),
  file_is_archive: () => ({
    en: 'This is a zip archive, not a spreadsheet. Unzip it, and upload the workbook that is inside.',
    zh: '这是压缩包，不是表格文件。请先解压，再上传其中的工作簿。',
  }),
  file_cut_off: () => ({
    en: 'The workbook is incomplete or damaged, as after an interrupted download. Download or save it again, and upload the new copy.',
    zh: '工作簿不完整或已损坏，可能是下载或复制时中断了。请重新下载或保存后再上传。',
  }),
  file_damaged: ({ place }: { place: string }) => ({
    en: `The workbook is damaged (at ${place}). ${SAVE_AGAIN.en}`,
    zh: `工作簿已损坏（位置：${place}）。${SAVE_AGAIN.zh}`,
  }),
  file_not_converted: ({ format }: { format: string }) => ({
    en: `This ${format} file could not be read. ${SAVE_AGAIN.en}`,
    zh: `无法读取这个 ${format} 文件。${SAVE_AGAIN.zh}`,
  }),
  file_protection_unknown: () => ({
    en: 'The workbook is protected in a way that only its own program can open. Save a copy without the protection, and upload that.',
    zh: '工作簿的加密方式只能由原程序打开。请另存一份不加密的副本后重新上传。',
  }),
  /** 1.0.0 stored it without `withLooks`. */
  file_converted: ({ format, withLooks }: { format: string; withLooks?: boolean }) =>
    withLooks
      ? {
          en: `The ${format} file was converted to .xlsx, with its values, formatting and page setup. Formulas were kept where they could be, and the others became their values. Pictures, charts, comments, links, conditional formats, drop-down lists, sheet protection and macros were lost. To keep those, save it as .xlsx first.`,
          zh: `${format} 文件已转换为 .xlsx，数值、格式和页面设置均已保留。公式已尽可能保留，其余的已转为数值。图片、图表、批注、链接、条件格式、下拉列表、工作表保护和宏未保留。如需保留，请先另存为 .xlsx。`,
        }
      : {
          en: `The ${format} file was converted to .xlsx. Values, number formats and merged cells were kept; formulas became their values, and fonts, colours, pictures, charts, comments and macros were lost. To keep those, save it as .xlsx first.`,
          zh: `${format} 文件已转换为 .xlsx。数值、数字格式和合并单元格已保留；公式已转为数值，字体、颜色、图片、图表、批注和宏未保留。如需保留，请先另存为 .xlsx。`,
        },

  limit_expanded: ({ bytes }: { bytes: number }) => ({
    en: `The workbook unpacks to more than ${megabytes(bytes)}, which is the limit. Divide it into smaller files.`,
    zh: `工作簿解压后超过 ${megabytes(bytes)} 的上限。请分成几个较小的文件。`,
  }),
  limit_part: ({ place }: { place: string }) => ({
    en: `A piece of the workbook (${place}) is far larger than a spreadsheet program makes it. ${SAVE_AGAIN.en}`,
    zh: `工作簿中的一部分（${place}）大得异常。${SAVE_AGAIN.zh}`,
  }),
  limit_entries: ({ entries }: { entries: number }) => ({
    en: `The workbook holds more than ${figure(entries)} inner files, which is the limit. Remove sheets or pictures that you do not need.`,
    zh: `工作簿内部的文件超过 ${figure(entries)} 个的上限。请删除不需要的工作表或图片。`,
  }),
  limit_depth: ({ place, depth }: { place: string; depth: number }) => ({
    en: `A piece of the workbook (${place}) is nested more than ${depth} levels deep. ${SAVE_AGAIN.en}`,
    zh: `工作簿中的一部分（${place}）嵌套超过 ${depth} 层。${SAVE_AGAIN.zh}`,
  }),
  limit_rows: ({ rows }: { rows: number }) => ({
    en: `The sheet has more than ${figure(rows)} rows, which is the limit. Divide it into smaller files.`,
    zh: `工作表超过 ${figure(rows)} 行的上限。请分成几个较小的文件。`,
  }),
  limit_columns: ({ row, columns }: { row: number; columns: number }) => ({
    en: `Row ${row} has more than ${figure(columns)} columns, which is the limit. Remove the columns that you do not need.`,
    zh: `第 ${row} 行超过 ${figure(columns)} 列的上限。请删除不需要的列。`,
  }),
  limit_cell: ({ place, characters }: { place: string; characters: number }) => ({
    en: `A cell (${place}) holds more than ${figure(characters)} characters, which is the limit. Shorten it.`,
    zh: `有单元格（${place}）超过 ${figure(characters)} 个字符的上限。请缩短其内容。`,
  }),
  limit_xls: ({ bytes }: { bytes: number }) => ({
    en: `This xls file is larger than ${megabytes(bytes)}, which is the limit for that format. ${SAVE_AGAIN.en}`,
    zh: `这个 xls 文件超过该格式 ${megabytes(bytes)} 的上限。${SAVE_AGAIN.zh}`,
  }),
  limit_encrypted_xls: ({ bytes }: { bytes: number }) => ({
    en: `This xls file has a password and is larger than ${megabytes(bytes)}, which is the limit for such a file. ${SAVE_AGAIN.en}`,
    zh: `这个 xls 文件设有密码，且超过此类文件 ${megabytes(bytes)} 的上限。${SAVE_AGAIN.zh}`,
  }),
  limit_converted_cells: ({ format, cells }: { format: string; cells: number }) => ({
    en: `This ${format} file has more than ${figure(cells)} filled cells, which is the limit for that format. ${SAVE_AGAIN.en}`,
    zh: `这个 ${format} 文件中有内容的单元格超过该格式 ${figure(cells)} 个的上限。${SAVE_AGAIN.zh}`,
  }),
  limit_converted_sheets: ({ format, sheets }: { format: string; sheets: number }) => ({
    en: `This ${format} file has more than ${figure(sheets)} sheets, which is the limit for that format. Remove the sheets that you do not need.`,
    zh: `这个 ${format} 文件的工作表超过该格式 ${figure(sheets)} 个的上限。请删除不需要的工作表。`,
  }),
  limit_converted_merges: ({ format, merges }: { format: string; merges: number }) => ({
    en: `This ${format} file has more than ${figure(merges)} merged ranges, which is the limit for that format. Divide it into smaller files.`,
    zh: `这个 ${format} 文件的合并区域超过该格式 ${figure(merges)} 个的上限。请分成几个较小的文件。`,
  }),
  limit_converted_text: ({ format, bytes }: { format: string; bytes: number }) => ({
    en: `The texts in this ${format} file come to more than ${megabytes(bytes)}, which is the limit. Divide it into smaller files.`,
    zh: `这个 ${format} 文件中的文字总量超过 ${megabytes(bytes)} 的上限。请分成几个较小的文件。`,
  }),
  /** Stored by 1.0.0. */
  limit_conversion: ({ format }: { format: string }) => ({
    en: `This ${format} file is too large to convert. ${SAVE_AGAIN.en}`,
    zh: `这个 ${format} 文件太大，无法转换。${SAVE_AGAIN.zh}`,
  }),

  csv_unclosed_quote: ({ row }: { row: number }) => ({
    en: `Row ${row} opens a quotation mark (") and does not close it, so the rows after it cannot be told apart. Close or remove it, and upload the file again.`,
    zh: `第 ${row} 行的引号（"）没有闭合，无法区分后面的各行。请补上或删除该引号后重新上传。`,
  }),
  csv_rows_in_cell: ({ row }: { row: number }) => ({
    en: `Row ${row} was read as one row, but holds lines that look like rows of their own. If they are, remove the stray quotation mark (") or line break there, and upload the file again.`,
    zh: `第 ${row} 行按一行读取，但其中有几段文字像是独立的行。如果确实如此，请删除该处多余的引号（"）或换行符后重新上传。`,
  }),
  csv_unknown_encoding: ({ encoding }: { encoding: string }) => ({
    en: `“${encoding}” is not a known encoding. Use a name such as utf-8, gb18030, big5 or windows-1252.`,
    zh: `无法识别编码“${encoding}”。请使用 utf-8、gb18030、big5 或 windows-1252 等名称。`,
  }),
  csv_subtotals_dropped: ({ row }: { row: number }) => ({
    en: `Subtotals that cover the rows of several parts were left out, starting at row ${row}.`,
    zh: `跨越多份数据的小计行未保留，首个位于第 ${row} 行。`,
  }),
  ask_rows_in_cells: ({ row, sample }: { row: number; sample: string }) => ({
    en: `A cell in row ${row} holds text that looks like other cells or rows: “${sample}”. A stray quotation mark ("), ditto marks or an odd line break can cause that. How should such cells be read?`,
    zh: `第 ${row} 行有一个单元格的内容像是其他单元格或行：“${sample}”。多余的引号（"）、表示“同上”的引号或异常的换行都可能造成这种情况。应如何读取这类单元格？`,
  }),
  rows_in_cells_separate: () => ({ en: 'As separate cells and rows', zh: '按独立的单元格和行读取' }),
  rows_in_cells_keep: () => ({ en: 'As one cell', zh: '按一个单元格读取' }),
  ask_reading: () => ({
    en: 'The file does not show which encoding it was saved in. In which of these does its text read correctly?',
    zh: '无法确定文件是用哪种编码保存的。下面哪一项的文字显示正确？',
  }),
  /** Stored by 1.0.0. */
  choice_encoding: ({ sample, encoding }: { sample: string; encoding: string }) => ({
    en: `${sample} — ${encodingName(encoding).en}`,
    zh: `${sample} — ${encodingName(encoding).zh}`,
  }),
  ask_encoding: ({ row }: { row: number }) => ({
    en: `Row ${row} has characters that could not be read. Which encoding was the file saved in?`,
    zh: `第 ${row} 行有无法识别的字符。文件是用哪种编码保存的？`,
  }),

  ask_password: () => ({
    en: 'This workbook is protected. What is its password?',
    zh: '工作簿已加密，请输入密码。',
  }),
  ask_password_again: () => ({
    en: 'That password does not open the workbook. What is its password?',
    zh: '密码不正确，请重新输入。',
  }),
  ask_sheet: () => ({
    en: 'Several sheets hold a table. Which one should be used?',
    zh: '有多个工作表包含表格，要使用哪一个？',
  }),
  ask_hidden_sheet: () => ({
    en: 'Only hidden sheets have anything on them. Which one should be used?',
    zh: '只有隐藏的工作表中有内容，要使用哪一个？',
  }),
  ask_sheet_again: ({ sheet }: { sheet: string }) => ({
    en: `There is no sheet named “${sheet}”. Which one should be used?`,
    zh: `没有名为“${sheet}”的工作表，要使用哪一个？`,
  }),
  sheet_choice: ({ sheet, titles }: { sheet: string; titles: string[] }) => ({
    en: `${sheet} (${counted(titles.length, 'column')}: ${listed(titles).en})`,
    zh: `${sheet}（${figure(titles.length)} 列：${listed(titles).zh}）`,
  }),
  sheet_empty: ({ sheet }: { sheet: string }) => ({
    en: `“${sheet}” is empty. Choose a sheet or a file that has a header row with data below it.`,
    zh: `“${sheet}”是空的。请选择包含表头和数据行的工作表或文件。`,
  }),
  sheets_empty: () => ({
    en: 'No sheet has anything on it. Upload a file that has a header row with data below it.',
    zh: '所有工作表都是空的。请上传包含表头和数据行的文件。',
  }),
  header_row_empty: ({ sheet, row }: { sheet: string; row: number }) => ({
    en: `Row ${row} of “${sheet}” is empty, so it cannot be the header. Give the row that holds the column titles.`,
    zh: `“${sheet}”的第 ${row} 行是空的，不能作为表头。请指定列标题所在的行。`,
  }),
  rows_out_of_order: () => ({
    en: 'The header row must come before the first data row, and that must not come after the last. Correct the row numbers.',
    zh: '表头行必须在第一个数据行之前，第一个数据行不能晚于最后一个数据行。请更正行号。',
  }),
} satisfies Catalog;
