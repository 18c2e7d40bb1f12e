import { counted, figure } from '#contract';
import { words } from '../../i18n/words.js';

export const listNames = words({
  changed: { en: 'To update', zh: '将更新' },
  added: { en: 'To add', zh: '将新增' },
  missing: { en: 'Not in the file', zh: '文件中缺少' },
  failing: { en: 'Will fail', zh: '将失败' },
});

export const fateNames = words({
  kept: { en: 'Kept', zh: '保留' },
  to_delete: { en: 'To delete', zh: '将删除' },
  deleted: { en: 'Deleted', zh: '已删除' },
});

export const t = words({
  lists: { en: 'Which rows to show', zh: '选择要查看的内容' },
  download: { en: 'Download these rows', zh: '下载这些行' },
  row: { en: 'Row', zh: '行号' },
  record: { en: 'Record', zh: '记录' },
  field: { en: 'Field', zh: '字段' },
  oldValue: { en: 'Old value', zh: '原值' },
  newValue: { en: 'New value', zh: '新值' },
  values: { en: 'Values', zh: '内容' },
  reason: { en: 'Reason', zh: '原因' },
  outcome: { en: 'Outcome', zh: '处理结果' },
  news: { en: 'Not in the last review', zh: '上次预览中没有的变更' },
  lacking: (count: number) => ({
    en: `${counted(count, 'stored record')} not in the file`,
    zh: `文件中缺少的 ${figure(count)} 条已有记录`,
  }),
  reviewDeleting: { en: 'Delete after a review', zh: '预览并删除这些记录' },
});
