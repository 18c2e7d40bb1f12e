import { words } from '../../i18n/words.js';

export const t = words({
  add: { en: 'Add a record', zh: '新增记录' },
  addAction: { en: 'Add', zh: '添加' },
  save: { en: 'Save', zh: '保存' },
  saved: { en: 'The record is saved', zh: '记录已保存' },
  required: { en: 'required', zh: '必填' },
  key: { en: 'key', zh: '主键' },
  stamps: (created: string, updated: string) => ({
    en: `Added ${created}. Last changed ${updated}.`,
    zh: `创建：${created}。最近修改：${updated}。`,
  }),
  stale: (by: string) => ({
    en: `Not saved: ${by} changed this record while you were editing`,
    zh: `未保存：您编辑期间，${by} 修改了这条记录`,
  }),
  staleAdvice: {
    en: 'The form now holds these changes, except where you typed something else. Check it, and save again.',
    zh: '表单已合并上述修改，您改过的字段仍是您填写的内容。请核对后再次保存。',
  },
  history: { en: 'Changes', zh: '修改记录' },
  historyNote: {
    en: 'A change is listed for as long as its import could be undone. What was undone is not listed.',
    zh: '修改记录的保留期限与撤销导入的期限相同。已撤销的修改不再列出。',
  },
  noHistory: { en: 'No recent change.', zh: '近期没有修改。' },
  byImport: { en: 'by an import', zh: '通过导入' },
  byHand: { en: 'by hand', zh: '手动' },
});

export const changeNames = words({
  insert: { en: 'Added', zh: '新增' },
  update: { en: 'Changed', zh: '修改' },
  delete: { en: 'Deleted', zh: '删除' },
});
