import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';

export const t = words({
  locked: {
    en: 'Finish or cancel this split before you start another.',
    zh: '请先完成或取消当前的拆分，再开始新的拆分。',
  },
  stepChoose: { en: 'Choose a column', zh: '选择一列' },

  sharedRows: (rows: string[], asSheets: boolean) => ({
    en: `For every ${asSheets ? 'sheet' : 'file'}, where harmless: ${rows.join(', ')}.`,
    zh: `内容无害时会出现在每个${asSheets ? '工作表' : '文件'}中：${rows.join('、')}。`,
  }),
  pickColumn: { en: 'Click a column', zh: '点击任意一列' },
  pickColumnText: { en: 'Its groups will appear here.', zh: '这里会显示它的分组。' },
  groups: (count: number) => ({ en: counted(count, 'group'), zh: `${figure(count)} 个分组` }),
  groupsAtLeast: (count: number) => ({ en: `${counted(count, 'group')} so far`, zh: `至少 ${figure(count)} 个分组` }),
  sampled: { en: 'Counted in the first rows only.', zh: '仅统计了靠前的行。' },
  more: (count: number) => ({ en: `and ${figure(count)} more`, zh: `另有 ${figure(count)} 个` }),
  combinations: (asSheets: boolean) => ({
    en: `Each combination of their values gets a ${asSheets ? 'sheet' : 'file'}.`,
    zh: `这些列的每种取值组合各生成一个${asSheets ? '工作表' : '文件'}。`,
  }),
  clickGroup: (asSheets: boolean) => ({
    en: `Click a group to see its ${asSheets ? 'sheet' : 'file'} first.`,
    zh: `点击分组，可先查看它的${asSheets ? '工作表' : '文件'}。`,
  }),
  showPart: (key: string) => ({ en: `See the file of ${key}`, zh: `查看“${key}”的文件` }),
  previewPart: { en: 'Preview', zh: '预览' },
  split: { en: 'Split', zh: '开始拆分' },
  columnsSent: { en: 'Columns in the files', zh: '文件中保留的列' },
  columnsSentHint: { en: 'Click one to leave it out.', zh: '点击即可去除。' },
  hidden: { en: 'hidden', zh: '已隐藏' },
  hiddenTravels: { en: 'A recipient can unhide a hidden column.', zh: '收件人可以取消隐藏，看到隐藏列的内容。' },

  moreOptions: { en: 'More', zh: '更多选项' },
  dropSheets: { en: 'Leave them out', zh: '不保留' },
  splitSheets: { en: 'Split them by the same column', zh: '按同一列一起拆分' },
  keepSheets: { en: 'Copy them whole into every file', zh: '完整复制到每个文件' },
  asFiles: { en: 'A file for each group', zh: '每个分组一个文件' },
  asSheets: { en: 'One workbook, a sheet for each group', zh: '一个工作簿，每个分组一个工作表' },
  sheetNames: { en: 'Sheet names', zh: '工作表命名' },
  noFolders: { en: 'None', zh: '不分文件夹' },
  aColumn: { en: 'A column…', zh: '某一列…' },
  unknownPlaceholder: (placeholder: string) => ({
    en: `${placeholder} is not a column of this table.`,
    zh: `表格中没有 ${placeholder} 这一列。`,
  }),
  example: (name: string) => ({ en: `For example: ${name}`, zh: `例如：${name}` }),
  moreDigits: {
    en: 'The number may get more zeros in front, to be as long as the last one. Preview shows the real names.',
    zh: '序号前可能还会补 0，与最后一个序号位数相同。点“预览”可查看实际名称。',
  },
  insert: (name: string) => ({ en: `Add to the name: ${name}`, zh: `在名称中加入：${name}` }),
  bySize: { en: 'Split by size instead: rows in each file', zh: '改为按行数拆分：每个文件的行数' },
  bySizeText: (rows: number, asSheets: boolean) => ({
    en: `Each ${asSheets ? 'sheet' : 'file'} gets up to ${counted(rows, 'row')}, in the table’s order.`,
    zh: `按表格顺序，每个${asSheets ? '工作表' : '文件'}最多 ${figure(rows)} 行。`,
  }),
  setUnderMore: { en: 'Set under “More”:', zh: '“更多选项”中已设置：' },
  keepFooter: { en: 'Keep totals and notes below the table', zh: '保留表格下方的合计和备注' },

  asReceived: { en: 'As its recipient will get it', zh: '收件人将看到的内容' },
  cellsOnly: {
    en: 'These are the file’s cells. Its comments, pictures and charts are not drawn here.',
    zh: '此处只显示文件中的单元格，不显示批注、图片和图表。',
  },
  doubtfulItems: { en: 'Left out, unless you keep it', zh: '默认不保留的内容' },
  commonItems: { en: 'Goes to everyone', zh: '所有人都会收到的内容' },
  noItems: { en: 'Nothing around the rows is left out.', zh: '数据行之外没有被去除的内容。' },
  recomputed: { en: 'Each file gets its own figure.', zh: '每个文件按自己的数据重新计算。' },
  keep: { en: 'Keep', zh: '保留' },
  keepItem: (item: string) => ({ en: `Keep for everyone: ${item}`, zh: `为所有人保留：${item}` }),

  downloadZip: { en: 'Download all (zip)', zh: '下载全部（zip）' },
  again: { en: 'Split again', zh: '重新拆分' },
  otherColumn: { en: 'Back to the columns', zh: '返回重新选列' },
  balance: (taken: number, given: number) => ({
    en: `${counted(taken, 'row')} in, ${counted(given, 'row')} out`,
    zh: `读入 ${figure(taken)} 行，输出 ${figure(given)} 行`,
  }),
  parts: { en: 'Files', zh: '文件清单' },
  searchParts: { en: 'Find a file', zh: '查找文件' },
  file: { en: 'File', zh: '文件' },
  group: { en: 'Group', zh: '分组' },
  rows: { en: 'Rows', zh: '行数' },
  size: { en: 'Size', zh: '大小' },
  downloadPart: (file: string) => ({ en: `Download ${file}`, zh: `下载 ${file}` }),
  name: { en: 'Name', zh: '名称' },
});

export const doubtNames = words({
  names_another: { en: 'It names a value from other groups’ rows.', zh: '其中提到了其他分组的值。' },
  figure: { en: 'It has a figure that may tell of other groups.', zh: '其中的数字可能涉及其他分组。' },
  picture: { en: 'What a picture shows cannot be checked.', zh: '无法检查图片的内容。' },
  unknown_formula: { en: 'Its formula may read other groups’ rows.', zh: '其公式可能引用了其他分组的数据。' },
});

export const placeholderNames = words({
  key: { en: 'Group', zh: '分组' },
  file: { en: 'Source', zh: '原文件名' },
  sheet: { en: 'Sheet', zh: '工作表' },
  date: { en: 'Date', zh: '日期' },
  index: { en: 'Number', zh: '序号' },
});
