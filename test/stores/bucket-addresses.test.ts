import dns from 'node:dns';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, it, vi } from 'vitest';
import { openFileStore } from '#platform/files/open-file-store';
import { readSettings, StartupError } from '#platform/settings';
import { CREDENTIALS, mockBucket } from './mock-bucket.js';

let resolves;

beforeEach(() => {
  for (const [name, value] of Object.entries(CREDENTIALS)) vi.stubEnv(name, value);
  resolves = () => true;
  // Every name leads to loopback or nowhere, and no name server is asked.
  vi.spyOn(dns, 'lookup').mockImplementation((name, options, done = options) => {
    if (!resolves(name)) done(Object.assign(new Error(name), { code: 'ENOTFOUND', syscall: 'getaddrinfo' }));
    else if (options.all) done(null, [{ address: '127.0.0.1', family: 4 }]);
    else done(null, '127.0.0.1', 4);
  });
  return () => [vi.unstubAllEnvs(), vi.restoreAllMocks()];
});

const open = ({ port }, SHEETMILL_S3_URL = 's3://office/files') =>
  openFileStore(readSettings({ SHEETMILL_S3_URL, SHEETMILL_S3_ENDPOINT: `http://storage.localhost:${port}` }));

async function expectToWork(store, { objects }) {
  await store.put('inputs/a', Readable.from([Buffer.from('华南')]));
  expect([...objects.keys()]).toEqual(['files/inputs/a']);
  expect(await text(await store.get('inputs/a'))).toBe('华南');
  expect(await Readable.from(store.list()).toArray()).toMatchObject([{ key: 'inputs/a' }]);
  await store.delete('inputs/a');
  expect(objects.size).toBe(0);
}

it.each(['path', 'host'])('uses a bucket that is addressed only by %s', async (addressing) => {
  const bucket = await mockBucket({ addressing });
  await expectToWork(await open(bucket), bucket);
});

it.each(['path', 'host'])('finds that out later, by %s, if the server is away at the start', async (addressing) => {
  let isAway = true;
  const bucket = await mockBucket({ addressing, refuse: () => isAway && [503, 'SlowDown'] });
  const store = await open(bucket);
  isAway = false;
  await expectToWork(store, bucket);
});

it.each([
  ['leads nowhere', (name) => name === 'storage.localhost'],
  ['is ignored by the server', () => true],
])('refuses a misspelt bucket whose host name %s', async (_, names) => {
  const bucket = await mockBucket();
  resolves = names;
  const opening = open(bucket, 's3://offise/files');
  await expect(opening).rejects.toBeInstanceOf(StartupError);
  await expect(opening).rejects.toThrow(/answered NoSuchBucket.*correct SHEETMILL_S3_URL/);
});

it('names a wrong key, also where addresses by path are refused', async () => {
  const bucket = await mockBucket({ addressing: 'host', refuse: () => [403, 'InvalidAccessKeyId'] });
  await expect(open(bucket)).rejects.toThrow('InvalidAccessKeyId');
});
