import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isTerminal, PING_INTERVAL_MS, type Task } from '#contract';
import { CommandError } from '../exit.js';
import { remark } from '../terminal/output.js';
import { writeWhole } from '../whole-file.js';
import type { Run } from './run.js';
import type { Server } from './server.js';

const SILENCE_MS = PING_INTERVAL_MS + 5000;
const CANCELLING_MS = 3000;

/** Uploads a file and sees its task to the end, putting its questions to the person. */
export async function runOnServer(server: Server, route: string, run: Run): Promise<Task> {
  run.bar.show({ phase: `Uploading ${basename(run.file)}` });
  let task = await server.json<Task>(route, {
    method: 'POST',
    // An upload that is sent again, after its reply was lost, gives the same task.
    headers: { 'Idempotency-Key': randomUUID() },
    body: await formOf(run),
  });
  const path = `/tasks/${task.task_id}`;
  run.onInterrupt(() => server.fetch(`${path}/cancel`, { method: 'POST', signal: AbortSignal.timeout(CANCELLING_MS) }));

  while (!isTerminal(task.status)) {
    if (!task.action) {
      task = await untilItRests(server, task, run);
      continue;
    }
    if (task.action.option === 'confirm') for (const { message } of task.details) remark(`  ${message}`);
    const answer = await run.ask(task.action);
    task = await server.post<Task>(`${path}/${answer ? 'answer' : 'cancel'}`, answer ?? {}).catch((error: unknown) => {
      // It was answered in a browser meanwhile, or the answer needs another try.
      if (!(error instanceof CommandError && ['wrong_status', 'invalid_request'].includes(error.code))) throw error;
      remark(error.message);
      return server.json<Task>(path);
    });
  }
  return task;
}

export const download = (server: Server, path: string, out: string): Promise<void> =>
  server.call(path, {}, ({ body }) => writeWhole(out, body as AsyncIterable<Uint8Array>));

async function formOf({ file, moreFiles = [], extraFiles, options }: Run): Promise<FormData> {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) {
    for (const item of [value].flat()) form.append(name, typeof item === 'string' ? item : JSON.stringify(item));
  }
  for (const [field, path] of Object.entries({ file, ...extraFiles }))
    form.append(field, await openAsBlob(path), basename(path));
  for (const path of moreFiles) form.append('file', await openAsBlob(path), basename(path));
  return form;
}

const isResting = ({ status }: Task): boolean => status === 'action_required' || isTerminal(status);

/** Follows the stream. Whenever that breaks or falls silent, it asks once and tries the stream again. */
async function untilItRests(server: Server, task: Task, { bar }: Run): Promise<Task> {
  const path = `/tasks/${task.task_id}`;
  while (!isResting(task)) {
    for await (const pushed of snapshots(server, `${path}/events`)) {
      if (pushed.version < task.version) continue;
      task = pushed;
      if (isResting(task)) return task;
      bar.show(task);
    }
    bar.show({ phase: 'Reconnecting' });
    await sleep(task.poll_after_ms ?? 0);
    task = await server.json<Task>(path);
    bar.show(task);
  }
  return task;
}

async function* snapshots(server: Server, path: string): AsyncGenerator<Task> {
  const connection = new AbortController();
  const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
  try {
    const { ok, body } = await server.fetch(path, { signal: connection.signal });
    if (!ok || !body) return;
    for await (const { event, data } of body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())) {
      watchdog.refresh();
      if (event === undefined) yield JSON.parse(data) as Task;
    }
  } catch {
    // The request that follows finds out what is wrong.
    return;
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}
