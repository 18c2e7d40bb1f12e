import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { MARK_KEY } from '#platform/files/keys';
import { ordersOf, SPLIT_HEADER } from '../chaos/workload.js';
import { xlsx } from '../support/books/index.js';
import { familyOf, whilePaused } from '../support/processes.js';
import { until } from '../support/wait.js';

export const orders = xlsx([SPLIT_HEADER, ...ordersOf({ index: 1, rows: 300 })]);
export const BY_REGION = { column: 'Region' };
export const SPLIT_WELL = { status: 'success', result: { rows: 300, files: 3 } };

export const isRunning = ({ status }) => status === 'running';

/** Any task that the worker claims meanwhile stays running, for as long as a test needs. */
export async function withJobsHeld(worker, meanwhile) {
  return whilePaused((await familyOf(worker.pid)).slice(1), meanwhile);
}

export async function storyOf(system, { task_id }) {
  const events = await system.sql('SELECT event FROM task_events WHERE task_id = $1 ORDER BY version', [task_id]);
  return events.map(({ event }) => event);
}

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !entry.name.startsWith(MARK_KEY))
    .map((entry) => join(entry.parentPath, entry.name));
}

export const untilReady = (url) => until(`${url} is ready`, async () => (await fetch(`${url}/readyz`)).ok);

/** Sends the first half of an upload of `content`. Then `finish` sends the rest, or `cut` drops the connection. */
export function halfAnUpload(user, content) {
  const body = Buffer.concat([
    Buffer.from('--edge\r\nContent-Disposition: form-data; name="column"\r\n\r\nRegion\r\n'),
    Buffer.from('--edge\r\nContent-Disposition: form-data; name="file"; filename="orders.xlsx"\r\n\r\n'),
    content,
    Buffer.from('\r\n--edge--\r\n'),
  ]);
  const headers = {
    ...user.headers,
    'content-type': 'multipart/form-data; boundary=edge',
    'content-length': body.length,
  };
  const upload = request(`${user.url}/api/v1/splits`, { method: 'POST', headers }).on('error', () => {});
  upload.write(body.subarray(0, body.length / 2));
  return {
    cut: () => upload.destroy(),
    finish: () => new Promise((resolve) => upload.on('response', resolve).end(body.subarray(body.length / 2))),
  };
}
