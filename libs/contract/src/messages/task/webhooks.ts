import type { Catalog } from '../wording.js';

export const webhookMessages = {
  webhook_answered: ({ status }: { status: number }) => ({
    en: `Answered with HTTP ${status}.`,
    zh: `对方返回 HTTP ${status}。`,
  }),
  webhook_redirected: ({ status }: { status: number }) => ({
    en: `Answered with a redirect (HTTP ${status}), which is not followed. Add the final address instead.`,
    zh: `对方返回重定向（HTTP ${status}），不予跟随。请改用最终的地址。`,
  }),
  webhook_timed_out: ({ seconds }: { seconds: number }) => ({
    en: `No answer within ${seconds} seconds.`,
    zh: `${seconds} 秒内没有响应。`,
  }),
  webhook_unreachable: ({ reason }: { reason: string }) => ({
    en: `It could not be reached (${reason}).`,
    zh: `无法连接（${reason}）。`,
  }),
  webhook_address_refused: () => ({
    en: 'That is a link-local or cloud metadata address, which is never called. Give the receiver’s own address.',
    zh: '这是链路本地地址或云元数据地址，不允许调用。请填写接收方自己的地址。',
  }),
  webhook_not_found: () => ({ en: 'There is no such webhook or delivery.', zh: '找不到该 Webhook 或投递记录。' }),
  webhooks_too_many: ({ most }: { most: number }) => ({
    en: `There are ${most} webhooks already, which is the most. Remove one first.`,
    zh: `Webhook 已达 ${most} 个的上限，请先删除一个。`,
  }),
} satisfies Catalog;
