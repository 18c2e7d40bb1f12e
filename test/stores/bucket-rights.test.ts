import { randomUUID } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { sheetmill } from '../support/command.js';
import { prepareSystem } from '../support/system.js';
import { until } from '../support/wait.js';
import { mockBucket, NO_CREDENTIALS } from './mock-bucket.js';

async function systemWith(env) {
  const system = await prepareSystem({ env });
  onTestFinished(() => system.stop());
  return system;
}

it('does not start without credentials', async () => {
  const { env } = await systemWith({ ...(await mockBucket()).env, ...NO_CREDENTIALS, AWS_ACCESS_KEY_ID: undefined });
  expect(await sheetmill([], { env })).toMatchObject({
    code: 78,
    stderr: expect.stringContaining('no credentials for the bucket: set AWS_ACCESS_KEY_ID'),
  });
});

it('sweeps on where unfinished uploads may not be listed, and says so', async () => {
  const { env, objects } = await mockBucket({ refuse: ({ query }) => query.has('uploads') && [403, 'AccessDenied'] });
  const system = await systemWith({ ...env, SHEETMILL_ORPHAN_MINUTES: '0.1' });
  await system.start();
  const orphan = `files/inputs/${randomUUID()}`;
  objects.set(orphan, { body: 'left behind', at: new Date(0) });
  await until('the orphan is gone', () => !objects.has(orphan));
  expect(system.log()).toContain('allow s3:ListBucketMultipartUploads');
});

it('starts where a missing file is answered with “denied”, as Amazon does under a policy for one prefix', async () => {
  const isMissing = ({ method, key }) => method === 'GET' && key && !bucket.objects.has(key);
  const bucket = await mockBucket({ refuse: (request) => isMissing(request) && [403, 'AccessDenied'] });
  await (await systemWith(bucket.env)).start();
  expect([...bucket.objects.keys()]).toEqual(['files/installation.json']);
});

it('does not start with a key that may only read', async () => {
  const bucket = await mockBucket({ refuse: ({ method }) => method === 'PUT' && [403, 'AccessDenied'] });
  expect(await sheetmill([], { env: (await systemWith(bucket.env)).env })).toMatchObject({
    code: 78,
    stderr: expect.stringContaining('let Sheetmill read and write there'),
  });
});
