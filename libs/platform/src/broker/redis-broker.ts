import { randomUUID } from 'node:crypto';
import { InjectQueue } from '@nestjs/bull';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Queue } from 'bull';
import { log } from '../process/log.js';
import { Broker, type Topic } from './broker.js';

export const QUEUE_NAME = 'sheetmill';
const CHANNEL = 'sheetmill:changes';

/** Bull for announcements, pub/sub for changes. While Redis is away both are dropped, and the table is read instead. */
@Injectable()
export class RedisBroker extends Broker implements OnApplicationShutdown {
  private readonly sender = randomUUID();
  private readonly subscriber: Queue['client'];
  private subscribed = false;
  private troubled = false;

  constructor(@InjectQueue(QUEUE_NAME) private readonly queue: Queue<{ taskId: string }>) {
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
    if (this.queue.client.status !== 'ready') return;
    // No job id: Bull would silently ignore a task's second announcement.
    this.queue.add({ taskId }, { removeOnComplete: true, removeOnFail: true }).catch(this.noteTrouble);
  }

  consume(concurrency: number, work: () => Promise<void>): void {
    this.queue.process(concurrency, () => work()).catch(this.noteTrouble);
  }

  stopConsuming(): void {
    this.queue.pause(true, true).catch(this.noteTrouble);
  }

  onApplicationShutdown(): void {
    this.subscriber.disconnect();
  }

  protected send(topic: Topic, id: string): void {
    if (this.queue.client.status !== 'ready') return;
    this.queue.client.publish(CHANNEL, `${this.sender} ${topic} ${id}`).catch(this.noteTrouble);
  }

  private async listen(): Promise<void> {
    await this.subscriber.subscribe(CHANNEL);
    this.subscribed = true;
    if (this.troubled) log.info('Redis is back');
    this.troubled = false;
  }

  private readonly noteTrouble = (err: unknown): void => {
    if (!this.troubled) log.warn({ err }, 'Redis is out of reach; tasks go on, a little slower');
    this.troubled = true;
  };
}
