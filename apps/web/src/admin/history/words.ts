import { counted, figure } from '#contract';
import { words } from '../../i18n/words.js';

export const t = words({
  lead: {
    en: 'Everyone’s tasks. Open one to see what happened, and why.',
    zh: '所有人的任务。打开任务可查看经过和原因。',
  },
  export: { en: 'Export to Excel', zh: '导出到 Excel' },
  searchOwner: { en: 'Started by (whole name)', zh: '发起人（完整用户名）' },
  anyDataset: { en: 'All lists', zh: '全部名单' },
  anyError: { en: 'All error types', zh: '全部错误类型' },
  from: { en: 'From', zh: '从' },
  to: { en: 'To', zh: '到' },
  today: { en: 'Today', zh: '今天' },
  yesterday: { en: 'Yesterday', zh: '昨天' },
  week: { en: 'Last 7 days', zh: '最近 7 天' },
  clear: { en: 'Clear the filters', zh: '清除筛选' },
  found: (count: number) => ({ en: counted(count, 'task'), zh: `共 ${figure(count)} 个任务` }),
  foundMore: (count: number) => ({ en: `More than ${figure(count)} tasks`, zh: `超过 ${figure(count)} 个任务` }),
  noTasks: { en: 'Nobody has run a task yet', zh: '还没有人运行过任务' },
});
