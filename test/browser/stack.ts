import { afterAll, afterEach, beforeAll } from 'vitest';
import { INTRANET_HOST, useBrowser } from '../support/browser.js';
import { startSystem } from '../support/system.js';

/** Gives a suite a running Sheetmill and a browser. */
export function useStack(env = {}) {
  const visit = useBrowser();
  let paused = false;

  const stack = {
    system: undefined,
    visit,
    /** A new guest at one of the app's addresses. */
    open: (path = '/', options) => visit(`${stack.system.url}/#${path}`, options),

    /** Holds tasks where they are, for as long as a test needs to look at them. */
    pauseWorker() {
      process.kill(stack.system.pidOf('worker'), 'SIGSTOP');
      paused = true;
    },
    resumeWorker() {
      if (paused) process.kill(stack.system.pidOf('worker'), 'SIGCONT');
      paused = false;
    },
  };

  beforeAll(async () => {
    stack.system = await startSystem({ env: { SHEETMILL_ALLOWED_HOSTS: INTRANET_HOST, ...env } });
  });
  afterEach(() => stack.resumeWorker());
  afterAll(() => stack.system?.stop());
  return stack;
}

export const pickColumn = (page, title) =>
  page.getByRole('button', { name: new RegExp(`^Column \\w+: ${title}$`) }).click();

export const notices = (page) => page.getByRole('region', { name: 'Notices' });

/** The streams that a page holds open, as a set that stays current. */
export function streamsOf(page, path = '/events') {
  const open = new Set();
  page.on('request', (request) => request.url().includes(path) && open.add(request));
  for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => open.delete(request));
  return open;
}
