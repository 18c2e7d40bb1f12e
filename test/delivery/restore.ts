import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { statusOf } from '../accounts/people.js';
import { sheetmill } from '../support/command.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { prepareSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { clerk, countsTo, mailbox, NOW, payroll, send, statusesOf, system, tokenIn } from './office.js';

export function restoreTests() {
  it('restores recipients, recipes and the links that still work, and stops a send that may have gone on', async () => {
    const { task, addresses, path } = await payroll(3);
    await clerk.json('PUT', '/recipes/kept', { json: { task_id: task.task_id } });
    const old = await payroll(1);
    const [oldLink] = (await clerk.post(`${old.path}/links`)).items;
    const ended = await payroll(2);
    const [revoked, kept] = (await clerk.post(`${ended.path}/links`)).items;
    const folder = temporaryFolder('backup');
    const archive = join(folder, 'backup.zip');
    const restored = await prepareSystem({
      env: { ...mailbox.env, NODE_EXTRA_CA_CERTS: '' },
    });
    onTestFinished(() => restored.stop().then(() => removeFolder(folder)));
    mailbox.interfere = async (moment, address) => {
      if (moment !== 'recipient' || address !== addresses[1]) return;
      await system.sql('UPDATE tasks SET expires_at = now() WHERE id = $1', [old.task.task_id]);
      await sheetmill(['backup', archive], { env: system.env });
    };
    const sent = await send(task);
    await clerk.json('DELETE', `${ended.path}/links/1`);
    await clerk.json('PATCH', `${path}/recipients/1`, { json: { email: `new-${addresses[0]}` } });
    expect((await sheetmill(['restore', archive], { env: restored.env })).stdout).toContain(
      'Stopped 1 unfinished send',
    );
    await restored.start();

    const there = clerk.through(restored.url);
    expect([(await there.read(sent)).status, await statusesOf(task, there)]).toEqual([
      'cancelled',
      ['sent', 'uncertain', 'uncertain'],
    ]);
    const tokens = [kept.token, revoked.token, tokenIn(mailbox.to(addresses[0])[0]), oldLink.token];
    const answers = await Promise.all(tokens.map((token) => statusOf(new User(restored.url, token), 'GET', '/link')));
    expect(answers).toEqual([200, 404, 404, 404]);
    expect((await there.get('/recipes/kept')).mail.subject).toBe(NOW.subject);

    // This one does not trust the mail server's certificate, and knows no public address.
    expect((await there.refusal('POST', `${path}/send`, { json: NOW })).detail).toContain('SHEETMILL_PUBLIC_URL');
    const untrusted = await there.wait(await there.act(task, 'send', { ...NOW, attach: true, resend: [2] }));
    expect(untrusted).toMatchObject({
      error_code: 'mail_server',
      message: expect.stringMatching(/self.signed certificate/),
    });
    expect(countsTo(addresses)).toEqual([1, 1, 1]);
  });
}
