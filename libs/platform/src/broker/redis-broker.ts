import { randomUUID } from 'node:crypto';
import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { OnApplicationShutdown } from '@nestjs/common';
import Bull, { type Queue, type QueueOptions } from 'bull';
import { log } from '../process/log.js';
import { Broker, type Consumer, type Topic } from './broker.js';

const QUEUE_NAME = 'sheetmill';
export const CHANNEL = 'sheetmill:changes';
const RETRY_MS = 1000;

type Announcements = Queue<{ taskId: string }>;

/** Bull parses the address itself, and would send a `rediss://` password in the clear. */
function tlsFor({ protocol, hostname }: URL): ConnectionOptions | undefined {
  if (protocol !== 'rediss:') return undefined;
  // Hosted servers are told apart by name, which Node sends only when asked to.
  return isIP(hostname) || hostname.startsWith('[') ? {} : { servername: hostname };
}

const queueOptions = (url: string): QueueOptions => ({
  redis: {
    tls: tlsFor(new URL(url)),
    // Bull's own wait grows to 20 s.
    retryStrategy: () => RETRY_MS,
    // A message waits for the next try to connect and no longer, so an outage piles nothing up.
    maxRetriesPerRequest: 0,
    // The subscriber never writes, so nothing else would tell it that its server is gone.
    keepAlive: 10_000,
  },
  settings: { retryProcessDelay: RETRY_MS },
});

export const openQueue = (url: string): Announcements => new Bull(QUEUE_NAME, url, queueOptions(url));

/** Bull for announcements, pub/sub for changes. While Redis is away both are dropped, and the table is read instead. */
export class RedisBroker extends Broker implements OnApplicationShutdown {
  private readonly sender = randomUUID();
  private readonly subscriber: Queue['client'];
  private subscribed = false;
  private troubled = false;
  private stopping = false;

  constructor(private readonly queue: Announcements) {
    super();
    queue.on('error', this.noteTrouble);
    this.subscriber = queue.client
      .duplicate({ autoResubscribe: false })
      .on('error', this.noteTrouble)
      .on('close', () => (this.subscribed = false))
      .on('ready', () => void this.listen().catch(this.noteTrouble))
      .on('message', (_channel: string, message: string) => {
        const [sender, topic, id] = message.split(' ');
        if (sender !== this.sender) this.deliver(topic as Topic, id);
      });
  }

  get connected(): boolean {
    return this.subscribed;
  }

  announce(taskId: string): void {
    // No job id: Bull would silently ignore a task's second announcement.
    this.queue.add({ taskId }, { removeOnComplete: true, removeOnFail: true }).catch(this.noteTrouble);
  }

  /** Bull cannot know that a worker is full, so such a one passes the announcement on, and takes no more until it has room. */
  consume({ look, isFull }: Consumer): void {
    this.queue
      .process(({ data }) => {
        if (isFull()) this.announce(data.taskId);
        return look();
      })
      .catch(this.noteTrouble);
  }

  stopConsuming(): void {
    // Bull pauses by reconnecting, and closing may cut that short.
    this.stopping = true;
    this.queue.pause(true, true).catch(this.noteTrouble);
  }

  onApplicationShutdown(): Promise<void> {
    this.subscriber.disconnect();
    return this.queue.close();
  }

  protected send(topic: Topic, id: string): void {
    this.queue.client.publish(CHANNEL, `${this.sender} ${topic} ${id}`).catch(this.noteTrouble);
  }

  private async listen(): Promise<void> {
    await this.subscriber.subscribe(CHANNEL);
    this.subscribed = true;
    if (this.troubled) log.info('Redis is back');
    this.troubled = false;
  }

  private readonly noteTrouble = (err: unknown): void => {
    if (!this.troubled && !this.stopping) log.warn({ err }, 'Redis is out of reach; tasks go on, a little slower');
    this.troubled = true;
  };
}
