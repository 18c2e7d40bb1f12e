import { Broker, type Consumer, type Topic } from './broker.js';

interface Relayed {
  type: 'broker';
  topic: Topic | 'announced';
  id: string;
}

/** Without Redis: the supervisor passes each message on to its other children. */
export class RelayBroker extends Broker {
  private consumer?: Consumer;

  constructor() {
    super();
    process.on('message', (message: Relayed | { type: 'stop' }) => {
      if (message.type !== 'broker') return;
      if (message.topic === 'announced') void this.consumer?.look();
      else this.deliver(message.topic, message.id);
    });
  }

  get connected(): boolean {
    return Boolean(process.connected);
  }

  announce(taskId: string): void {
    void this.consumer?.look();
    this.send('announced', taskId);
  }

  consume(consumer: Consumer): void {
    this.consumer = consumer;
  }

  stopConsuming(): void {
    this.consumer = undefined;
  }

  protected send(topic: Relayed['topic'], id: string): void {
    // The callback takes the error of a supervisor that has just gone.
    process.send?.({ type: 'broker', topic, id } satisfies Relayed, () => undefined);
  }
}
