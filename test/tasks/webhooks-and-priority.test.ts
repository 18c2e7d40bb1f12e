import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { WEBHOOK } from '#platform/webhooks/channel';
import { startReceiver } from '../support/receiver.js';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders } from './helpers.js';

const WAITS_SECONDS = WEBHOOK.waitsSeconds;

it('tries a delivery again for a day, with growing waits', () => {
  expect(WAITS_SECONDS.reduce((sum, wait) => sum + wait)).toBeGreaterThanOrEqual(86_400);
  expect(WAITS_SECONDS).toEqual(WAITS_SECONDS.toSorted((a, b) => a - b));
});

describeBothWays('Webhooks and priority', (way) => {
  let system, admin;
  beforeAll(async () => {
    const env = { SHEETMILL_CONCURRENCY: '1', SHEETMILL_LEASE_SECONDS: '5' };
    system = await startSystem({ way, env });
    admin = await User.at(system.url, system.adminKey);
  });
  afterAll(() => system?.stop());

  async function hook(answer, filters = {}) {
    const receiver = await startReceiver(answer);
    const { id, secret } = await admin.post('/admin/webhooks', { url: receiver.url, ...filters });
    const path = `/admin/webhooks/${id}`;
    onTestFinished(() => admin.json('DELETE', path).then(receiver.close));
    const heard = (count) => until(`${count} calls`, () => receiver.calls.length >= count && receiver.calls);
    return { ...receiver, id, secret, path, heard, deliveries: () => admin.items(`${path}/deliveries`) };
  }
  const ok = (_, response) => response.end();

  it('tells of a question and an end, signed, filtered, and without a cell’s value', async () => {
    const [all, ends, imports] = [
      await hook(ok),
      await hook(ok, { kinds: ['split'], statuses: ['success'] }),
      await hook(ok, { datasets: ['intermediary_persons'] }),
    ];
    const asking = await admin.run('/splits', orders());
    await all.heard(1);
    await admin.wait(await admin.act(asking, 'answer', BY_REGION));
    const events = (await all.heard(2)).map(({ body, headers }) => new Webhook(all.secret).verify(body, headers));
    expect(events).toMatchObject([
      { type: 'task.asked', data: { task_id: asking.task_id, status: 'action_required', question: 'column' } },
      { type: 'task.ended', data: { kind: 'split', status: 'success', result: { rows: 20, files: 4 } } },
    ]);
    expect(JSON.stringify(events)).not.toMatch(/华东|地区|input/);
    expect([(await ends.deliveries()).length, (await imports.deliveries()).length]).toEqual([1, 0]);
    expect(JSON.stringify(await admin.get('/admin/webhooks'))).not.toContain(all.secret);
  });

  it('follows no redirect, tries again under one id, gives up, and sends again by hand', async () => {
    let isUp = false;
    const moved = await hook((_, response) => response.writeHead(isUp ? 204 : 307, { location: '/elsewhere' }).end());
    await admin.run('/splits', orders(), BY_REGION);
    const [first, second] = await moved.heard(2);
    expect([second.path, second.body, second.headers['webhook-id']]).toEqual([
      '/',
      first.body,
      first.headers['webhook-id'],
    ]);

    await until('both have failed', async () => (await system.sql('SELECT FROM outbox WHERE failures = 2')).length > 0);
    await system.sql('UPDATE outbox SET failures = $1, due_at = now()', [WAITS_SECONDS.length]);
    const is = (status) => until(status, async () => (await moved.deliveries()).find((one) => one.status === status));
    const { id, reply } = await is('failed');
    expect([id, reply]).toEqual([first.headers['webhook-id'], expect.stringContaining('redirect')]);
    isUp = true;
    await admin.post(`${moved.path}/deliveries/${id}/retry`);
    expect((await is('delivered')).attempts).toBe(4);
  });

  it('lets neither a silent receiver nor an endless reply hold up a task or another receiver', async () => {
    const [silent, endless] = [await hook(() => undefined), await hook((_, response) => response.write('…'))];
    for (let count = 0; count < 10; count++) await admin.run('/splits', orders(), BY_REGION);
    await until('all are delivered', async () =>
      (await endless.deliveries()).every(({ status }) => status === 'delivered'),
    );
    expect([endless.calls.length, (await silent.deliveries()).map(({ status }) => status)]).toEqual([
      10,
      Array(10).fill('pending'),
    ]);
  });

  it('refuses what is no web address, and filters that match nothing', async () => {
    const url = `${system.url}/api/v1/nowhere`;
    for (const json of [
      { url: 'no address' },
      { url: url.replace('http', 'ftp') },
      { url, kinds: ['x'] },
      { url, datasets: ['x'] },
      { url, statuses: ['running'] },
    ])
      expect((await admin.refusal('POST', '/admin/webhooks', { json })).status).toBe(400);
  });

  it('orders an owner’s tasks, starves no other owner, puts an admin’s first, and shows each its place', async () => {
    const [ann, bo] = [await User.at(system.url), await User.at(system.url)];
    const send = (user, options) => user.submit('/splits', orders(), { ...BY_REGION, queue: true, ...options });
    const worker = system.pidOf('worker');
    process.kill(worker, 'SIGSTOP');
    onTestFinished(() => void process.kill(worker, 'SIGCONT'));
    const tasks = {
      holder: await send(ann, { queue: false }),
      low: await send(ann, { priority: 'low' }),
      high: await send(ann, { priority: 'high' }),
      raised: await send(ann, {}),
      other: await send(bo, { priority: 'low' }),
      admins: await send(admin, { priority: 'high' }),
    };
    const raise = { json: { priority: 'high' } };
    expect((await ann.json('PUT', `/tasks/${tasks.raised.task_id}/priority`, raise)).options.priority).toBe('high');

    const order = ['admins', 'high', 'other', 'raised', 'holder', 'low'];
    const read = () => Promise.all(order.map((name) => admin.read(tasks[name])));
    await until('each has its place', async () =>
      (await read()).every(({ queue_position }, at) => queue_position === at + 1),
    );
    process.kill(worker, 'SIGCONT');
    await admin.wait(tasks.low);
    const starts = (await read()).map(({ started_at }) => started_at);
    expect([starts, (await admin.read(tasks.low)).queue_position]).toEqual([starts.toSorted(), null]);
    expect((await ann.refusal('PUT', `/tasks/${tasks.low.task_id}/priority`, raise)).code).toBe('wrong_status');
  });
});
