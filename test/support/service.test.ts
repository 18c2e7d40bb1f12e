import { expect, it } from 'vitest';
import { freePort } from './service.js';

it('never draws a port twice, though no server has taken it yet', async () => {
  const ports = [];
  // Left to chance, six pairs of these would be equal.
  while (ports.length < 500) ports.push(await freePort());
  expect(new Set(ports).size).toBe(ports.length);
});
