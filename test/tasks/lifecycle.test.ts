import { createHash } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { taskSchema } from '#contract';
import { encrypted, entriesOf, rowsOf, xlsx } from '../support/books/index.js';
import { describeBothWays, startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { until } from '../support/wait.js';
import { BY_REGION, orders, REGIONS, storedFiles } from './helpers.js';

describeBothWays('a task', (way) => {
  let system, user;
  beforeAll(async () => {
    system = await startSystem({ way, env: { SHEETMILL_MAX_UPLOAD_MB: '3', SHEETMILL_LOG: 'debug' } });
  });
  afterAll(() => system?.stop());
  beforeEach(async () => {
    user = await User.at(system.url);
  });

  const asking = () => user.run('/splits', orders());
  const path = (task, rest = '') => `/tasks/${task.task_id}${rest}`;

  it('starts with every field at its zero value, and ends with a zip', async () => {
    const response = await user.upload('/splits', orders(), BY_REGION, { name: '销售 "明细".xlsx' });
    const task = taskSchema.strict().parse(await response.json());
    expect([response.status, response.headers.get('location')]).toEqual([202, `/api/v1${path(task)}`]);
    expect(task).toMatchObject({ status: 'queued', step: null, total: 0, done: 0, attempt: 0, message: '' });
    expect(task).toMatchObject({ file_name: '销售 "明细".xlsx', created_by: user.name, poll_after_ms: 1200 });

    const ended = await user.wait(task);
    expect(ended).toMatchObject({ status: 'success', result: { rows: 20, files: 4 }, poll_after_ms: null });
    expect(Date.parse(ended.expires_at) - Date.parse(ended.finished_at)).toBeCloseTo(7 * 86_400_000, -3);
    const parts = entriesOf(await user.download(ended));
    expect(Object.keys(parts).sort()).toEqual(REGIONS.map((region) => `${region}.xlsx`).sort());
    expect(rowsOf(parts['华北.xlsx']).map((row) => row[2])).toEqual(['金额', 1, 5, 9, 13, 17]);
  });

  it('gives each part alone, as the receipt describes it', async () => {
    const task = await user.run('/splits', orders(), BY_REGION);
    const zipped = entriesOf(await user.download(task));
    const receipt = await user.items(path(task, '/parts'));
    expect(receipt).toHaveLength(4);
    for (const part of receipt) {
      const bytes = await user.download(part);
      expect(bytes.equals(zipped[part.file])).toBe(true);
      expect(part).toMatchObject({
        rows: 5,
        bytes: bytes.length,
        sha256: createHash('sha256').update(bytes).digest('hex'),
      });
    }
    expect(await user.get(path(task, '/parts?page=3&page_size=2'))).toMatchObject({ items: [], total: 4 });
    expect(await user.refusal('GET', path(task, '/parts/5'))).toMatchObject({ code: 'not_found' });
  });

  it('resumes a download from a range, unless the file is another', async () => {
    const task = await user.run('/splits', orders(), BY_REGION);
    const zip = await user.download(task);
    const fetchWith = (headers) => user.request('GET', task.download_url, { headers });
    const rest = await fetchWith({ range: 'bytes=100-' });
    expect([rest.status, rest.headers.get('content-range')]).toEqual([
      206,
      `bytes 100-${zip.length - 1}/${zip.length}`,
    ]);
    expect(Buffer.from(await rest.arrayBuffer()).equals(zip.subarray(100))).toBe(true);
    expect(rest.headers.get('content-disposition')).toContain(`${task.task_id}.zip`);
    expect((await fetchWith({ range: 'bytes=100-', 'if-range': rest.headers.get('etag') })).status).toBe(206);
    expect((await fetchWith({ range: 'bytes=100-', 'if-range': '"another"' })).status).toBe(200);
    expect((await fetchWith({ range: `bytes=${zip.length}-` })).status).toBe(416);
    expect((await fetchWith({ range: 'bytes=-0' })).status).toBe(416);
    for (const range of [`-${zip.length}`, `-${zip.length + 1}`, `-${'9'.repeat(30)}`, `0-${zip.length * 2}`]) {
      const whole = await fetchWith({ range: `bytes=${range}` });
      expect(whole.headers.get('content-range')).toBe(`bytes 0-${zip.length - 1}/${zip.length}`);
      expect(Buffer.from(await whole.arrayBuffer())).toEqual(Buffer.from(zip));
    }
  });

  it('answers 304 until it changes', async () => {
    const task = await asking();
    // Left alone, fetch adds `no-cache` to a conditional request.
    const headers = {
      'if-none-match': (await user.request('GET', path(task))).headers.get('etag'),
      'cache-control': 'max-age=0',
    };
    expect((await user.request('GET', path(task), { headers })).status).toBe(304);
    await user.act(task, 'cancel');
    expect((await user.request('GET', path(task), { headers })).status).toBe(200);
  });

  it('pushes its question, the answer and the end on one stream, in rising versions', async () => {
    const seen = [];
    for await (const task of user.events(await user.submit('/splits', orders(30_000)))) {
      seen.push(task);
      if (task.status === 'action_required') await user.act(task, 'answer', BY_REGION);
    }
    const versions = seen.map(({ version }) => version);
    expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
    expect(seen.find(({ action }) => action)).toMatchObject({ action: { option: 'column' }, poll_after_ms: 5000 });
    expect(seen.filter(({ download_url }) => download_url)).toEqual([seen.at(-1)]);
    expect(seen.filter(({ phase, done, total }) => !phase || (total > 0 && done > total))).toEqual([]);

    const headers = { 'last-event-id': String(versions.at(-1)) };
    expect((await user.request('GET', path(seen[0], '/events'), { headers })).status).toBe(204);
    const { items } = await user.get(path(seen[0], '/timeline'));
    expect(items.map(({ event }) => event)).toEqual(['created', 'started', 'asked', 'answered', 'started', 'ended']);
    expect(items[3]).toMatchObject({ actor: user.name, answer: BY_REGION });
  });

  it('asks to be polled more slowly the longer a person takes', async () => {
    const task = await asking();
    await system.sql(`UPDATE tasks SET status_since = now() - interval '1 hour' WHERE id = $1`, [task.task_id]);
    expect((await user.read(task)).poll_after_ms).toBe(30_000);
  });

  it('pushes one change to each watcher in their own language', async () => {
    const task = await asking();
    const streams = ['en', 'zh'].map((language) => user.events(task, { headers: { 'accept-language': language } }));
    await Promise.all(streams.map((stream) => stream.next()));
    await user.act(task, 'cancel');

    const [english, chinese] = await Promise.all(streams.map(async (stream) => (await stream.next()).value));
    expect(english).toEqual(await user.json('GET', path(task, '?lang=en')));
    expect(chinese).toEqual(await user.json('GET', path(task, '?lang=zh')));
    expect(chinese.phase).not.toBe(english.phase);
  });

  it('speaks the reader’s language', async () => {
    const task = await asking();
    const inChinese = await user.json('GET', path(task), { headers: { 'accept-language': 'zh-CN,zh;q=0.9,en;q=0.8' } });
    expect(inChinese.phase).toBe('等待您的回答');
    expect((await user.json('GET', path(task, '?lang=en'), { headers: { 'accept-language': 'zh' } })).phase).toBe(
      'Waiting for your answer',
    );
    expect((await user.refusal('GET', '/tasks/nonsense?lang=zh-CN')).detail).toBe('找不到该任务。');
  });

  it('fails instead of asking when unattended', async () => {
    const task = await user.run('/splits', orders(), { on_question: 'fail' });
    expect(task).toMatchObject({ status: 'error', error_code: 'answer_needed', action: null });
    expect(task.message).toContain('the option column');
  });

  it('ends as an error, and frees its slot, when the file is no spreadsheet', async () => {
    const task = await user.run('/splits', orders().subarray(0, 900), BY_REGION);
    expect(task).toMatchObject({ status: 'error', error_code: 'unreadable_file' });
    expect(await user.refusal('GET', path(task, '/download'))).toMatchObject({ status: 409 });
    expect((await user.run('/splits', orders(), BY_REGION)).status).toBe('success');
  });

  it('takes answers, cancels and retries only when they can apply', async () => {
    const task = await asking();
    expect(await user.refusal('POST', path(task, '/retry'))).toMatchObject({ code: 'wrong_status' });
    expect(await user.refusal('POST', path(task, '/answer'), { json: { colum: 'A' } })).toMatchObject({ status: 400 });
    const cancelled = await user.act(task, 'cancel');
    expect(cancelled).toMatchObject({ status: 'cancelled', action: null });
    expect(await user.refusal('POST', path(task, '/cancel'))).toMatchObject({ code: 'wrong_status' });
    expect(await user.refusal('POST', path(task, '/answer'), { json: BY_REGION })).toMatchObject({
      code: 'wrong_status',
    });
    expect(await user.read(task)).toEqual(cancelled);
  });

  it('is retried from the stored file, with changed options and without its confirmation', async () => {
    const first = await user.run('/splits', orders(), { ...BY_REGION, review: true, confirm: true });
    const retry = await user.act(first, 'retry', { options: { column: null, rows_per_file: 10 } });
    expect(retry).toMatchObject({ parent_id: first.task_id, file_name: 'input.xlsx' });
    expect(retry.options).toEqual({ review: true, rows_per_file: 10 });
    expect((await user.wait(retry)).action.option).toBe('confirm');
  });

  it('keeps a password out of the database, the log and every response, and erases it at the end', async () => {
    const [wrong, right] = ['wrong-secret-4711', 'right-secret-4712'];
    const task = await user.run('/splits', encrypted(orders(), right), { ...BY_REGION, password: wrong });
    expect(task.action.option).toBe('password');
    const ended = await user.wait(await user.act(task, 'answer', { password: right }));
    expect(ended.status).toBe('success');
    const everything = [
      task,
      ended,
      await system.sql('TABLE tasks'),
      await system.sql('TABLE task_events'),
      system.log(),
    ];
    expect(JSON.stringify(everything)).not.toContain('-secret-');
    await until('the password is erased', () => storedFiles(system, 'passwords').length === 0);
    expect((await user.wait(await user.act(ended, 'retry'))).action.option).toBe('password');
  });

  it('logs its id, and none of its cells', async () => {
    const task = await user.run(
      '/splits',
      xlsx([
        ['Key', 'N'],
        ['cell-4713', 1],
      ]),
      { column: 'Key' },
    );
    await until('the end is logged', () =>
      new RegExp(`"task_id":"${task.task_id}".*"status":"success"`).test(system.log()),
    );
    expect(system.log()).not.toContain('cell-4713');
  });

  it('does not exist for a stranger', async () => {
    const task = await user.run('/splits', orders(), BY_REGION);
    const stranger = await User.at(system.url);
    const none = await stranger.refusal('GET', `/tasks/${crypto.randomUUID()}`);
    for (const route of ['GET ', 'GET /events', 'GET /download', 'GET /parts/1', 'POST /retry', 'DELETE /files']) {
      const [method, rest] = route.split(' ');
      expect(await stranger.refusal(method, path(task, rest)), route).toEqual(none);
    }
    expect([await stranger.items('/tasks'), (await stranger.get('/tasks/recover')).items]).toEqual([[], []]);
  });

  it('is recovered while it is active or the latest of its kind', async () => {
    const recovered = async () => (await user.get('/tasks/recover')).items.map(({ task_id }) => task_id);
    const older = await user.run('/splits', orders(), BY_REGION);
    const latest = await user.run('/splits', orders(), BY_REGION);
    expect(await recovered()).toEqual([latest.task_id]);
    const [active, inLine] = [await asking(), await user.submit('/splits', orders(), { queue: true })];
    expect(await recovered()).toEqual([inLine.task_id, active.task_id]);
    expect((await user.items('/tasks')).map(({ task_id }) => task_id)).toEqual(
      [inLine, active, latest, older].map(({ task_id }) => task_id),
    );
  });

  it('has one winner among simultaneous uploads, and the losers leave nothing behind', async () => {
    const before = storedFiles(system, 'inputs').length;
    const responses = await Promise.all(Array.from({ length: 8 }, () => user.upload('/splits', orders())));
    expect(responses.map(({ status }) => status).sort()).toEqual([202, ...Array(7).fill(409)]);
    const [winner] = await user.items('/tasks');
    const refusal = await responses.find(({ status }) => status === 409).json();
    expect(refusal).toMatchObject({ code: 'task_active', task: { task_id: winner.task_id } });
    expect(storedFiles(system, 'inputs')).toHaveLength(before + 1);
  });

  it('waits in line with queue=true, and runs in order of arrival', async () => {
    const blocker = await asking();
    const line = [];
    for (let n = 0; n < 4; n++) line.push(await user.submit('/splits', orders(), { ...BY_REGION, queue: true }));
    expect(line[0].phase).toBe('Waiting for your earlier tasks to end');
    const { finished_at } = await user.act(blocker, 'cancel');
    const ended = await Promise.all(line.map((task) => user.wait(task)));
    const moments = [finished_at, ...ended.flatMap((task) => [task.started_at, task.finished_at])];
    expect(moments).toEqual(moments.toSorted());
    expect(ended.map(({ status }) => status)).toEqual(Array(4).fill('success'));
  });

  it('is made once for an Idempotency-Key, also in a race', async () => {
    const [book, headers] = [orders(), { 'idempotency-key': 'nightly-1' }];
    const before = storedFiles(system, 'inputs').length;
    const tasks = await Promise.all([1, 2, 3].map(() => user.submit('/splits', book, BY_REGION, { headers })));
    expect(new Set(tasks.map(({ task_id }) => task_id)).size).toBe(1);
    expect((await user.upload('/splits', orders(8), BY_REGION, { headers })).status).toBe(422);
    expect((await user.upload('/splits', book, { column: '金额' }, { headers })).status).toBe(422);
    expect(storedFiles(system, 'inputs')).toHaveLength(before + 1);
  });

  it.each([
    ['stale_client', 409, () => user.upload('/splits', orders(), {}, { headers: { 'x-contract-version': '0' } })],
    ['file_too_large', 413, () => user.upload('/splits', Buffer.alloc(3 * 2 ** 20 + 1))],
    ['file_too_large', 413, () => user.upload('/splits', Buffer.alloc(6 * 2 ** 20))],
    ['invalid_request', 400, () => user.upload('/splits', orders(), { header_row: 'first', password: 'x' })],
    ['invalid_request', 400, () => user.upload('/splits', orders(), { colum: 'A' })],
    ['invalid_request', 400, () => user.request('POST', '/splits', { json: BY_REGION })],
  ])('is not made, and leaves no file, when refused as %s', async (code, status, send) => {
    const before = storedFiles(system, 'inputs');
    const response = await send();
    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(await response.json()).toMatchObject({ code, status });
    expect([await user.items('/tasks'), storedFiles(system, 'inputs')]).toEqual([[], before]);
  });

  it('takes a column titled as a number for its title', async () => {
    const task = await user.run(
      '/splits',
      xlsx([
        ['Name', '2024'],
        ['a', 'x'],
        ['b', 'y'],
      ]),
      { column: '2024', header_row: '1' },
    );
    expect(task).toMatchObject({ status: 'success', options: { column: '2024', header_row: 1 } });
  });
});
