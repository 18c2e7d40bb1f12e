import { counted, figure } from '#contract';
import { words } from '../../i18n/words.js';

export const t = words({
  lead: {
    en: 'Tell another system when a task ends or asks. A call has ids and counts, never a cell’s value.',
    zh: '任务结束或等待回答时通知其他系统。通知只包含编号和数量，不含单元格内容。',
  },
  add: { en: 'Add a webhook', zh: '添加 Webhook' },
  addAction: { en: 'Add', zh: '添加' },
  none: { en: 'No webhooks yet', zh: '还没有 Webhook' },
  url: { en: 'Address to call', zh: '通知地址' },
  kinds: { en: 'Kinds of task', zh: '任务类型' },
  datasets: { en: 'Lists', zh: '名单' },
  statuses: { en: 'Statuses', zh: '状态' },
  all: { en: 'All', zh: '全部' },
  allTasks: { en: 'All tasks', zh: '全部任务' },
  secret: { en: 'The webhook’s secret', zh: 'Webhook 的签名密钥' },
  secretText: {
    en: 'The receiver checks each call’s signature with it, as Standard Webhooks describes. It is shown only now.',
    zh: '接收方用它按 Standard Webhooks 规范校验每次通知的签名。密钥只显示这一次。',
  },
  done: { en: 'Done', zh: '完成' },
  remove: (url: string) => ({ en: `Remove ${url}`, zh: `删除 ${url}` }),
  removeTitle: { en: 'Remove this webhook?', zh: '删除这个 Webhook？' },
  removeText: (url: string) => ({
    en: `${url} will not be called again, even for deliveries that are still being tried.`,
    zh: `将不再通知 ${url}，尚未成功的投递也会停止。`,
  }),
  deliveries: { en: 'Deliveries', zh: '投递记录' },
  noDeliveries: { en: 'Nothing has been sent yet.', zh: '还没有投递记录。' },
  event: { en: 'Event', zh: '事件' },
  when: { en: 'When', zh: '时间' },
  outcome: { en: 'Outcome', zh: '结果' },
  attempts: (count: number) => ({ en: counted(count, 'attempt'), zh: `已尝试 ${figure(count)} 次` }),
  next: (when: string) => ({ en: `next at ${when}`, zh: `下次：${when}` }),
  sendAgain: { en: 'Send again', zh: '重新发送' },
});

export const deliveryNames = words({
  pending: { en: 'Being tried', zh: '投递中' },
  delivered: { en: 'Delivered', zh: '已送达' },
  failed: { en: 'Given up', zh: '已放弃' },
});
