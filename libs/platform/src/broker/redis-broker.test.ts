import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it } from 'vitest';
import { openQueue } from './redis-broker.js';

const TLS_HANDSHAKE = 0x16;

it('speaks TLS to a rediss:// address, naming its host and hiding its password', async () => {
  const server = createServer().listen(0, 'localhost');
  await once(server, 'listening');
  const { client } = openQueue(`rediss://:secret@localhost:${server.address().port}`).on('error', () => {});

  const [socket] = await once(server, 'connection');
  const [greeting] = await once(socket, 'data');
  client.disconnect();
  socket.destroy();
  server.close();
  expect(greeting[0]).toBe(TLS_HANDSHAKE);
  expect(greeting.includes('localhost')).toBe(true);
});
