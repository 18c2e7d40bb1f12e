import type { MadeFor } from '#contract';
import { fieldLabel } from '../datasets/labels.js';
import { wordFor, words } from '../i18n/words.js';
import { common } from '../ui/words.js';

export const optionNames = words({
  sheet: { en: 'Sheet', zh: '工作表' },
  has_header: { en: 'Has a header', zh: '有表头' },
  header_row: { en: 'Header row', zh: '表头行' },
  first_row: { en: 'First data row', zh: '数据起始行' },
  last_row: { en: 'Last data row', zh: '数据结束行' },
  password: { en: 'Password', zh: '密码' },
  encoding: { en: 'Text encoding', zh: '文本编码' },
  review: { en: 'Review first', zh: '先预览再执行' },
  confirm: { en: 'Confirmation', zh: '确认' },
  queue: { en: 'Wait in line', zh: '排队等待' },
  on_question: { en: 'On a question', zh: '遇到问题时' },
  column: { en: 'Split by', zh: '拆分依据' },
  rows_per_file: { en: 'Rows in each file', zh: '每个文件的行数' },
  similar_keys: { en: 'Similar values', zh: '相似的值' },
  blank_keys: { en: 'Blank values', zh: '空白的值' },
  namesakes: { en: 'People of one name', zh: '同名的人' },
  max_files: { en: 'Most files', zh: '文件数上限' },
  other_sheets: { en: 'Other sheets', zh: '其他工作表' },
  sheet_roles: { en: 'Roles of sheets', zh: '各工作表的处理方式' },
  footer: { en: 'Rows below the table', zh: '表格下方的行' },
  surroundings: { en: 'Around the table', zh: '表格周围的内容' },
  doubtful: { en: 'Doubtful items', zh: '存疑内容' },
  keep_items: { en: 'Items kept', zh: '保留的内容' },
  hidden_columns: { en: 'Hidden columns', zh: '隐藏列' },
  drop_columns: { en: 'Columns left out', zh: '去除的列' },
  fill_in: { en: 'Columns to fill in', zh: '待填写的列' },
  due_date: { en: 'Due date', zh: '截止日期' },
  output: { en: 'Output', zh: '输出方式' },
  name_template: { en: 'File names', zh: '文件命名' },
  folder_template: { en: 'Folders', zh: '文件夹' },
  preview_key: { en: 'Preview of', zh: '预览的分组' },
  email_column: { en: 'Addresses from', zh: '邮箱列' },
  password_column: { en: 'Passwords from', zh: '密码列' },
  name_column: { en: 'Names from', zh: '姓名列' },
  group_column: { en: 'Groups from', zh: '分组列' },
  recipients: { en: 'List of recipients', zh: '收件人名单' },
  recipients_key: { en: 'The list’s key column', zh: '名单中的对应列' },
  recipients_sheet: { en: 'The list’s sheet', zh: '名单的工作表' },
  recipients_encoding: { en: 'The list’s text encoding', zh: '名单的文本编码' },
  unclear_recipients: { en: 'Unclear recipients', zh: '不明确的收件人' },
  recipe: { en: 'Recipe', zh: '方案' },
  made_for: { en: 'The recipe’s header', zh: '方案的表头' },
  new_columns: { en: 'New columns', zh: '新增的列' },
  subject: { en: 'Subject', zh: '主题' },
  body: { en: 'Text', zh: '正文' },
  attach: { en: 'Attach the file', zh: '以附件发送' },
  only: { en: 'Only to', zh: '仅发送给' },
  resend: { en: 'Send again to', zh: '再次发送给' },
  preview: { en: 'Preview of', zh: '预览的邮件' },
  part: { en: 'Part', zh: '文件序号' },
  added_rows: { en: 'Added rows', zh: '新增的行' },
  append_rows: { en: 'Rows appended', zh: '追加的行' },
  similar_columns: { en: 'Similar columns', zh: '相似的列' },
  same_columns: { en: 'Columns that are one', zh: '视为同一列' },
  duplicates: { en: 'The same file twice', zh: '重复的文件' },
  per_file: { en: 'For single files', zh: '单个文件的选项' },
  dataset: { en: 'List', zh: '名单' },
  update_existing: { en: 'Update existing records', zh: '更新已有记录' },
  blanks: { en: 'Blank cells', zh: '空白单元格' },
  missing: { en: 'Records that the file lacks', zh: '文件中缺少的记录' },
  outdated: { en: 'Rows changed since the export', zh: '导出后已变动的行' },
  all_rows: { en: 'Run every row', zh: '处理所有行' },
  priority: { en: 'Priority', zh: '优先级' },
  mapping: { en: 'Column matching', zh: '列对应关系' },
  unmatched: { en: 'Columns with no field', zh: '没有对应字段的列' },
  show_mapping: { en: 'Match the columns by hand', zh: '手动对应列' },
  calendar: { en: 'Calendar', zh: '历法' },
  converted_dates: { en: 'Dates that Excel converted', zh: '被 Excel 转换的日期' },
  date_order: { en: 'Date order', zh: '日期顺序' },
  decimal_mark: { en: 'Decimal mark', zh: '小数点' },
  corrects: { en: 'Corrects the import', zh: '所修正的导入' },
  headers: { en: 'Headers', zh: '表头' },
  q: { en: 'Search', zh: '搜索' },
  history: { en: 'History filter', zh: '历史筛选条件' },
});

