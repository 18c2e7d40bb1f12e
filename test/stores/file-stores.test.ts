import { randomBytes, randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { type FileStore, MissingFileError } from '#platform/files/file-store';
import { FolderFileStore } from '#platform/files/folder-file-store';
import { S3FileStore } from '#platform/files/s3-file-store';
import { MEGABYTE } from '#platform/settings';
import { lacks } from '../support/programs.js';
import { removeFolder, temporaryFolder } from '../support/project.js';
import { startS3 } from '../support/services.js';
import { until } from '../support/wait.js';

const scratch = temporaryFolder('stores');
afterAll(() => removeFolder(scratch));

/** Three parts of a multipart upload. */
const large = randomBytes(11 * MEGABYTE);

/** `storeAt` gives a store in a folder, or under a prefix, of that name. */
function itStoresFiles(storeAt: (name: string) => FileStore) {
  let name: string;
  let store: FileStore;
  beforeEach(() => {
    name = randomUUID();
    store = storeAt(name);
  });

  const put = (key: string, content: string | Buffer) => store.put(key, Readable.from([Buffer.from(content)]));
  const read = async (...args: Parameters<FileStore['get']>) => buffer(await store.get(...args));
  async function listed() {
    const files = [];
    for await (const file of store.list()) files.push(file);
    return files;
  }

  it.each([
    ['an empty', Buffer.alloc(0)],
    ['a small', Buffer.from('华南')],
    ['a large', large],
  ])('gives back %s file', async (_size, content) => {
    await put('inputs/a', content);
    expect((await read('inputs/a')).equals(content)).toBe(true);
    expect((await readFile(await store.fetch('inputs/a', join(scratch, name + '.spare')))).equals(content)).toBe(true);
  });

  it('takes over a local file', async () => {
    const path = join(scratch, `${name}.zip`);
    await writeFile(path, large);
    await store.putFile('results/a', path);
    expect((await read('results/a')).equals(large)).toBe(true);
  });

  it('reads a range, with both its ends', async () => {
    await put('inputs/a', '0123456789');
    expect(String(await read('inputs/a', { start: 2, end: 5 }))).toBe('2345');
    expect(String(await read('inputs/a', { start: 0, end: 0 }))).toBe('0');
    expect(String(await read('inputs/a', { start: 9, end: 9 }))).toBe('9');
  });

  it('says that a file is missing, and deletes one twice without complaint', async () => {
    await put('inputs/a', 'a');
    await store.delete('inputs/a');
    await store.delete('inputs/a');
    await expect(store.get('inputs/a')).rejects.toThrow(MissingFileError);
    await expect(store.fetch('inputs/a', join(scratch, 'none'))).rejects.toThrow(MissingFileError);
  });

  it('lists its own files, and none of a neighbour whose name begins alike', async () => {
    await storeAt(`${name}-other`).put('inputs/b', Readable.from([Buffer.from('b')]));
    await put('inputs/a', 'abc');
    const [file, ...others] = await listed();
    expect(others).toEqual([]);
    expect(file).toMatchObject({ key: 'inputs/a', bytes: 3 });
    expect(Math.abs(file.modifiedAt.getTime() - Date.now())).toBeLessThan(60_000);
  });

  it.each([
    ['fails', new Error('cut off')],
    ['is closed early', undefined],
  ])('keeps nothing of content that %s', async (_how, error) => {
    const content = new PassThrough();
    const putting = store.put('inputs/a', content);
    content.write(large);
    await until('it is half written', async () => (await listed()).length > 0);
    content.destroy(error);
    await expect(putting).rejects.toThrow();
    expect(await listed()).toEqual([]);
  });

  it('hides a half-written file from readers, but lets the sweep find and delete it', async () => {
    const content = new PassThrough();
    const putting = store.put('inputs/a', content).catch(() => {});
    content.write(large.subarray(0, 6 * MEGABYTE));
    const leftover = await until('it is half written', async () => (await listed())[0]);
    await expect(store.get('inputs/a')).rejects.toThrow(MissingFileError);

    expect(leftover.key).toMatch(/^inputs\/a./);
    await store.delete(leftover.key);
    await store.delete(leftover.key);
    expect(await listed()).toEqual([]);
    content.destroy();
    await putting;
  });

  it('takes an upload while sixty downloads stall', async () => {
    await put('results/a', large.subarray(0, MEGABYTE));
    const stalled = await Promise.all(Array.from({ length: 60 }, () => store.get('results/a')));
    await put('inputs/a', 'a');
    for (const download of stalled) download.on('error', () => {}).destroy();
    expect(String(await read('inputs/a'))).toBe('a');
  });
}

describe('a folder', () => itStoresFiles((name) => new FolderFileStore(join(scratch, name))));

describe.skipIf(lacks('seaweedfs'))('an S3 bucket', () => {
  let s3: Awaited<ReturnType<typeof startS3>>;
  beforeAll(async () => {
    s3 = await startS3();
    for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
    vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  });
  afterAll(() => s3?.remove());

  itStoresFiles((name) => new S3FileStore({ url: `${s3.env.SHEETMILL_S3_URL}/${name}`, endpoint: s3.url }));
});
