import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@nestjs/common';
import { readSettings, type Settings, StartupError } from '../settings.js';
import { log } from './log.js';

/** EX_CONFIG of sysexits.h: starting again would not help. */
const EXIT_MISCONFIGURED = 78;
/** Closing pools and queues has no deadline of its own, and hangs when their server is away. */
const CLOSING_MS = 3000;

export interface Service {
  /** Takes no more work, and finishes or hands back what it has within the deadline. */
  drain: (deadlineMs: number) => Promise<void>;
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

  // A second call may cut the first one's deadline short.
  async function stop({ now = false } = {}): Promise<void> {
    if (running) {
      log.info('Stopping');
      const deadlineMs = now ? 0 : running.drainMs;
      await Promise.race([running.service.drain(deadlineMs), sleep(deadlineMs + CLOSING_MS)]);
      await Promise.race([running.service.close(), sleep(CLOSING_MS)]);
    }
    process.exit(0);
  }

  process.on('SIGTERM', () => void stop());
  // Ctrl-C and a closed terminal reach the whole process group, and the supervisor stops its children in order.
  for (const signal of ['SIGINT', 'SIGHUP']) {
    process.on(signal, () => {
      if (!process.connected) void stop({ now: true });
    });
  }
  process.on('message', (message: { type: string; now?: boolean }) => {
    if (message.type === 'stop') void stop(message);
  });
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
