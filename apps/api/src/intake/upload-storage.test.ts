import { PassThrough, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { UploadStorage } from './upload-storage.js';

/** As multer does, it takes the first word of a failure, from the file's stream or from the storage. */
function receive(stream, put) {
  return new Promise((resolve, reject) => {
    stream.on('error', reject);
    const done = (error, upload) => (error ? reject(error) : resolve(upload));
    new UploadStorage({ put })._handleFile({ get: () => undefined }, { stream, originalname: 'a.csv' }, done);
  });
}

it('reports a failed write only once the store has cleared it away', async () => {
  const fullDisk = new Writable({ write: (_chunk, _encoding, done) => done(new Error('no space')) });
  let isCleared = false;
  const put = (_key, content) =>
    pipeline(content, fullDisk).finally(async () => {
      await setImmediate();
      isCleared = true;
    });
  const stream = new PassThrough();
  stream.write('the start');
  await expect(receive(stream, put)).rejects.toThrow('no space');
  expect(isCleared).toBe(true);
});

it('fails the store’s write when the upload breaks off without an error', async () => {
  const stream = new PassThrough();
  const received = receive(stream, (_key, content) => buffer(content));
  stream.write('the start');
  stream.destroy();
  await expect(received).rejects.toThrow('Premature close');
});
