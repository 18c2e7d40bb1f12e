import { randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type NewWebhook, Refusal, text, type Webhook } from '#contract';
import { Database } from '../database/database.js';
import { Outbox } from '../outbox/outbox.js';
import { isRefusedAddress } from './addresses.js';
import { callWebhook, SECRET_PREFIX } from './call.js';
import { WEBHOOK } from './channel.js';

const MOST_WEBHOOKS = 100;

export type WebhookRow = Omit<Webhook, 'created_at'> & { created_at: Date };

const SHOWN = `id, url, kinds, datasets, statuses, created_by, created_at,
  (SELECT count(*)::integer FROM outbox WHERE destination = webhooks.id::text AND due_at IS NOT NULL) AS pending`;

/** The addresses that are called when a task ends or asks. */
@Injectable()
export class Webhooks implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  onModuleInit(): void {
    this.outbox.open(WEBHOOK, async (message) => {
      const found = await this.database.query<{ url: string; secret: string }>(
        'SELECT url, secret FROM webhooks WHERE id = $1',
        [message.destination],
      );
      // It was removed just as the message was written.
      return found.length > 0 ? callWebhook(found[0], message) : { status: 'withdrawn' };
    });
  }

  list(): Promise<WebhookRow[]> {
    return this.database.query(`SELECT ${SHOWN} FROM webhooks ORDER BY created_at`);
  }

  async exists(id: string): Promise<boolean> {
    return (await this.database.query('SELECT FROM webhooks WHERE id::text = $1', [id])).length > 0;
  }

  async add(
    { url: given, kinds, datasets, statuses }: NewWebhook,
    actor: string,
  ): Promise<WebhookRow & { secret: string }> {
    const url = new URL(given);
    if (isRefusedAddress(url.hostname)) throw new Refusal('invalid_request', text('webhook_address_refused'));
    const known = await this.database.query<{ name: string }>('SELECT name FROM datasets');
    const unknown = datasets?.find((dataset) => !known.some(({ name }) => name === dataset));
    if (unknown !== undefined) throw new Refusal('invalid_request', text('dataset_unknown', { dataset: unknown }));

    const added = await this.database.query<WebhookRow & { secret: string }>(
      `INSERT INTO webhooks (url, secret, kinds, datasets, statuses, created_by)
       SELECT $1, $2, $3::text[], $4::text[], $5::text[], $6 WHERE (SELECT count(*) FROM webhooks) < ${MOST_WEBHOOKS}
       RETURNING ${SHOWN}, secret`,
      [url.href, SECRET_PREFIX + randomBytes(32).toString('base64'), kinds, datasets, statuses, actor],
    );
    if (added.length === 0) throw new Refusal('conflict', text('webhooks_too_many', { most: MOST_WEBHOOKS }));
    return added[0];
  }

  /** Its deliveries go with it, also those that are still due. */
  async remove(id: string): Promise<void> {
    await this.database.query(
      'WITH emptied AS (DELETE FROM outbox WHERE destination = $1) DELETE FROM webhooks WHERE id::text = $1',
      [id],
    );
  }
}
