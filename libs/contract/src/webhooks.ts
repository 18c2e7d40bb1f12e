import { z } from 'zod';
import { type Kind, KINDS } from './kinds.js';
import { STATUSES } from './status.js';

const moment = z.iso.datetime();
const toldStatus = z.enum(STATUSES).exclude(['queued', 'running']);

const only = <Item extends z.ZodType>(item: Item, what: string): z.ZodOptional<z.ZodNullable<z.ZodArray<Item>>> =>
  z.array(item).min(1).max(100).nullish().describe(`Only for tasks of these ${what}. By default, for all`);

export const newWebhook = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).max(2000),
  kinds: only(z.enum(Object.keys(KINDS) as Kind[]), 'kinds'),
  datasets: only(z.string().max(63), 'datasets'),
  statuses: only(toldStatus, 'statuses'),
});
export type NewWebhook = z.infer<typeof newWebhook>;

const filter = z.array(z.string()).nullable().describe('Null for all');

const webhook = z.object({
  id: z.uuid(),
  url: z.string(),
  kinds: filter,
  datasets: filter,
  statuses: filter,
  created_by: z.string(),
  created_at: moment,
  pending: z.int().describe('Its deliveries that are still being tried'),
});
export const webhookSchema = webhook.meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof webhook>;

export const addedWebhookSchema = webhook.extend({ secret: z.string().describe('Signs its calls. Shown only now') });
export type AddedWebhook = z.infer<typeof addedWebhookSchema>;

const webhookEvent = z
  .object({
    type: z.enum(['task.ended', 'task.asked']),
    timestamp: moment.describe('When the task changed'),
    data: z.object({
      task_id: z.uuid(),
      kind: z.string(),
      status: toldStatus,
      result: z.record(z.string(), z.number()).nullable(),
      version: z.int().describe('The task’s. Of two events, the higher is the later'),
      dataset: z.string().nullable(),
      parent_id: z.uuid().nullable(),
      error_code: z.string().nullable(),
      question: z.string().nullable().describe('The option that it asks for'),
    }),
  })
  .meta({ id: 'WebhookEvent' });
export type WebhookEvent = z.infer<typeof webhookEvent>;

export const webhookDeliverySchema = z
  .object({
    id: z.uuid().describe('Its `webhook-id`, the same in every attempt'),
    event: webhookEvent,
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.int(),
    attempted_at: moment.nullable(),
    next_attempt_at: moment.nullable(),
    reply: z.string().describe('How the last attempt went'),
  })
  .meta({ id: 'WebhookDelivery' });
export type WebhookDelivery = z.infer<typeof webhookDeliverySchema>;
