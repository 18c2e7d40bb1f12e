import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Call {
  path: string;
  headers: Record<string, string>;
  body: string;
  at: number;
}

export interface Receiver {
  url: string;
  calls: Call[];
  close: () => void;
}

/** A receiver of webhooks on loopback, which notes each call before it answers. */
export async function startReceiver(answer: (call: Call, response: ServerResponse) => unknown): Promise<Receiver> {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        const call = { path: request.url!, headers: request.headers as Call['headers'], body, at: Date.now() };
        calls.push(call);
        answer(call, response);
      },
      () => undefined, // its sender died
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, calls, close: () => server.close().closeAllConnections() };
}
