import { counted, figure } from '#contract';
import { words } from '../i18n/words.js';

export const t = words({
  title: { en: 'Keep a list up to date', zh: '更新名单' },
  lead: {
    en: 'Choose the list that your file belongs to. Each row is checked, and you can fix those that fail.',
    zh: '请选择要导入到哪份名单。每一行都会经过校验，失败的行可以修正后重试。',
  },
  datasets: { en: 'Lists', zh: '名单' },
  define: { en: 'Define a list', zh: '新建名单' },
  noDatasets: { en: 'No lists yet', zh: '还没有名单' },
  noDatasetsText: {
    en: 'Ask your administrator to define one, or to give you access.',
    zh: '请联系管理员创建名单，或为您开通权限。',
  },
  readOnly: { en: 'View only', zh: '仅可查看' },

  import: { en: 'Import', zh: '导入' },
  template: { en: 'Template', zh: '下载模板' },
  export: { en: 'Export', zh: '导出' },
  records: { en: 'Records', zh: '记录' },
  recordCount: (count: number) => ({ en: counted(count, 'record'), zh: `共 ${figure(count)} 条记录` }),
  search: { en: 'Search the records', zh: '搜索记录' },
  noRecords: { en: 'No records yet', zh: '还没有记录' },
  noRecordsText: {
    en: 'Import a spreadsheet that you already have, or fill in the template.',
    zh: '可以直接导入现有的表格，也可以下载模板填写后导入。',
  },
  noMatch: { en: 'No record matches', zh: '没有符合条件的记录' },
  changed: { en: 'Last changed', zh: '最近修改' },
  addRecord: { en: 'Add a record', zh: '新增记录' },
  openRecord: (name: string) => ({ en: `Open ${name}`, zh: `打开 ${name}` }),
  deleteRecord: (name: string) => ({ en: `Delete ${name}`, zh: `删除 ${name}` }),
  deleteTitle: { en: 'Delete this record?', zh: '删除这条记录？' },
  deleteText: (name: string) => ({ en: `${name} will be deleted for good.`, zh: `将永久删除：${name}。` }),
  unsaved: {
    en: 'These are your edits from earlier. They are not saved yet.',
    zh: '已恢复您先前的修改，这些修改尚未保存。',
  },
  discard: { en: 'Discard them', zh: '放弃这些修改' },

  importInto: (dataset: string) => ({ en: `Import into ${dataset}`, zh: `导入到${dataset}` }),
  remove: { en: 'Remove', zh: '移除' },
  update: { en: 'Update existing records', zh: '更新已有记录' },
  updateText: (key: string) => ({
    en: `A row whose ${key} is already stored updates that record. Otherwise such a row fails.`,
    zh: `${key}已存在时，用该行更新原有记录；不勾选则该行导入失败。`,
  }),
  clearBlanks: { en: 'Let blank cells erase stored values', zh: '用空白单元格清除已有的值' },
  deleteMissing: { en: 'Delete the records that the file lacks', zh: '删除文件中缺少的记录' },
  deleteMissingText: {
    en: 'For a file with the whole list. You are asked first if more than a fifth would go, and Undo brings them back.',
    zh: '适用于完整的名单。将删除的记录超过五分之一时会先询问；撤销导入可以找回。',
  },
  review: { en: 'Review first', zh: '先预览再导入' },
  reviewText: { en: 'See what would change before anything is written.', zh: '写入之前，先查看将发生的变化。' },
  matchFirst: { en: 'Match the columns myself', zh: '手动对应列' },
  matchFirstText: {
    en: 'Otherwise you are asked only where a header is in doubt.',
    zh: '不勾选时，仅在表头有疑问时询问。',
  },
  matchColumns: { en: 'Match the columns', zh: '调整列对应' },
  matchAgain: { en: 'Match the columns anew', zh: '重新对应列' },
  background: { en: 'The import goes on in the background', zh: '导入正在后台进行' },
  backgroundText: {
    en: 'You can move on. A notice will say when it ends.',
    zh: '您可以继续其他工作，结束时会有通知。',
  },

  field: { en: 'Field', zh: '字段' },
  columnInFile: { en: 'Column in your file', zh: '文件中的列' },
  samples: { en: 'Sample values', zh: '示例值' },
  required: { en: 'required', zh: '必填' },
  notImported: { en: 'Do not import', zh: '不导入' },
  chooseColumn: { en: 'Choose a column', zh: '请选择一列' },
  stillNeeded: (fields: string[]) => ({
    en: `Still needs a column: ${fields.join(', ')}`,
    zh: `尚未选择列：${fields.join('、')}`,
  }),
  leftOut: (columns: string[]) => ({
    en: `Will not be imported: ${columns.join(', ')}`,
    zh: `以下列不会导入：${columns.join('、')}`,
  }),
  showSheet: { en: 'Show the sheet, or correct its header row', zh: '查看表格，或更正表头行' },

  total: { en: 'Rows', zh: '总行数' },
  inserted: { en: 'Added', zh: '新增' },
  updated: { en: 'Updated', zh: '更新' },
  unchanged: { en: 'Unchanged', zh: '无变化' },
  failed: { en: 'Failed', zh: '失败' },
  removed: { en: 'Removed', zh: '已删除' },
  restored: { en: 'Restored', zh: '已恢复' },
  leftAlone: { en: 'Left alone', zh: '未撤销' },
  toInsert: { en: 'To add', zh: '将新增' },
  toUpdate: { en: 'To update', zh: '将更新' },
  toFail: { en: 'Will fail', zh: '将失败' },
  toDelete: { en: 'To delete', zh: '将删除' },
  deleted: { en: 'Deleted', zh: '已删除' },
  reinstated: { en: 'Brought back', zh: '已找回' },

  undo: { en: 'Undo', zh: '撤销导入' },
  undoTitle: { en: 'Undo this import?', zh: '撤销这次导入？' },
  undoRemoves: (count: number) => ({
    en: `${counted(count, 'record')} that it added will be removed.`,
    zh: `将删除它新增的 ${figure(count)} 条记录。`,
  }),
  undoRestores: (count: number) => ({
    en: `${counted(count, 'record')} that it updated will get the old values back.`,
    zh: `它更新的 ${figure(count)} 条记录将恢复为原值。`,
  }),
  undoReinstates: (count: number) => ({
    en: `${counted(count, 'record')} that it deleted will come back.`,
    zh: `将找回它删除的 ${figure(count)} 条记录。`,
  }),
  undoReleases: (count: number) => ({
    en: `${counted(count, 'record')} that an earlier import had already brought will stay. That import can then be undone.`,
    zh: `更早的导入已写入的 ${figure(count)} 条记录将保留，之后可以撤销那次导入。`,
  }),
  undoLeaves: (count: number) => ({
    en: `${counted(count, 'record')} changed or imported again since then will be left alone.`,
    zh: `此后被改动或再次导入的 ${figure(count)} 条记录将保持不变。`,
  }),
  undoOnlyThis: {
    en: 'The first upload, each retry and each fixed file are undone separately. They are all in History.',
    zh: '首次导入、每次重试和改好后上传的文件需要分别撤销，可在“历史”中找到。',
  },
  answerAgain: { en: 'Undo and answer again', zh: '撤销并重新回答' },
  answerAgainTitle: { en: 'Undo this import, and answer again?', zh: '撤销这次导入并重新回答？' },
  answerAgainText: {
    en: 'The question then comes back, with the same file, and you review the result before it is written.',
    zh: '之后会用同一个文件重新提问，写入之前可以先预览结果。',
  },
  undoAll: (count: number) => ({
    en: `All ${figure(count)} imports of this upload will be undone. Records that were changed since will be left alone.`,
    zh: `将撤销这次上传的全部 ${figure(count)} 次导入。此后被改动的记录将保持不变。`,
  }),
  nothingToUndo: { en: 'Nothing is left to undo', zh: '已没有可撤销的内容' },

  blanksIgnored: (count: number) => ({
    en: `${counted(count, 'blank cell')} left the stored ${count === 1 ? 'value' : 'values'} in place.`,
    zh: `有 ${figure(count)} 个空白单元格未生效，原有的值保持不变。`,
  }),
  clearIgnored: { en: 'Erase after a review', zh: '预览并清除这些值' },

  allImported: (count: number) => ({
    en: count === 1 ? '1 row imported' : `All ${figure(count)} imported`,
    zh: `${figure(count)} 行已全部导入`,
  }),
  someImported: (good: number, bad: number) => ({
    en: `${figure(good)} imported, ${figure(bad)} failed`,
    zh: `已导入 ${figure(good)} 行，失败 ${figure(bad)} 行`,
  }),
  wasUndone: {
    en: 'An undo was started for this import. A retry now runs the undone rows, and any that failed.',
    zh: '已对这次导入发起撤销。此时重试，将重新导入已撤销和失败的行。',
  },
});
