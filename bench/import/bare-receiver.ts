/** The floor for uploads: a thread that puts each request's body safely on disk, and does nothing else. */
import { createWriteStream } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parentPort, workerData } from 'node:worker_threads';

let received = 0;
const server = createServer((request, response) => {
  const file = createWriteStream(join(workerData as string, `body-${received++}`), { flush: true });
  void pipeline(request, file).then(() => response.writeHead(202).end('{}'));
});
server.listen(0, '127.0.0.1', () => parentPort?.postMessage((server.address() as AddressInfo).port));
