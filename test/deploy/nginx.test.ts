import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { MEGABYTE } from '#platform/settings';
import { BY_REGION, filesIn, halfAnUpload, orders, SPLIT_WELL } from '../faults/helpers.js';
import { button, chooseFile, downloadFrom, useBrowser } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { build, ROOT } from '../support/project.js';
import { startNginx } from '../support/services.js';
import { startSystem } from '../support/system.js';
import { lastOf, User } from '../support/user.js';
import { until } from '../support/wait.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const shipped = read('deploy/nginx.conf');
const [, documentedLocation] = /```nginx\n([^`]*location \/sheetmill\/[^`]*)```/.exec(read('docs/deploying.md'));

describe.skipIf(lacks('nginx'))('behind nginx', () => {
  let system;
  beforeAll(async () => {
    await build('page');
    system = await startSystem({ env: { SHEETMILL_TRUST_PROXY: '1', SHEETMILL_MAX_UPLOAD_MB: '101' } });
  });
  afterAll(() => system?.stop());

  describe.each([
    ['at the root', '', shipped],
    ['under a sub-path', '/sheetmill', shipped.replace(/location \/ \{[^}]*\}/, () => documentedLocation)],
  ])('%s', (_where, prefix, config) => {
    let nginx, user;
    beforeAll(async () => {
      nginx = await startNginx((port) =>
        config
          .replace('server api:3000', `server ${new URL(system.url).host}`)
          .replace('listen 80', `listen 127.0.0.1:${port}`),
      );
    });
    afterAll(() => nginx?.remove());
    beforeEach(async () => {
      user = await User.at(nginx.url + prefix);
    });

    it('passes each event on while its stream stays open, and gives addresses that work', async () => {
      const response = await user.upload('/splits', orders, {}, { headers: { origin: nginx.url } });
      const task = await response.json();
      expect(response.headers.get('Location')).toBe(`${prefix}/api/v1/tasks/${task.task_id}`);

      // A task that waits for its answer sends nothing more, so an event held in a buffer would never come.
      const events = user.events(task);
      while ((await events.next()).value.status !== 'action_required');
      await user.act(task, 'answer', BY_REGION);
      const ended = await lastOf(events);
      expect(ended).toMatchObject({ ...SPLIT_WELL, download_url: `${prefix}/api/v1/tasks/${task.task_id}/download` });

      const [part] = await user.items(`/tasks/${task.task_id}/parts`);
      expect((await user.download(part)).equals(unzipSync(await user.download(ended))[part.file])).toBe(true);
    });

    it('passes an upload of 100 MB on as it arrives', async () => {
      const content = Buffer.alloc(100 * MEGABYTE, randomBytes(99_991));
      const inputs = () => filesIn(system.dataFolder).filter((file) => file.includes('inputs'));
      const before = inputs();
      const upload = halfAnUpload(user, content);
      await until('Sheetmill has the first half', () => inputs().length > before.length);
      expect((await upload.finish()).resume().statusCode).toBe(202);

      const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
      expect(digest(readFileSync(inputs().find((file) => !before.includes(file))))).toBe(digest(content));
    });

    it('lets Sheetmill word the refusal of a file that is too large', async () => {
      const response = await user.upload('/splits', Buffer.alloc(103 * MEGABYTE), BY_REGION);
      expect(await response.json()).toMatchObject({ status: 413, code: 'file_too_large' });
    });

    describe.skipIf(lacks('chromium'))('the page', () => {
      const visit = useBrowser();

      it('splits a workbook, through a reload', async () => {
        const page = await visit(nginx.url + prefix);
        await chooseFile(page, 'orders.xlsx', orders);
        const cell = page.getByRole('cell', { name: 'Region 1' }).first();
        await cell.waitFor();
        const strays = [];
        page.on('response', (response) => response.status() >= 400 && strays.push(response.url()));
        await page.reload();
        await cell.click();
        await button(page, 'Split').click();
        const { bytes } = await downloadFrom(page.getByRole('link', { name: 'Download all (zip)' }));
        expect(Object.keys(unzipSync(bytes))).toHaveLength(3);
        expect(strays).toEqual([]);
      });
    });
  });
});
