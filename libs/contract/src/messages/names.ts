/** What people call the codes of a task, on the page and in an export. */
import type { ErrorCode } from '../errors.js';
import type { Status } from '../status.js';
import type { Wording } from './wording.js';

export const KIND_NAMES = {
  split: { en: 'Split', zh: '拆分' },
  send: { en: 'Mail', zh: '发送邮件' },
  return: { en: 'Return', zh: '交回' },
  merge: { en: 'Merge', zh: '合并' },
  combine: { en: 'Combine', zh: '汇总' },
  import: { en: 'Import', zh: '导入' },
  undo: { en: 'Undo', zh: '撤销导入' },
  sample: { en: 'Sample', zh: '样表' },
  export: { en: 'Export', zh: '导出' },
} satisfies Record<string, Wording>;

export const STATUS_NAMES = {
  queued: { en: 'Queued', zh: '排队中' },
  running: { en: 'Running', zh: '处理中' },
  action_required: { en: 'Needs your answer', zh: '等待回答' },
  success: { en: 'Done', zh: '已完成' },
  partial_success: { en: 'Partly done', zh: '部分成功' },
  error: { en: 'Failed', zh: '失败' },
  interrupted: { en: 'Interrupted', zh: '已中断' },
  cancelled: { en: 'Cancelled', zh: '已取消' },
} satisfies Record<Status, Wording>;

export const ERROR_NAMES = {
  unreadable_file: { en: 'Unreadable file', zh: '文件无法读取' },
  no_data_rows: { en: 'No data rows', zh: '没有数据行' },
  all_rows_failed: { en: 'Every row failed', zh: '所有行均失败' },
  all_mails_failed: { en: 'Every mail failed', zh: '所有邮件均失败' },
  mail_server: { en: 'Mail server fault', zh: '邮件服务器故障' },
  invalid_option: { en: 'Wrong option', zh: '选项有误' },
  limit_exceeded: { en: 'Past a limit', zh: '超出限制' },
  timed_out: { en: 'Timed out', zh: '运行超时' },
  answer_needed: { en: 'An answer was needed', zh: '缺少回答' },
  disk_full: { en: 'Disk full', zh: '磁盘已满' },
  worker_died: { en: 'Worker died', zh: '处理进程中断' },
  internal_error: { en: 'Server fault', zh: '服务器故障' },
} satisfies Record<ErrorCode, Wording>;
