import { counted, figure } from '#contract';
import { words } from '../../i18n/words.js';

export const t = words({
  title: { en: 'Failed rows', zh: '失败的行' },
  untouched: { en: 'Records that were left alone', zh: '未撤销的记录' },
  lead: {
    en: 'Correct the marked cells here and retry, or fix them in Excel or WPS.',
    zh: '可以直接修改标红的单元格后重试，也可以下载后用 Excel 或 WPS 修改。',
  },
  uploadFixed: { en: 'Upload the fixed file', zh: '上传改好的文件' },
  retry: (count: number) => ({
    en: count > 0 ? `Retry with ${counted(count, 'corrected row')}` : 'Retry the failed rows',
    zh: count > 0 ? `提交 ${figure(count)} 行修正并重试` : '重试失败的行',
  }),
  retryUpdating: { en: 'Update the records that already exist', zh: '更新已存在的记录' },
  row: { en: 'Row', zh: '行号' },
  reason: { en: 'Reason', zh: '原因' },
  cell: (field: string, row: number) => ({ en: `${field}, row ${row}`, zh: `第 ${row} 行，${field}` }),
});