const choiceNames = words({
  keep: { en: 'Keep', zh: '保留' },
  drop: { en: 'Leave out', zh: '不保留' },
  split: { en: 'Split too', zh: '一起拆分' },
  recompute: { en: 'Recompute', zh: '重新计算' },
  merge: { en: 'Put together', zh: '合并' },
  data: { en: 'Take as data', zh: '作为数据' },
  fill: { en: 'Fill in from above', zh: '按上方的值填充' },
  separate: { en: 'Keep apart', zh: '分开' },
  files: { en: 'Files', zh: '多个文件' },
  sheets: { en: 'Sheets of one workbook', zh: '同一工作簿的多个工作表' },
  clear: { en: 'Erase stored values', zh: '清除已有的值' },
  allow: { en: 'Make them anyway', zh: '仍然生成' },
  delete: { en: 'Delete', zh: '删除' },
  hold: { en: 'Hold back', zh: '不导入' },
  overwrite: { en: 'Overwrite', zh: '覆盖' },
  low: { en: 'Low', zh: '低' },
  normal: { en: 'Normal', zh: '普通' },
  high: { en: 'High', zh: '高' },
  append: { en: 'Append', zh: '追加' },
  skip: { en: 'Take once', zh: '只取一次' },
  ask: { en: 'Ask', zh: '询问' },
  ignore: { en: 'Leave out', zh: '不导入' },
  gregorian: { en: 'Gregorian', zh: '公历' },
  buddhist: { en: 'Buddhist', zh: '佛历' },
  hijri: { en: 'Hijri', zh: '伊斯兰历' },
  persian: { en: 'Persian', zh: '波斯历' },
  swap: { en: 'Swap day and month', zh: '对调日和月' },
  dmy: { en: 'Day first', zh: '日在前' },
  mdy: { en: 'Month first', zh: '月在前' },
  titles: { en: 'As the list defines them', zh: '按名单的定义' },
  labels: { en: 'In the reader’s language', zh: '使用当前语言' },
  point: { en: 'Point', zh: '句点' },
  comma: { en: 'Comma', zh: '逗号' },
});
/** The options whose values are codes. Any other's is the person's own text. */
const CODED = [
  'similar_keys',
  'blank_keys',
  'namesakes',
  'other_sheets',
  'sheet_roles',
  'footer',
  'surroundings',
  'output',
  'unclear_recipients',
  'new_columns',
  'added_rows',
  'similar_columns',
  'duplicates',
  'blanks',
  'missing',
  'outdated',
  'priority',
  'unmatched',
  'calendar',
  'converted_dates',
  'date_order',
  'decimal_mark',
  'headers',
];

export const optionName = (option: string): string => wordFor(optionNames, option);

/** `dataset` is the task's, whose fields a `mapping` names by their codes. */
export function optionValue(option: string, value: unknown, dataset?: unknown): string {
  if (option === 'mapping') return inWords(byLabel(value, dataset));
  return inWords(option === 'made_for' ? titlesIn(value) : value, CODED.includes(option));
}

/** A column that has its field's own header goes without saying. */
const byLabel = (mapping: unknown, dataset: unknown): object =>
  Object.fromEntries(
    Object.entries(mapping ?? {})
      .map(([name, column]): [string, unknown] => [fieldLabel(dataset, { name }), column])
      .filter(([label, column]) => label !== column),
  );

const titlesIn = (madeFor: unknown): unknown =>
  (madeFor as Partial<MadeFor> | null)?.columns?.map(({ title, letter }) => title || letter) ?? madeFor;

function inWords(value: unknown, isCoded = false): string {
  if (isCoded && typeof value === 'string') return wordFor(choiceNames, value);
  if (typeof value === 'boolean') return value ? common.yes : common.no;
  if (Array.isArray(value)) return value.map((each) => inWords(each)).join(', ');
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  return Object.entries(value ?? {})
    .flatMap(([name, inner]) => (inner === null ? [] : `${name}: ${inWords(inner, isCoded)}`))
    .join(', ');
}
