/** Works the page by keyboard alone, and fails wherever a person would not see where the keyboard is. Free of Vitest. */
import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';

/** More presses than this between two steps of a job are a fault of the page. */
const MOST_PRESSES = 25;
const OPPOSITES = { Tab: 'Shift+Tab', 'Shift+Tab': 'Tab', ArrowDown: 'ArrowUp', ArrowUp: 'ArrowDown' };

/** Runs in the page. Empty if the focus is on something that can be seen. */
function focusFault(): string {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return 'The focus is lost';
  const box = focused.closest('label, .el-select') ?? focused;
  const { left, right, top, bottom } = box.getClientRects()[0] ?? new DOMRect();
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return box.contains(document.elementFromPoint(x, y))
    ? ''
    : `The focus is out of sight: ${focused.outerHTML.slice(0, 200)}`;
}

/** Runs in the page. The key that brings the focus nearer to the target, if it is not there. */
function keyTowards(target: HTMLElement): keyof typeof OPPOSITES | undefined {
  const focused = document.activeElement!;
  if (target === focused) return undefined;
  const isBehind = target.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
  const list = target.tabIndex < 0 && target.closest('[data-arrows]');
  if (list && list !== focused && list.contains(focused)) return isBehind ? 'ArrowUp' : 'ArrowDown';
  return isBehind ? 'Shift+Tab' : 'Tab';
}

/** A page that has just loaded has no focus until the first Tab. */
export async function startTabbing(page: Page): Promise<void> {
  await page.locator('main :is(a, button, input)').first().waitFor({ state: 'attached' });
  await page.keyboard.press('Tab');
}

export async function moveTo(target: Locator): Promise<void> {
  const page = target.page();
  // By its parent, since a checkbox's own input has no size.
  await target.and(page.locator(':not(:disabled)')).locator('..').waitFor();
  await page.locator('body :focus').waitFor({ state: 'attached' });
  for (let presses = 0; presses <= MOST_PRESSES; presses++) {
    const key = await target.evaluate(keyTowards);
    if (!key) return;
    await page.keyboard.press(key);
    // What was still loading may have pushed it aside, so a fault must last.
    for (let tries = 0, fault; (fault = await page.evaluate(focusFault)); tries++) {
      if (tries === 3) throw new Error(fault);
      for (const again of [OPPOSITES[key], key]) await page.keyboard.press(again);
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    }
  }
  throw new Error(`${MOST_PRESSES} keys do not reach ${String(target)}`);
}

export async function press(control: Locator, key = 'Enter'): Promise<void> {
  await moveTo(control);
  await control.page().keyboard.press(key);
}

/** Replaces what the field holds. */
export async function typeInto(field: Locator, text: string): Promise<void> {
  await press(field, 'ControlOrMeta+A');
  await field.page().keyboard.type(text);
}

export async function chooseOption(select: Locator, name: string): Promise<void> {
  const page = select.page();
  await press(select);
  const list = page.locator(`[id="${await select.getAttribute('aria-controls')}"]`);
  const id = await list.getByRole('option', { name, exact: true }).getAttribute('id');
  for (let presses = 0; (await select.getAttribute('aria-activedescendant')) !== id; presses++) {
    if (presses > MOST_PRESSES) throw new Error(`The arrow keys do not reach ${name}`);
    await page.keyboard.press('ArrowDown');
  }
  await page.keyboard.press('Enter');
  if ((await select.getAttribute('aria-expanded')) === 'true') await page.keyboard.press('Escape');
  await list.waitFor({ state: 'hidden' });
}

/** `contents` are by name. */
export async function chooseFiles(control: Locator, contents: Record<string, Buffer>): Promise<void> {
  const [chooser] = await Promise.all([control.page().waitForEvent('filechooser'), press(control)]);
  await chooser.setFiles(
    Object.entries(contents).map(([name, buffer]) => ({ name, buffer, mimeType: 'application/octet-stream' })),
  );
}

export async function save(control: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([control.page().waitForEvent('download'), press(control)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
