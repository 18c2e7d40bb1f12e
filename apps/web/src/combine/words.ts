import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';

export const t = words({
  title: { en: 'Combine files', zh: '汇总文件' },
  lead: {
    en: 'Many files become one table. Columns are matched by their titles, and totals are left out.',
    zh: '把多个文件汇总成一张表。各列按标题对应，合计行不计入。',
  },
  drop: { en: 'Drop spreadsheets or a zip here', zh: '将多个表格文件或一个 zip 拖到这里' },
  chosen: { en: 'Files to combine', zh: '要汇总的文件' },
  firstGivesLooks: {
    en: 'The first file gives the order of the columns, and the looks.',
    zh: '列的顺序和格式以第一个文件为准。',
  },
  putFirst: { en: 'Put first', zh: '移到最前' },
  remove: { en: 'Remove', zh: '移除' },
  about: (action: string, file: string) => ({ en: `${action}: ${file}`, zh: `${action}：${file}` }),
  combine: (count: number) => ({ en: `Combine ${counted(count, 'file')}`, zh: `汇总 ${figure(count)} 个文件` }),

  columnOf: (title: string, file: string) => ({ en: `“${title}” in ${file}`, zh: `${file} 中的“${title}”` }),
  sameAs: (title: string) => ({ en: `The same as “${title}”`, zh: `与“${title}”是同一列` }),
  ownColumn: { en: 'A column of its own', zh: '单独作为一列' },

  andMore: (first: string, files: number) => ({
    en: `${first} and ${figure(files - 1)} more`,
    zh: `${first} 等 ${figure(files)} 个文件`,
  }),
  splitIt: { en: 'Split it', zh: '拆分' },
  importIt: { en: 'Import it', zh: '导入' },
  balance: (read: number, written: number) => ({
    en: `${counted(read, 'row')} in, ${counted(written, 'row')} out`,
    zh: `读入 ${figure(read)} 行，写出 ${figure(written)} 行`,
  }),
  receipt: { en: 'Rows by file', zh: '各文件的行数' },
  file: { en: 'File', zh: '文件' },
  sheet: { en: 'Sheet', zh: '工作表' },
  rows: { en: 'Rows', zh: '行数' },
  leftOut: { en: 'Totals and notes left out', zh: '未计入的合计和备注' },
  copyOf: (file: string) => ({ en: `Skipped: the same as ${file}`, zh: `已跳过：与 ${file} 相同` }),
});
