import { counted, figure, type Wording } from '#contract';
import { words } from '../../i18n/words.js';

const withCorrected = (count: number): Wording =>
  count > 0 ? { en: `, ${figure(count)} corrected`, zh: `（含 ${figure(count)} 行修正）` } : { en: '', zh: '' };

export const t = words({
  title: { en: 'Failed rows', zh: '失败的行' },
  untouched: { en: 'Records that were left alone', zh: '未撤销的记录' },
  lead: {
    en: 'Correct the marked cells here and retry, or fix them in Excel or WPS. Enter goes to the next marked cell.',
    zh: '可以直接修改标红的单元格后重试，也可以下载后用 Excel 或 WPS 修改。按回车键可跳到下一个标红的单元格。',
  },
  allMended: { en: 'The rows that failed here have all been imported since.', zh: '本次失败的行此后均已成功导入。' },
  someMended: (count: number) => ({
    en: `Not listed: ${counted(count, 'row')} that failed here and got in later.`,
    zh: `另有 ${figure(count)} 行此后已成功导入，不再列出。`,
  }),
  download: { en: 'Download these rows', zh: '下载这些行' },
  unsent: {
    en: 'Your corrections count once you retry. Do that before you download: the workbook does not have them.',
    zh: '修正的内容在提交后才生效。如需下载其余的行，请先提交，否则下载的文件中不含这些修正。',
  },
  uploadFixed: { en: 'Upload the fixed file', zh: '上传改好的文件' },
  retry: (count: number) => ({
    en: count > 0 ? `Retry with ${counted(count, 'corrected row')}` : 'Retry the failed rows',
    zh: count > 0 ? `提交 ${figure(count)} 行修正并重试` : '重试失败的行',
  }),
  retryUndone: (count: number) => ({
    en: `Retry the undone and failed rows${withCorrected(count).en}`,
    zh: `重试已撤销和失败的行${withCorrected(count).zh}`,
  }),
  retryRest: (count: number) => ({
    en: `Retry all rows that are not in${withCorrected(count).en}`,
    zh: `重试所有未导入的行${withCorrected(count).zh}`,
  }),
  unsentTitle: { en: 'Upload without your corrections here?', zh: '不提交此处的修正，直接上传？' },
  unsentText: (count: number) => ({
    en: `You corrected ${counted(count, 'row')} on this page, and only what is in the file will be imported. To use those corrections, cancel and retry first.`,
    zh: `您在本页修正了 ${figure(count)} 行，但上传后只会导入文件中的内容。如需使用这些修正，请取消并先提交重试。`,
  }),
  uploadAnyway: { en: 'Choose the file', zh: '选择文件' },
  retryUpdating: { en: 'Update existing records when sending these rows again', zh: '重新提交时更新已有记录' },
  overwrite: {
    en: 'Overwrite what was changed or deleted since the export',
    zh: '覆盖导出之后被修改或删除的记录',
  },
  reasons: { en: 'Failures by reason', zh: '失败原因汇总' },
  wholeRow: { en: 'The whole row', zh: '整行' },
  showAll: { en: 'Show all failed rows', zh: '显示全部失败的行' },
  replace: (value: string, count: number) => ({
    en: `Replace ${value} in ${counted(count, 'row')} with`,
    zh: `将 ${figure(count)} 行中的 ${value} 替换为`,
  }),
  replaceAction: { en: 'Replace', zh: '替换' },
  takeBack: { en: 'Take it back', zh: '取消替换' },
  dismiss: { en: 'Dismiss', zh: '忽略' },
  dismissRow: (row: number) => ({ en: `Dismiss row ${row} as a duplicate`, zh: `忽略第 ${row} 行（重复）` }),
  dismissAll: (count: number) => ({
    en: `Dismiss ${counted(count, 'duplicate')}`,
    zh: `忽略这 ${figure(count)} 个重复行`,
  }),
  dismissed: (count: number) => ({
    en: `Not listed: ${counted(count, 'duplicate')} that you dismissed.`,
    zh: `已忽略 ${figure(count)} 个重复行，不再列出。`,
  }),
  listAgain: { en: 'List them again', zh: '重新列出' },
  dropExtra: { en: 'The values are in place: drop the extra cell', zh: '各值已在正确的列：删去多出的单元格' },
  row: { en: 'Row', zh: '行号' },
  reason: { en: 'Reason', zh: '原因' },
  cell: (field: string, row: number) => ({ en: `${field}, row ${row}`, zh: `第 ${row} 行，${field}` }),
});
