import { type Catalog, counted, figure, listed } from '../wording.js';

/** Why a row failed. Each is shown at its cell, so it does not name the field. */
export const cellMessages = {
  cell_required: () => ({ en: 'This is required. Fill it in.', zh: '此项为必填，请填写。' }),
  cell_is_error: ({ error }: { error: string }) => ({
    en: `The cell holds the error ${error}. Mend its formula, or type the value.`,
    zh: `单元格是错误值 ${error}。请修正公式，或直接填写内容。`,
  }),
  cell_not_calculated: () => ({
    en: 'The cell’s formula was never calculated. Open the file in a spreadsheet and save it, or type the value.',
    zh: '单元格的公式没有计算结果。请用 Excel 或 WPS 打开并保存，或直接填写内容。',
  }),
  cell_garbled: () => ({
    en: 'The text holds garbled or control characters. Type it again, or check the file’s encoding.',
    zh: '内容含有乱码或控制字符。请重新输入，或检查文件编码。',
  }),
  cell_digits_lost: () => ({
    en: 'The spreadsheet took this for a number and rounded it. Format the cell as text, then type it again from the source.',
    zh: '该号码被表格软件当作数字，末几位已丢失。请将单元格设为文本格式，再按原始资料重新输入。',
  }),
  cell_wrong_check: () => ({
    en: 'The check character does not match, so a character is mistyped. Compare it with the source.',
    zh: '校验位不符，号码中有输入错误。请对照原始资料核对。',
  }),
  cell_not_resident_id: () => ({
    en: 'A resident ID number has 18 characters: 17 digits, then a digit or X.',
    zh: '身份证号码应为 18 位：前 17 位是数字，末位是数字或 X。',
  }),
  cell_no_birth_date: () => ({
    en: 'Characters 7 to 14 of a resident ID number must be a real date of birth.',
    zh: '身份证号码第 7 至 14 位应为真实的出生日期。',
  }),
  cell_not_credit_code: () => ({
    en: 'A unified social credit code has 18 digits and letters, without I, O, S, V or Z.',
    zh: '统一社会信用代码应为 18 位数字或字母，不含 I、O、S、V、Z。',
  }),
  cell_not_mobile: () => ({
    en: 'A mainland mobile number has 11 digits, such as 13800138000.',
    zh: '手机号码应为 11 位数字，如 13800138000。',
  }),
  cell_not_email: () => ({
    en: 'Write one e-mail address, such as name@example.com.',
    zh: '请填写一个电子邮箱地址，如 name@example.com。',
  }),
  cell_not_number: () => ({
    en: 'Write a number without words or units, such as 1234.56.',
    zh: '请填写数字，不要带文字或单位，如 1234.56。',
  }),
  cell_not_integer: () => ({ en: 'Write a whole number, such as 12.', zh: '请填写整数，如 12。' }),
  cell_integer_too_large: () => ({
    en: 'The number is too large: a whole number may have up to 18 digits.',
    zh: '数字过大：整数最多 18 位。',
  }),
  cell_not_boolean: ({ words }: { words: string[] }) => ({
    en: `Write one of ${listed(words).en}.`,
    zh: `请填写${listed(words).zh}之一。`,
  }),
  cell_not_date: () => ({
    en: 'Write a real date with its year, month and day, such as 2021-03-04.',
    zh: '请填写含年、月、日的有效日期，如 2021-03-04。',
  }),
  cell_not_datetime: () => ({
    en: 'Write a real date and time, such as 2021-03-04 15:30.',
    zh: '请填写有效的日期和时间，如 2021-03-04 15:30。',
  }),
  cell_needs_century: () => ({
    en: 'The year does not say its century. Write it with four digits, such as 1955-03-04.',
    zh: '无法确定年份属于哪个世纪。请填写四位年份，如 1955-03-04。',
  }),
  cell_against_dmy: () => ({
    en: 'This file’s dates have the day first. Write this one that way too, or as 2021-04-25.',
    zh: '本文件的日期是日在前。请按同样方式填写，或写成 2021-04-25。',
  }),
  cell_against_mdy: () => ({
    en: 'This file’s dates have the month first. Write this one that way too, or as 2021-04-25.',
    zh: '本文件的日期是月在前。请按同样方式填写，或写成 2021-04-25。',
  }),
  cell_against_point: () => ({
    en: 'This file’s numbers have a decimal point, as in 1,234.56. Write this one that way too.',
    zh: '本文件的数字以句点作小数点，如 1,234.56。请按同样方式填写。',
  }),
  cell_against_comma: () => ({
    en: 'This file’s numbers have a decimal comma, as in 1.234,56. Write this one that way too.',
    zh: '本文件的数字以逗号作小数点，如 1.234,56。请按同样方式填写。',
  }),
  cell_two_readings: ({ values }: { values: string[] }) => ({
    en: `This can be read as ${values.join(' or as ')}. Write it so that it has one meaning: a date as 2021-03-04, a number as 1500 or 1.2340.`,
    zh: `此内容可理解为 ${values.join(' 或 ')}。请改用无歧义的写法：日期如 2021-03-04，数字如 1500 或 1.2340。`,
  }),
  cell_time_slot: () => ({
    en: 'This looks like a time slot, and the field takes one moment. Write its start alone, or a time with its zone as 2021-03-04T09:00-05:00.',
    zh: '这像是一个时间段，而该字段只能存一个时刻。请只填开始时间；如需注明时区，请写成 2021-03-04T09:00-05:00。',
  }),
  cell_not_a_choice: ({ choices, more }: { choices: string[]; more: boolean }) => ({
    en: `Write one of: ${choices.join(', ')}${more ? ', or another from the template’s list' : ''}.`,
    zh: `只能填写：${choices.join('、')}${more ? '，或模板下拉列表中的其他选项' : ''}。`,
  }),
  cell_too_long: ({ most }: { most: number }) => ({
    en: `Shorten this to at most ${counted(most, 'character')}.`,
    zh: `内容过长，最多 ${figure(most)} 个字符。`,
  }),
  cell_too_short: ({ least }: { least: number }) => ({
    en: `This needs at least ${counted(least, 'character')}.`,
    zh: `内容过短，至少 ${figure(least)} 个字符。`,
  }),
  cell_wrong_pattern: ({ pattern }: { pattern: string }) => ({
    en: `This must match the pattern ${pattern}`,
    zh: `内容应符合格式 ${pattern}`,
  }),
  cell_below: ({ least }: { least: string }) => ({ en: `The least allowed is ${least}.`, zh: `不能小于 ${least}。` }),
  cell_above: ({ most }: { most: string }) => ({ en: `The most allowed is ${most}.`, zh: `不能大于 ${most}。` }),

  row_repeats: ({ row }: { row: number }) => ({
    en: `Row ${row} has the same value. Correct one of them, or leave this row out.`,
    zh: `与第 ${row} 行重复。请更正其中一行，或删除本行。`,
  }),
  row_repeats_key: ({ row, fields }: { row: number; fields: string[] }) => ({
    en: `Row ${row} has the same ${fields.join(' + ')}. Correct one of them, or leave this row out.`,
    zh: `${fields.join(' + ')} 与第 ${row} 行重复。请更正其中一行，或删除本行。`,
  }),
  row_exists: () => ({
    en: 'This record already exists. To change it, import with “update existing records”.',
    zh: '该记录已存在。如需修改，请在导入时选择“更新已有记录”。',
  }),
  row_value_taken: () => ({
    en: 'Another record already has this value, which must be unique.',
    zh: '该内容不能重复，已有其他记录使用。',
  }),
  row_overflows: () => ({
    en: 'The row has more cells than the header, so its values may be in the wrong columns. Look for a separator without quotes around it. Put each value in its column, and drop the extra cell.',
    zh: '本行的单元格比表头多，内容可能已错列。请检查是否有未加引号的分隔符。请把各值放回对应的列，并删去多出的单元格。',
  }),
  row_too_large: () => ({
    en: 'The row, or a value that must be unique, is too long for the database. Shorten it.',
    zh: '本行或其中不能重复的内容超出了数据库的长度限制，请缩短。',
  }),
  row_refused: ({ reason }: { reason: string }) => ({
    en: `The database refused this row (${reason}). Correct it, or ask your administrator.`,
    zh: `数据库拒绝了本行（${reason}）。请更正，或联系管理员。`,
  }),
  row_changed_since: ({ by }: { by: string }) => ({
    en: `The record has changed since the import, so it was left alone. It was last updated by ${by}.`,
    zh: `该记录在导入后已被修改，因此保持不变。最后更新人：${by}。`,
  }),
  row_imported_since: ({ by }: { by: string }) => ({
    en: `A later import by ${by} brought this record too, so it was left alone. To take it back, undo that import first.`,
    zh: `${by} 之后的一次导入也包含该记录，因此保持不变。如需撤销，请先撤销那次导入。`,
  }),
  row_deleted_since: () => ({ en: 'The record has been deleted since the import.', zh: '该记录在导入后已被删除。' }),
} satisfies Catalog;
