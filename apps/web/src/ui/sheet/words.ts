import { words } from '../../i18n/words.js';

export const t = words({
  preview: (sheet: string) => ({ en: `Preview of ${sheet}`, zh: `${sheet} 的预览` }),
  automatic: { en: 'Automatic', zh: '自动识别' },
  sheets: { en: 'Sheets', zh: '工作表' },
  rowNumber: { en: 'Row', zh: '行号' },
  column: (letter: string, title: string) => ({ en: `Column ${letter}: ${title}`, zh: `${letter} 列：${title}` }),
  makeHeader: (row: number) => ({ en: `Use row ${row} as the header`, zh: `将第 ${row} 行设为表头` }),
  headerHint: { en: 'Or click a row’s number.', zh: '也可以点击行号来指定。' },
  noHeader: { en: 'No header', zh: '没有表头' },
  hidden: { en: 'hidden', zh: '已隐藏' },
  group: (rows: string[]) => ({
    en: `Headings and subtotals of groups: ${rows.join(', ')}.`,
    zh: `分组的标题和小计：${rows.join('、')}。`,
  }),
  skipped: (rows: string[]) => ({ en: `Skipped: ${rows.join(', ')}.`, zh: `将跳过：${rows.join('、')}。` }),
  doubtful: (rows: string[]) => ({
    en: `Not clearly part of the table: ${rows.join(', ')}.`,
    zh: `无法确定是否属于表格：${rows.join('、')}。`,
  }),
});
