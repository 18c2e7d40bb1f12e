import { ERROR_NAMES } from '#contract';
import { words } from '../i18n/words.js';

export const sections = words({
  overview: { en: 'Overview', zh: '概览' },
  tasks: { en: 'All tasks', zh: '全部任务' },
  accounts: { en: 'Accounts', zh: '账号' },
  datasets: { en: 'Lists', zh: '名单' },
  webhooks: { en: 'Webhooks', zh: 'Webhook' },
  mail: { en: 'Mail', zh: '邮件' },
});

export const adminWords = words({
  navigation: { en: 'Administration', zh: '管理导航' },
  save: { en: 'Save', zh: '保存' },
});

export const errorNames = words(ERROR_NAMES);
