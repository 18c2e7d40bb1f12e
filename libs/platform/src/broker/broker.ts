import { EventEmitter } from 'node:events';

/** `task`: its row changed. `stopped`: it was taken from its worker. `revoked`: a session or key is no longer good. */
export type Topic = 'task' | 'stopped' | 'revoked';

/** A worker, as it hears announcements. */
export interface Consumer {
  /** Looks for a task to claim. Settles once it has had room to begin. */
  look: () => Promise<void>;
  isFull: () => boolean;
}

/** Carries ids between processes, never state. Any message may be lost, which only costs a short delay. */
export abstract class Broker {
  private readonly listeners = new EventEmitter().setMaxListeners(0);

  /** Whether other processes' messages are arriving. */
  abstract get connected(): boolean;

  /** Tells one worker that there may be a task to claim. */
  abstract announce(taskId: string): void;

  abstract consume(consumer: Consumer): void;

  abstract stopConsuming(): void;

  /** Reaches subscribers in every process, this one included. */
  publish(topic: Topic, id: string): void {
    this.deliver(topic, id);
    this.send(topic, id);
  }

  /** Gives a function that unsubscribes. */
  subscribe(topic: Topic, listener: (id: string) => void): () => void {
    this.listeners.on(topic, listener);
    return () => this.listeners.off(topic, listener);
  }

  protected abstract send(topic: Topic, id: string): void;

  protected deliver(topic: Topic, id: string): void {
    this.listeners.emit(topic, id);
  }
}
