import { type Catalog, listed } from './wording.js';

/** About which rows are data, and whose they are. */
export const tableMessages = {
  ask_has_header: ({ row, texts }: { row: number; texts: string[] }) => ({
    en: `Row ${row} (${listed(texts).en}) looks like the rows below it. Does it hold the column titles?`,
    zh: `第 ${row} 行（${listed(texts).zh}）与下面各行很像。它是列标题吗？`,
  }),
  choice_no_header: () => ({ en: 'No, it is data', zh: '不是，它是数据' }),
  choice_is_header: () => ({ en: 'Yes, it is the header', zh: '是，它是表头' }),
  header_row_without_header: () => ({
    en: 'A table without a header has no header row. Give only one of “header_row” and “has_header=false”.',
    zh: '没有表头的表格不能指定表头行。“header_row”和“has_header=false”请只填一个。',
  }),

  ask_stray_rows: ({ ranges }: { ranges: string[] }) => ({
    en: `What stands at ${listed(ranges).en} may be part of the data, or something else. What should become of it?`,
    zh: `${listed(ranges).zh}处的内容可能是数据，也可能不是。要如何处理？`,
  }),
  choice_rows_are_data: () => ({
    en: 'These rows are data: give each to its own part',
    zh: '这些行是数据，分到各自所属的那一份',
  }),
  rows_withheld: ({ ranges }: { ranges: string[] }) => ({
    en: `The rows at ${listed(ranges).en} may be somebody’s data, so they are in no part. If they are data, split again with “surroundings=data”.`,
    zh: `${listed(ranges).zh}处的行可能是某一组的数据，因此未放入任何一份。如果它们是数据，请用“surroundings=data”重新拆分。`,
  }),
  page_rows_dropped: ({ row }: { row: number }) => ({
    en: `Titles, headers and page numbers that repeat between the rows were left out, starting at row ${row}.`,
    zh: `数据行之间重复的标题、表头和页码未保留，首个位于第 ${row} 行。`,
  }),
  csv_row_wider: ({ row }: { row: number }) => ({
    en: `Row ${row} has more cells than the header, so its values may stand under the wrong titles. Put quotation marks around the value that holds a separator, or give the extra column a title.`,
    zh: `第 ${row} 行的单元格比表头多，各个值可能已错位。请给含有分隔符的值加上引号，或为多出的列加上列名。`,
  }),
  file_changed: () => ({
    en: 'The file has changed since its table was found. Read it again.',
    zh: '识别表格之后，文件已被修改。请重新读取。',
  }),
  part_replaces_source: ({ file }: { file: string }) => ({
    en: `The part ${file} would replace the file that is being split. Choose another folder.`,
    zh: `拆分结果 ${file} 会覆盖正在拆分的文件。请选择其他文件夹。`,
  }),
  csv_row_shifted: ({ row, column }: { row: number; column: string }) => ({
    en: `Row ${row} has more cells than the header, so it is not clear which is its “${column}”. Put quotation marks around the value that holds a separator, or give the extra column a title, and upload the file again.`,
    zh: `第 ${row} 行的单元格比表头多，无法确定哪一格是“${column}”。请给含有分隔符的值加上引号，或给多出的列加上标题，然后重新上传。`,
  }),

  ask_blank_keys: ({ column, row, key }: { column: string; row: number; key: string }) => ({
    en: `“${column}” seems to be written only on the first row of each group. Does a row that leaves it blank, such as row ${row}, belong to the value above it (“${key}”)?`,
    zh: `“${column}”似乎只写在每组的第一行。该列为空的行（如第 ${row} 行）是否属于它上方的值（“${key}”）？`,
  }),
  ask_ditto_keys: ({ column, word }: { column: string; word: string }) => ({
    en: `Does “${word}” in “${column}” stand for the value above it? If so, blank cells there are filled in from above too.`,
    zh: `“${column}”中的“${word}”是否表示与上方的值相同？如果是，该列的空白也会按上方的值填充。`,
  }),
  choice_fill_keys: () => ({ en: 'Yes, fill it in from above', zh: '是，按上方的值填充' }),
  choice_keep_blank: () => ({ en: 'No, put such rows in a part of their own', zh: '不是，把这些行单独作为一份' }),
  ask_namesakes: ({ names, column }: { names: string[]; column: string }) => ({
    en: `More than one “${column}” stands under one name: ${listed(names).en}. Are these different people?`,
    zh: `同一姓名对应多个“${column}”：${listed(names).zh}。他们是不同的人吗？`,
  }),
  choice_separate_people: () => ({ en: 'Yes, give each their own part', zh: '是，每人单独一份' }),
  choice_keep_namesakes: () => ({ en: 'No, keep the rows of one name together', zh: '不是，同名的行放在一起' }),

  placeholder_unknown: ({ placeholder, titles }: { placeholder: string; titles: string[] }) => ({
    en: `{${placeholder}} does not name exactly one column. Names and folders can use {key}, {file}, {sheet}, {date}, {index}, or a column’s title in braces: ${listed(titles).en}.`,
    zh: `{${placeholder}} 没有对应唯一的一列。文件名和文件夹中可以使用 {key}、{file}、{sheet}、{date}、{index}，或用花括号括起的列标题：${listed(titles).zh}。`,
  }),
  placeholder_varies: ({ placeholder, key, values }: { placeholder: string; key: string; values: string[] }) => ({
    en: `{${placeholder}} cannot name the part “${key}”, whose rows have both ${listed(values).en}. Use a column that has one value in each part.`,
    zh: `“${key}”这一份中同时有${listed(values).zh}，无法用 {${placeholder}} 命名。请使用在每一份中只有一个值的列。`,
  }),

  placeholder_too_many: ({ placeholder }: { placeholder: string }) => ({
    en: `{${placeholder}} has more values than there can be parts. Use a column that has one value in each part.`,
    zh: `{${placeholder}} 的不同值比份数上限还多。请使用在每一份中只有一个值的列。`,
  }),

  ask_table_end: ({ row, texts }: { row: number; texts: string[] }) => ({
    en: `Another table seems to begin at row ${row} (${listed(texts).en}). Where do the records end?`,
    zh: `第 ${row} 行（${listed(texts).zh}）似乎是另一个表格的开始。记录到哪一行为止？`,
  }),
  ask_last_is_total: ({ row, texts }: { row: number; texts: string[] }) => ({
    en: `Row ${row} (${listed(texts).en}) may be a total of the rows above it. Where do the records end?`,
    zh: `第 ${row} 行（${listed(texts).zh}）可能是上面各行的合计。记录到哪一行为止？`,
  }),
  choice_ends_at: ({ row }: { row: number }) => ({
    en: `At row ${row}: leave out the rest`,
    zh: `到第 ${row} 行为止，其余不导入`,
  }),
  choice_goes_on_to: ({ row }: { row: number }) => ({
    en: `At row ${row}: those are records too`,
    zh: `到第 ${row} 行为止，那些也是记录`,
  }),
} satisfies Catalog;
