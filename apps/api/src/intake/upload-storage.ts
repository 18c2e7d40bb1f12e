import { createHash } from 'node:crypto';
import { finished, Transform } from 'node:stream';
import { PayloadTooLargeException } from '@nestjs/common';
import type { Request } from 'express';
import type { StorageEngine } from 'multer';
import { type FileStore, newInputKey } from '#platform';

const LONGEST_NAME = 255;
/** With less room than a socket's read brings, an upload's streams would pause and resume for each one. */
export const STREAM_BYTES = 1 << 20;

export interface Upload {
  key: string;
  name: string;
  size: number;
  /** Only for a request with an `Idempotency-Key`. */
  sha256?: string;
}

const ownLimits = new WeakMap<Request, number>();

/** Gives one request a lower limit than the server's. */
export const limitUpload = (request: Request, bytes: number): void => void ownLimits.set(request, bytes);

export const uploadLimitOf = (request: Request, usual: number): number => ownLimits.get(request) ?? usual;

/** Streams an upload straight into the file store. The limit is for all of a request's files together. */
export class UploadStorage implements StorageEngine {
  private readonly received = new WeakMap<Request, number>();

  constructor(
    private readonly files: FileStore,
    private readonly mostBytes = Infinity,
  ) {}

  _handleFile(request: Request, file: Express.Multer.File, done: (error?: unknown, upload?: Upload) => void): void {
    const key = newInputKey();
    const hash = request.get('Idempotency-Key') ? createHash('sha256') : undefined;
    let size = 0;
    const meter = new Transform({
      highWaterMark: STREAM_BYTES,
      transform: (chunk: Buffer, _encoding, pass) => {
        const inAll = (this.received.get(request) ?? 0) + chunk.length;
        if (inAll > uploadLimitOf(request, this.mostBytes)) return pass(new PayloadTooLargeException());
        this.received.set(request, inAll);
        size += chunk.length;
        hash?.update(chunk);
        pass(null, chunk);
      },
    });
    // Errors go one way. Sent back up a pipeline, a full disk would be answered before the store has made room again.
    finished(file.stream, (error) => error && meter.destroy(error));
    file.stream.pipe(meter).on('error', () => undefined); // The store reports it, below.
    const name = file.originalname.slice(-LONGEST_NAME);
    this.files.put(key, meter).then(() => done(null, { key, name, size, sha256: hash?.digest('hex') }), done);
  }

  _removeFile(_request: Request, file: Express.Multer.File & Upload, done: (error: Error | null) => void): void {
    void this.files.discard(file.key).then(() => done(null));
  }
}
