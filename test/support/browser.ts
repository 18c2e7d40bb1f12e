import axe from 'axe-core';
import { readFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { mustOpen } from './excel-rules/index.js';
import { programPath } from './programs.js';
import { build } from './project.js';
import { User } from './user.js';

/** A name that Chromium resolves to loopback, but does not count as a secure context. */
export const INTRANET_HOST = 'intranet.test';

/**
 * Gives a suite one Chromium. After each test its visitors are closed, and the test fails
 * if a page threw, broke the content security policy, or asked another host for anything.
 */
export function useBrowser() {
  let browser;
  let faults = [];

  beforeAll(async () => {
    await build('page');
    browser = await chromium.launch({
      executablePath: programPath('chromium'),
      args: [`--host-resolver-rules=MAP ${INTRANET_HOST} 127.0.0.1`],
    });
  });
  afterEach(async () => {
    const found = faults;
    await Promise.all(browser.contexts().map((context) => context.close()));
    faults = [];
    expect(found).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** A new visitor's page at `url`. `options` are Playwright's for a context, such as `locale` and `viewport`. */
  return async function visit(url, options = {}) {
    const context = await browser.newContext({ locale: 'en-GB', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(60_000);
    context.on('weberror', (event) => faults.push(event.error().stack));
    context.on('console', (message) => {
      const text = message.text();
      // The browser itself logs each refused or failed request, which many tests bring about.
      if (message.type() === 'error' && !/^Failed to load|^EventSource|Cross-Origin-Opener/.test(text))
        faults.push(text);
    });
    context.on('request', (request) => {
      if (new URL(request.url()).hostname !== new URL(url).hostname) faults.push(`Asked for ${request.url()}`);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

/** Another tab of the same visitor. */
export async function newTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** An API client that is the same owner as the page. */
export async function userOf(page, url) {
  await page.getByRole('navigation').first().waitFor();
  const user = new User(url);
  for (const { name, value } of await page.context().cookies()) user.cookies.set(name, value);
  return user;
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });

/** Waits until the text is shown, other than in an announcement for screen readers. */
export const sees = (scope, text) =>
  scope
    .getByText(text)
    .locator('xpath=self::*[not(contains(@class, "visually-hidden"))]')
    .filter({ visible: true })
    .first()
    .waitFor();

export const chooseFile = (page, name, content) =>
  page
    .locator('input[type=file]:enabled')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

/** Clicks, and gives the file that the browser saves. */
export async function downloadFrom(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: mustOpen(await readFile(await download.path())) };
}

/** Headless Chromium shows every tab at once, so this tells the page what a browser would. */
export const setHidden = (page, hidden) =>
  page.evaluate((hidden) => {
    Object.defineProperties(document, {
      hidden: { value: hidden, configurable: true },
      visibilityState: { value: hidden ? 'hidden' : 'visible', configurable: true },
    });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

/** What axe finds serious or critical, and whether the page scrolls sideways. Expect it to be empty. */
export async function flawsOf(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
    const flaws = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return document.documentElement.scrollWidth > innerWidth ? [...flaws, 'The page scrolls sideways'] : flaws;
  });
}
