import { crc32, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { PIECE_BYTES } from './deflate-layout.js';
import { useKernelThreads } from '../threads/kernel-threads.js';
import { deflated, joinedEntry } from './deflate.js';

async function packed(...stretches: Uint8Array[]) {
  const { crc, size, blocks } = joinedEntry('', await Promise.all(stretches.map(deflated)));
  return { crc, size, bytes: Buffer.concat(blocks as Uint8Array[]) };
}

async function expectToInflate(...stretches: Uint8Array[]) {
  const whole = Buffer.concat(stretches);
  const { crc, size, bytes } = await packed(...stretches);
  expect(inflateRawSync(bytes).equals(whole)).toBe(true);
  expect([crc, size]).toEqual([crc32(whole), whole.length]);
  return bytes.length;
}

function noise(length: number, values = 256, seed = 1) {
  let state = seed;
  return Buffer.from(Array.from({ length }, () => ((state = (state * 48_271) % 2_147_483_647) >> 8) % values));
}

const rowsXml = (rows: number) =>
  Buffer.from(
    Array.from({ length: rows }, (_, at) => `<row r="${at}"><c r="A${at}"><v>${(at * 7919) % 1000}</v></c></row>`).join(
      '',
    ),
  );

afterAll(() => useKernelThreads(0));

describe('deflating', () => {
  it('gives what zlib inflates, for any mix of new bytes and repeats', async () => {
    const step = fc.oneof(
      fc.record({
        length: fc.nat(600),
        values: fc.integer({ min: 1, max: 256 }),
        seed: fc.integer({ min: 1, max: 999 }),
      }),
      fc.record({ length: fc.nat(600), back: fc.nat(9) }),
      fc.record({ length: fc.nat(40_000), back: fc.nat(40_000) }),
    );
    const bytesOf = (steps) => {
      const bytes = [0];
      for (const { length, values, seed, back } of steps) {
        if (values) bytes.push(...noise(length, values, seed));
        else for (let left = length; left > 0; left--) bytes.push(bytes[Math.max(0, bytes.length - 1 - back)]);
      }
      return Buffer.from(bytes);
    };
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(step, { maxLength: 30 }), { maxLength: 3 }), async (stretches) => {
        await expectToInflate(...stretches.map(bytesOf));
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it('holds at every length and at the edges of every distance', async () => {
    for (let length = 0; length < 800; length++) await expectToInflate(Buffer.alloc(length, 'ab'));
    for (let length = 4; length < 270; length++) {
      await expectToInflate(Buffer.concat([noise(300), noise(length), noise(9, 256, 5)]));
    }
    for (let power = 16; power <= 32_768; power *= 2) {
      for (const distance of [power - 1, power, power + 1, 1.5 * power, 1.5 * power + 1]) {
        await expectToInflate(Buffer.concat([noise(300, 256, 5), noise(9), Buffer.alloc(distance - 9), noise(9)]));
      }
    }
    for (const length of [PIECE_BYTES - 1, PIECE_BYTES, PIECE_BYTES + 1]) await expectToInflate(noise(length, 3));
  });

  it('keeps codes within fifteen bits where some bytes are very rare', async () => {
    // Counts that double make the deepest tree. The noise between them leaves nothing to repeat.
    const rare = Array.from({ length: 16 }, (_, byte) => Array<number>(2 ** byte).fill(byte)).flat();
    const between = noise(3 * rare.length, 200);
    await expectToInflate(
      Buffer.from(rare.flatMap((byte, at) => [byte, ...between.subarray(3 * at, 3 * at + 3).map((each) => each + 16)])),
    );
  });

  it('shrinks rows to a fifth, and hardly grows noise', async () => {
    const rows = rowsXml(20_000);
    expect(await expectToInflate(rows)).toBeLessThan(rows.length / 5);
    expect(await expectToInflate(noise(PIECE_BYTES))).toBeLessThan(1.01 * PIECE_BYTES);
  });

  it('gives the same bytes on any number of threads, also when they cannot keep up', async () => {
    const stretches = Array.from({ length: 200 }, (_, at) => rowsXml(5 * at));
    const results = [];
    for (const threads of [0, 1, 3]) {
      await useKernelThreads(threads);
      await expectToInflate(...stretches);
      results.push((await packed(...stretches)).bytes.toString('base64'));
    }
    expect(new Set(results).size).toBe(1);
  });

  it('has taken the bytes by the time it returns', async () => {
    await useKernelThreads(1);
    const bytes = rowsXml(20_000);
    const stretch = deflated(bytes);
    bytes.fill(0);
    expect((await stretch).crc).toBe(crc32(rowsXml(20_000)));
  });
});
