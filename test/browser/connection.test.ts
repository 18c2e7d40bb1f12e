import { describe, expect, it } from 'vitest';
import { csv } from '../support/books/index.js';
import { button, chooseFile, INTRANET_HOST, sees, setHidden, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { until } from '../support/wait.js';
import { ORDERS } from './files.js';
import { pickColumn, streamsOf, useStack } from './stack.js';

const FINISHED = '3 rows in, 3 rows out';

describe.skipIf(lacks('chromium'))('the page’s connection', () => {
  const stack = useStack();

  /** Starts a split that stays queued until the worker is resumed. */
  async function startHeldSplit(page) {
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await pickColumn(page, 'Region');
    stack.pauseWorker();
    await button(page, 'Split').click();
    await page.getByRole('progressbar').waitFor();
  }

  function requestsOf(page) {
    const paths = [];
    page.on('request', (request) => paths.push(...(/\/api\/v1(\/tasks[^?]*)/.exec(request.url())?.slice(1) ?? [])));
    return paths;
  }

  it('survives a reload and cleared storage in mid-task, on plain HTTP, without polling', async () => {
    const page = await stack.visit(stack.system.url.replace('127.0.0.1', INTRANET_HOST));
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await startHeldSplit(page);
    const id = await page.evaluate(() => localStorage.getItem('sheetmill.task'));

    const requests = requestsOf(page);
    await page.reload();
    await until('it has recovered', () => requests.length >= 3);
    expect([requests[0], ...requests.slice(1).sort()]).toEqual([
      `/tasks/${id}`,
      `/tasks/${id}/events`,
      '/tasks/recover',
    ]);

    await page.evaluate(() => localStorage.clear());
    requests.length = 0;
    await page.reload();
    await page.getByRole('progressbar').waitFor();
    stack.resumeWorker();
    await sees(page, FINISHED);
    await until('the result has loaded', () => requests.length >= 4);
    expect(requests.slice(0, 2)).toEqual(['/tasks/recover', `/tasks/${id}/events`]);
    expect(requests.slice(2).sort()).toEqual([`/tasks/${id}/parts`, `/tasks/${id}/recipients`]);
  });

  it('finishes by polling when the stream is blocked', async () => {
    const page = await stack.open();
    await page.route(/\/events/, (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
    await startHeldSplit(page);
    stack.resumeWorker();
    await sees(page, FINISHED);
  });

  it('offers no download and no upload while done equals total', async () => {
    const page = await stack.open();
    await startHeldSplit(page);
    expect(await page.getByRole('progressbar').getAttribute('aria-valuenow')).toBeNull();
    await stack.system.sql(
      `UPDATE tasks SET status = 'running', step = 'splitting', unit = 'rows', done = 3, total = 3,
         version = version + 1, lease_until = now() + interval '1 hour' WHERE id = $1`,
      [await page.evaluate(() => localStorage.getItem('sheetmill.task'))],
    );
    await page.reload();
    await sees(page, '3 of 3 rows');
    expect(await page.title()).toBe('100% · orders.csv · Sheetmill');
    expect(await page.getByRole('link', { name: /Download/ }).count()).toBe(0);
    expect(await page.locator('input[type=file]').isDisabled()).toBe(true);

    // Even with the input forced open, the handler refuses.
    await page.locator('input[type=file]').evaluate((input) => (input.disabled = false));
    await chooseFile(page, 'second.csv', csv(ORDERS));
    await sees(page, 'Finish or cancel this split');
    await button(page, 'Cancel').click();
    await sees(page, 'The task was cancelled.');
  });

  it('says that it is reconnecting through a restart of the API, and then finishes', async () => {
    const page = await stack.open();
    await startHeldSplit(page);
    await stack.system.kill('api');
    await sees(page, 'Reconnecting');
    await sees(page, 'Queued');
    stack.resumeWorker();
    await sees(page, FINISHED);
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  });

  it('lets go of its stream in a hidden tab, which learns of the end and says so', async () => {
    const page = await stack.open();
    await page.addInitScript(() => {
      window.notified = [];
      window.Notification = class {
        static permission = 'default';
        static requestPermission = async () => (this.permission = 'granted');
        constructor(title, { body }) {
          window.notified.push(body);
        }
      };
    });
    await page.reload();
    const streams = streamsOf(page);
    await startHeldSplit(page);
    await button(page, 'Notify me when it ends').click();
    expect(streams.size).toBe(1);

    await setHidden(page, true);
    await until('the stream is closed', () => streams.size === 0);
    stack.resumeWorker();
    await until('the title tells', async () => (await page.title()) === 'Done · orders.csv · Sheetmill');
    expect(await page.evaluate(() => window.notified)).toEqual(['orders.csv']);
  });

  it('closes its stream for the back/forward cache, and catches up on return', async () => {
    const page = await stack.open();
    const streams = streamsOf(page);
    const transition = (type) =>
      page.evaluate((type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true })), type);
    await startHeldSplit(page);
    await transition('pagehide');
    await until('the stream is closed', () => streams.size === 0);
    await transition('pageshow');
    await until('the stream is open again', () => streams.size === 1);
    stack.resumeWorker();
    await sees(page, FINISHED);
  });

  it('keeps ten tabs of thirty tasks within the browser’s connections, and an answer in one shows in another', async () => {
    const first = await stack.open();
    const user = await userOf(first, stack.system.url);
    await user.run('/splits', csv(ORDERS), {}, { name: 'asking.csv' });
    for (let count = 1; count < 30; count++) await user.submit('/splits', csv(ORDERS), { queue: true });

    const tabs = [first];
    while (tabs.length < 10) tabs.push(await first.context().newPage());
    await first.goto('about:blank');
    const streams = tabs.map((tab) => streamsOf(tab));
    for (const tab of tabs) {
      await tab.goto(stack.system.url);
      await button(tab, 'Active tasks: 30').waitFor();
    }
    const held = () => streams.map(({ size }) => size).join('');
    await until('only the last two tabs stream', () => held() === '0000000022');

    stack.pauseWorker();
    await pickColumn(tabs[9], 'Region');
    await button(tabs[9], 'Split').click();
    await sees(tabs[8], 'Queued');
    await sees(first, 'Queued');
    await button(first, 'Active tasks: 30').click();
    expect(await first.getByRole('region', { name: 'Active tasks' }).getByRole('listitem').count()).toBe(30);
    await button(first, 'Active tasks: 30').press('Shift+Tab');
    await first.getByRole('region', { name: 'Active tasks' }).waitFor({ state: 'detached' });
  });
});
