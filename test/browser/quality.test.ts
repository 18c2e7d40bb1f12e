import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { csv } from '../support/books/index.js';
import { button, flawsOf, sees, userOf } from '../support/browser.js';
import { moveTo, press, startTabbing } from '../support/keyboard.js';
import { lacks } from '../support/programs.js';
import { ORDERS, persons } from './files.js';
import { useStack } from './stack.js';

const PHONE = { width: 375, height: 720 };

describe.skipIf(lacks('chromium'))('the page’s quality', () => {
  const stack = useStack();

  it.each([
    ['in English, light and wide', 0, {}],
    ['in Chinese, dark and on a phone', 100, { locale: 'zh-CN', colorScheme: 'dark', viewport: PHONE }],
  ])('has no serious axe finding, and fits, %s', async (_look, serial, options) => {
    const page = await stack.open('/', options);
    const user = await userOf(page, stack.system.url);
    const inspect = async (selector) => {
      await page.locator(selector).first().waitFor();
      expect(await flawsOf(page), page.url()).toEqual([]);
    };
    const go = (path) => page.goto(`${stack.system.url}/#${path}`);

    await inspect('.promises');
    await page.locator('.purposes button').first().click();
    await page.locator('.sheet thead button').nth(2).click();
    for (const summary of await page.locator('summary').all()) await summary.click();
    await page.locator('.tray > button').click();
    await inspect('.groups');
    await page.keyboard.press('Escape');
    await page.locator('.go button[type=submit]').click();
    await inspect('td a[download]');

    const rows = persons('Axe', serial, 3);
    rows[2][2] = '12345';
    const failed = await user.run('/imports', csv(rows), { dataset: 'intermediary_persons' });
    await go(`/tasks/${failed.task_id}`);
    await inspect('.bad .editor');
    const unmatched = await user.run('/imports', csv(ORDERS), { dataset: 'intermediary_entities' });
    await go(`/tasks/${unmatched.task_id}`);
    await inspect('.needed');
    await go('/tasks');
    await inspect('td a');
    await go('/datasets');
    await inspect('.datasets');
    await go('/datasets/intermediary_persons');
    await inspect('td button');
    await page.locator('.heading button').click();
    await inspect('.el-dialog .zone');
  });

  it('splits by keyboard alone, and announces the outcome politely', async () => {
    const page = await stack.open();
    await startTabbing(page);
    await press(button(page, 'Try a sample workbook'));
    await moveTo(button(page, 'Column A: Order'));
    for (const key of ['ArrowRight', 'ArrowRight', 'Space']) await page.keyboard.press(key);
    await press(button(page, 'Split'));
    await moveTo(page.getByRole('link', { name: 'Download all (zip)' }));
    const outcome = await page.locator('.verdict h2').textContent();
    expect(await page.getByRole('status').allTextContents()).toContain(outcome);
  });

  it('follows the browser’s language and theme, and remembers a switch, also for the server’s words', async () => {
    const page = await stack.open('/', { locale: 'zh-CN', colorScheme: 'dark' });
    const look = () =>
      page.evaluate(() => [document.documentElement.lang, getComputedStyle(document.body).colorScheme]);
    await button(page, '试试示例工作簿').click();
    await page.locator('.question > h2', { hasText: '拆分' }).waitFor();
    expect(await look()).toEqual(['zh-CN', 'dark']);

    await button(page, 'English').click();
    await button(page, 'Switch to the light theme').click();
    await page.locator('.question > h2', { hasText: 'Which column' }).waitFor();
    await page.reload();
    await page.getByRole('heading', { name: 'Split a file' }).waitFor();
    expect(await look()).toEqual(['en', 'light']);
  });

  it('loads under 250 kB of compressed script for the first page, under a strict policy', async () => {
    const page = await stack.open();
    await sees(page, 'Drop a spreadsheet here');
    const addresses = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const scripts = await Promise.all(
      addresses.filter((address) => address.endsWith('.js')).map(async (address) => (await fetch(address)).text()),
    );
    expect(scripts.length).toBeGreaterThan(1);
    expect(scripts.reduce((bytes, script) => bytes + gzipSync(script).length, 0)).toBeLessThan(250_000);
    expect(scripts.join()).not.toContain('ZodError');

    const policy = (await fetch(stack.system.url)).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'self'");
    expect(policy).not.toContain('unsafe');
  });
});
