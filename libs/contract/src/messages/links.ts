import { type Catalog, figure } from './wording.js';

export const linkMessages = {
  link_not_valid: () => ({
    en: 'This link does not work. It may have expired or been withdrawn. Ask the sender for a new one.',
    zh: '此链接无法使用，可能已过期或已被撤回。请向发送人索取新的链接。',
  }),
  task_has_no_parts: () => ({
    en: 'Only a split that has succeeded has recipients.',
    zh: '只有成功完成的拆分任务才有收件人。',
  }),
  part_unknown: ({ number }: { number: number }) => ({
    en: `This split has no part ${figure(number)}.`,
    zh: `此次拆分没有第 ${figure(number)} 份文件。`,
  }),
  too_many_links: ({ number, most }: { number: number; most: number }) => ({
    en: `Part ${figure(number)} already has ${figure(most)} links. Revoke them before you make another.`,
    zh: `第 ${figure(number)} 份文件已有 ${figure(most)} 个链接，请先撤回再生成新的。`,
  }),
  book_links: () => ({ en: 'Links', zh: '链接' }),
  book_links_header: () => ({
    en: 'Number|Key|File|Name|Address|Link|Expires (UTC)',
    zh: '序号|分组|文件|姓名|邮箱|链接|到期时间（UTC）',
  }),
  book_recipients: () => ({ en: 'Recipients', zh: '收件人' }),
  book_recipients_header: () => ({
    en: 'Number|Key|File|Name|Address|Mail|Reason|Sent (UTC)|Opened (UTC)',
    zh: '序号|分组|文件|姓名|邮箱|邮件状态|原因|发送时间（UTC）|下载时间（UTC）',
  }),
  mail_waiting: () => ({ en: 'Waiting', zh: '待发送' }),
  mail_sent: () => ({ en: 'Sent', zh: '已发送' }),
  mail_failed: () => ({ en: 'Failed', zh: '发送失败' }),
  mail_uncertain: () => ({ en: 'Uncertain', zh: '无法确定' }),
} satisfies Catalog;
