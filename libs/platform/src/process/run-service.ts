import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@nestjs/common';
import { readSettings, type Settings, StartupError } from '../settings.js';
import { log } from './log.js';

/** EX_CONFIG of sysexits.h: starting again would not help. */
const EXIT_MISCONFIGURED = 78;
/** Closing pools and queues has no deadline of its own, and hangs when their server is away. */
const CLOSING_MS = 3000;

export interface Service {
  /** Takes no more work, and finishes or hands back what it has within `settings.drainMs`. */
  drain: () => Promise<void>;
  close: () => Promise<void>;
}

export const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  // A failed start reaches `runService` too, which words it better.
  error: (message: unknown) => log.debug(String(message)),
};

/** The life of the API or worker process, alone or under the supervisor. */
export async function runService(name: string, start: (settings: Settings) => Promise<Service>): Promise<void> {
  let running: { service: Service; drainMs: number } | undefined;
  let stopping = false;

  async function stop(): Promise<void> {
    if (stopping) return;
    stopping = true;
    if (running) {
      log.info('Stopping');
      await Promise.race([running.service.drain(), sleep(running.drainMs + CLOSING_MS)]);
      await Promise.race([running.service.close(), sleep(CLOSING_MS)]);
    }
    process.exit(0);
  }

  process.on('SIGTERM', () => void stop());
  // Ctrl-C reaches the whole process group, and the supervisor stops its children in order.
  process.on('SIGINT', () => void (process.send ?? stop()));
  process.on('message', ({ type }: { type: string }) => void (type === 'stop' && stop()));
  process.on('disconnect', () => process.exit(1));

  try {
    const settings = readSettings();
    log.level = settings.logLevel ?? 'info';
    log.setBindings({ service: name });
    running = { service: await start(settings), drainMs: settings.drainMs };
    process.send?.({ type: 'ready' });
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    console.error(error.message);
    process.exit(EXIT_MISCONFIGURED);
  }
}
