import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  type AddedWebhook,
  addedWebhookSchema,
  type Language,
  type NewWebhook,
  newWebhook,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  Refusal,
  render,
  text,
  type Webhook,
  type WebhookDelivery,
  webhookDeliverySchema,
  type WebhookEvent,
  webhookSchema,
} from '#contract';
import { Outbox, Webhooks } from '#platform';
import type { OutboxMessage } from '#platform/outbox/messages';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

const isId = (given: string): boolean => z.guid().safeParse(given).success;
const notFound = (): Refusal => new Refusal('not_found', text('webhook_not_found'));

function presentDelivery(message: OutboxMessage<WebhookEvent>, language: Language): WebhookDelivery {
  const { id, body, status, attempts, attempted_at, due_at, reply } = message;
  return {
    id,
    event: body,
    status: status === 'delivered' || status === 'pending' ? status : 'failed',
    attempts,
    attempted_at: attempted_at?.toISOString() ?? null,
    next_attempt_at: due_at?.toISOString() ?? null,
    reply: render(reply ?? '', language),
  };
}

@Controller('admin/webhooks')
@Access('admin')
export class WebhooksController {
  constructor(
    private readonly webhooks: Webhooks,
    private readonly outbox: Outbox,
  ) {}

  @Get()
  @Operation({ id: 'listWebhooks', summary: 'List the webhooks', returns: z.object({ items: z.array(webhookSchema) }) })
  async list(): Promise<{ items: Webhook[] }> {
    return { items: (await this.webhooks.list()).map((row) => ({ ...row, created_at: row.created_at.toISOString() })) };
  }

  @Post()
  @Operation({
    id: 'addWebhook',
    summary: 'Have an address called when a task ends or asks',
    description: 'Each call posts a `WebhookEvent`, signed as Standard Webhooks has it.',
    status: 201,
    returns: addedWebhookSchema,
    refusals: ['conflict'],
  })
  async add(@Body({ schema: newWebhook }) wanted: NewWebhook, @CurrentCaller() caller: Caller): Promise<AddedWebhook> {
    const added = await this.webhooks.add(wanted, caller.name);
    return { ...added, created_at: added.created_at.toISOString() };
  }

  @Delete(':id')
  @Operation({ id: 'removeWebhook', summary: 'Remove a webhook, with its deliveries' })
  async remove(@Param('id') id: string): Promise<void> {
    await this.require(id);
    await this.webhooks.remove(id);
  }

  @Get(':id/deliveries')
  @Operation({
    id: 'listWebhookDeliveries',
    summary: 'List a webhook’s deliveries, the newest first',
    returns: pageOf(webhookDeliverySchema),
  })
  async deliveries(
    @Param('id') id: string,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Page<WebhookDelivery>> {
    await this.require(id);
    const page = await this.outbox.pageOf<WebhookEvent>(id, query);
    return { ...page, items: page.items.map((message) => presentDelivery(message, language)) };
  }

  @Post(':id/deliveries/:delivery/retry')
  @Operation({
    id: 'retryWebhookDelivery',
    summary: 'Send a delivery again, under the same id',
    returns: webhookDeliverySchema,
  })
  async sendAgain(
    @Param('id') id: string,
    @Param('delivery') delivery: string,
    @CurrentViewer() { language }: Viewer,
  ): Promise<WebhookDelivery> {
    await this.require(id);
    const message = isId(delivery) && (await this.outbox.sendAgain<WebhookEvent>(id, delivery));
    if (!message) throw notFound();
    return presentDelivery(message, language);
  }

  private async require(id: string): Promise<void> {
    if (!isId(id) || !(await this.webhooks.exists(id))) throw notFound();
  }
}
