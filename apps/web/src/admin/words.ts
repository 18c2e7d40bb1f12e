import { words } from '../i18n/words.js';

export const sections = words({
  overview: { en: 'Overview', zh: '概览' },
  tasks: { en: 'All tasks', zh: '全部任务' },
  accounts: { en: 'Accounts', zh: '账号' },
  datasets: { en: 'Datasets', zh: '数据集' },
  webhooks: { en: 'Webhooks', zh: 'Webhook' },
  mail: { en: 'Mail', zh: '邮件' },
});

export const adminWords = words({
  navigation: { en: 'Administration', zh: '管理导航' },
  save: { en: 'Save', zh: '保存' },
});

export const errorNames = words({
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
});
