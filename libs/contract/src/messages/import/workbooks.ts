import { type Catalog, figure } from '../wording.js';

/** Words that are written into templates, failure workbooks and exports. */
export const importWorkbookMessages = {
  book_template: () => ({ en: 'template', zh: '模板' }),
  book_guide: () => ({ en: 'How to fill it in', zh: '填写说明' }),
  book_guide_header: () => ({ en: 'Column|Required|What to write|Example', zh: '列名|是否必填|填写要求|示例' }),
  book_required: () => ({ en: 'Required', zh: '必填' }),
  book_optional: () => ({ en: 'Optional', zh: '选填' }),
  book_text: () => ({ en: 'Any text.', zh: '任意文字。' }),
  book_key: ({ titles }: { titles: string[] }) =>
    titles.length === 1
      ? { en: 'It identifies the record, so no two rows may share it.', zh: '用于识别记录，不能重复。' }
      : {
          en: `Together, ${titles.join(' + ')} identify the record, so no two rows may share them all.`,
          zh: `${titles.join(' + ')} 共同用于识别记录，不能同时重复。`,
        },
  book_unique: () => ({ en: 'No two records may share it.', zh: '不能重复。' }),
  book_shortest: ({ least }: { least: number }) => ({
    en: `At least ${figure(least)} characters.`,
    zh: `至少 ${figure(least)} 个字符。`,
  }),
  book_longest: ({ most }: { most: number }) => ({
    en: `At most ${figure(most)} characters.`,
    zh: `最多 ${figure(most)} 个字符。`,
  }),
  book_failures: () => ({ en: 'Failed rows', zh: '失败行' }),
  book_row: () => ({ en: 'Source row', zh: '原行号' }),
  book_reason: () => ({ en: 'Why it failed', zh: '失败原因' }),
  book_reason_at: ({ title }: { title: string }) => ({ en: `${title}: `, zh: `${title}：` }),
  book_left_out: ({ title }: { title: string }) => ({ en: `${title} (not imported)`, zh: `${title}（未导入）` }),
  book_audit_header: () => ({
    en: 'Created by|Created at (UTC)|Updated by|Updated at (UTC)',
    zh: '创建人|创建时间（UTC）|更新人|更新时间（UTC）',
  }),
  book_reference: ({ dataset }: { dataset: string }) => ({
    en: `It must name a record of “${dataset}”.`,
    zh: `必须是“${dataset}”中已有的记录。`,
  }),
  book_added: () => ({ en: 'Records to add', zh: '将新增的记录' }),
  book_changed: () => ({ en: 'Records to change', zh: '将更新的记录' }),
  book_failing: () => ({ en: 'Rows that will fail', zh: '将失败的行' }),
  book_missing: () => ({ en: 'Not in the file', zh: '文件中缺少的记录' }),
  book_change_header: () => ({ en: 'Record|Field|Old value|New value', zh: '记录|字段|原值|新值' }),
  book_fate_header: () => ({ en: 'Outcome|Why it is kept', zh: '处理结果|保留原因' }),
  book_kept: () => ({ en: 'Kept', zh: '保留' }),
  book_to_delete: () => ({ en: 'To delete', zh: '将删除' }),
  book_deleted: () => ({ en: 'Deleted', zh: '已删除' }),
  book_history: () => ({ en: 'Task history', zh: '任务历史' }),
  book_history_header: () => ({
    en: 'Task|Kind|Status|Owner|Dataset|File|Created (UTC)|Finished (UTC)|Waited (s)|Ran (s)|Attempts|Rows|Succeeded|Failed|Files|Error|Message',
    zh: '任务编号|类型|状态|提交人|数据集|文件|创建时间（UTC）|结束时间（UTC）|等待（秒）|运行（秒）|运行次数|总行数|成功|失败|文件数|错误类型|结果',
  }),
} satisfies Catalog;
