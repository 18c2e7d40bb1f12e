import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import yauzl from 'yauzl';
import { entriesOf, withUpload } from '../../../../test/support/books/index.js';
import { faultsOf } from '../../../../test/support/excel-rules/index.js';
import { deflated, joinedEntry } from './deflate.js';
import { zipChunks, ZipFileWriter } from './zip-writer.js';

const written = (fill) =>
  withUpload('', 'input', async ({ workFolder }) => {
    await ZipFileWriter.write(join(workFolder, 'written'), fill);
    return readFile(join(workFolder, 'written'));
  });

async function listed(zip) {
  const entries = [];
  for await (const entry of (await yauzl.fromBufferPromise(zip)).eachEntry()) entries.push(entry);
  return entries;
}

it('joins stretches that were deflated apart', async () => {
  const texts = ['<a>', '', 'row '.repeat(5000), '</a>'];
  const zip = Buffer.concat([...zipChunks([joinedEntry('表.xml', await Promise.all(texts.map(deflated)))])]);
  expect(faultsOf(zip)).toEqual([]);
  expect(String(entriesOf(zip)['表.xml'])).toBe(texts.join(''));
});

it('says where each stored file lies, whether its header was still in memory or on disk', async () => {
  const megabyte = randomBytes(1 << 20);
  const files = { '空.csv': [], 'large.csv': Array(9).fill(megabyte), 'C: small.csv': [Buffer.from('a,b')] };
  const places = {};
  const zip = await written(async (writer) => {
    for (const [name, chunks] of Object.entries(files)) places[name] = await writer.add(name, chunks);
  });
  expect(faultsOf(zip)).toEqual([]);
  expect(Object.keys(entriesOf(zip))).toEqual(Object.keys(files));
  for (const [name, { offset, bytes }] of Object.entries(places)) {
    expect(zip.subarray(offset, offset + bytes).equals(Buffer.concat(files[name]))).toBe(true);
  }
});

it('uses zip64 for more files than 16 bits can count', async () => {
  const zip = await written(async (writer) => {
    for (let nth = 0; nth < 66_000; nth++) await writer.add(String(nth), []);
  });
  expect((await yauzl.fromBufferPromise(zip)).entryCount).toBe(66_000);
  expect(faultsOf(zip)).toEqual([]);
});

it('uses zip64 for an entry of more than 4 GiB, and for no other', async () => {
  const stretch = await deflated(Buffer.alloc(1 << 24));
  const entries = [joinedEntry('large', Array(257).fill(stretch)), joinedEntry('small', [stretch])];
  expect(await listed(Buffer.concat([...zipChunks(entries)]))).toMatchObject([
    { uncompressedSize: 257 * 2 ** 24, versionNeededToExtract: 45 },
    { uncompressedSize: 2 ** 24, versionNeededToExtract: 20, extraFieldLength: 0 },
  ]);
});
