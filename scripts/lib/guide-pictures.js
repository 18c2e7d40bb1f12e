import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { programPath } from '../../dist/test/support/programs.js';
import { startSystem } from '../../dist/test/support/running-system.js';
import { ROOT } from './project.js';

const LOCALES = { en: 'en-GB', zh: 'zh-CN' };
/** As `apps/web/guide/render.ts` expects. */
const VIEWPORT = { width: 1100, height: 760 };
const QUALITY = 70;

/** Goes through the five samples. It finds things by their place, so that it serves every language. */
async function tour(page, url, take) {
  const click = (selector) => page.locator(selector).first().click();
  const until = (selector) => page.locator(selector).first().waitFor();
  const pickColumn = (index) => page.locator('.sheet thead button').nth(index).click();
  const submit = () => click('.question .el-button--primary');
  async function trySample(path) {
    await page.goto(`${url}/#/datasets`);
    await click(`.purposes li:has(a[href="#${path}"]) button`);
  }

  await page.goto(url);
  await until('.promises');
  await take('start');

  await trySample('/split');
  await pickColumn(2);
  await take('split', '.panel');
  await submit();
  await until('.verdict');

  await trySample('/send');
  await pickColumn(0);
  await take('send', '.panel');
  await submit();
  await until('.verdict');
  const [recipient] = await Promise.all([page.waitForEvent('popup'), click('.step button')]);
  await Promise.all([recipient.waitForEvent('download'), recipient.locator('.el-button--primary').click()]);
  await recipient.close();
  await page.reload();
  await until('.address');
  await take('recipients', '.panel');

  await trySample('/combine');
  await submit();
  await until('.verdict ~ * table');
  await take('combine');

  await trySample('/datasets');
  await submit();
  await click('.verdict ~ .step button');
  await until('.question table');
  await take('list', '.panel');
  await submit();
  await until('.verdict');

  await trySample('/collect');
  await pickColumn(0);
  await submit();
  await click('.verdict ~ .step button');
  await page.locator('.panel li .tag.tone-success').nth(2).waitFor();
  await page.reload();
  await until('.address');
  await take('round', '.panel');
  await click('.panel section .el-button--primary');
  await submit();
  await until('.verdict');

  await page.goto(`${url}/#/tasks`);
  await until('.chapter');
  await take('history');
}

export async function takePictures() {
  const browser = await chromium.launch({ executablePath: programPath('chromium') });
  try {
    for (const [language, locale] of Object.entries(LOCALES)) {
      // A system each, since all visitors share the list.
      const system = await startSystem();
      const page = await browser.newPage({ locale, viewport: VIEWPORT, reducedMotion: 'reduce' });
      const take = async (name, from = 'body') => {
        await page.locator('.el-skeleton').first().waitFor({ state: 'detached' });
        await page
          .locator(from)
          .first()
          .evaluate((element) => element.scrollIntoView());
        await page.mouse.move(0, 0);
        const path = join(ROOT, 'docs/guide/pictures', language, `${name}.webp`);
        await page.screenshot({ path, type: 'webp', quality: QUALITY, animations: 'disabled' });
        console.log(path);
      };
      await tour(page, system.url, take).finally(() => page.close().then(() => system.stop()));
    }
  } finally {
    await browser.close();
  }
}
