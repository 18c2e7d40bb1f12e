import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { readSettings, StartupError } from '../settings.js';
import { FileStore } from './file-store.js';
import { openFileStore } from './open-file-store.js';

beforeEach(() => {
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'sheetmill');
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'only-for-tests');
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  return () => vi.unstubAllEnvs();
});

async function openBucketThatAnswers(status, code) {
  const server = createServer((_, response) => response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`));
  onTestFinished(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const SHEETMILL_S3_ENDPOINT = `http://127.0.0.1:${server.address().port}`;
  return openFileStore(readSettings({ SHEETMILL_S3_URL: 's3://office/files', SHEETMILL_S3_ENDPOINT }));
}

it.each([
  [404, 'NoSuchBucket'],
  [403, 'InvalidAccessKeyId'],
])('stops the start when the bucket’s server answers %i %s', async (status, code) => {
  const opening = openBucketThatAnswers(status, code);
  await expect(opening).rejects.toBeInstanceOf(StartupError);
  await expect(opening).rejects.toThrow(`answered ${code}: correct SHEETMILL_S3_URL`);
});

it('starts while the bucket’s server is in trouble', async () => {
  expect(await openBucketThatAnswers(503, 'SlowDown')).toBeInstanceOf(FileStore);
});
