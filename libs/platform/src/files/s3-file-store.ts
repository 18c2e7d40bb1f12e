import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  NoSuchKey,
  NoSuchUpload,
  paginateListObjectsV2,
  S3,
  type S3ClientConfig,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { StartupError } from '../settings.js';
import { type ByteRange, FileStore, MissingFileError, type StoredFile } from './file-store.js';

/** Joins a key and an upload's id, so that an unfinished multipart upload is listed and deleted like a file. */
const UNFINISHED = '?upload=';

/** Each part in flight is 5 MB of memory. */
const PARTS_AT_ONCE = 2;

const CHECK_MS = 3000;
const TURNED_AWAY: unknown[] = [301, 400, 401, 403, 404];

// The SDK's default of 50 sockets would let 50 slow downloads hold up every upload.
const agent = { maxSockets: Infinity };
const requestHandler = { connectionTimeout: 3000, socketTimeout: 60_000, httpAgent: agent, httpsAgent: agent };

/** Servers other than Amazon's have no host name per bucket, seldom a region, and not always the newer checksums. */
const compatibleServer = (endpoint: string): S3ClientConfig => ({
  endpoint,
  region: process.env.AWS_REGION || 'us-east-1',
  forcePathStyle: true,
  requestChecksumCalculation: 'WHEN_REQUIRED',
  responseChecksumValidation: 'WHEN_REQUIRED',
});

/** Files under `s3://bucket/prefix`. Credentials come from where the AWS SDK looks for them. */
export class S3FileStore extends FileStore {
  private readonly s3: S3;
  private readonly bucket: string;
  private readonly prefix: string;

  constructor({ url, endpoint }: { url: string; endpoint?: string }) {
    super();
    const [bucket, ...folders] = url.slice('s3://'.length).split('/').filter(Boolean);
    this.bucket = bucket;
    this.prefix = folders.map((folder) => `${folder}/`).join('');
    this.s3 = new S3({ requestHandler, ...(endpoint ? compatibleServer(endpoint) : {}) });
  }

  /** Fails for a wrong bucket, region or key. A server that is only away may come back, and passes. */
  async check(): Promise<void> {
    await this.s3.config.region().catch(() => {
      throw new StartupError('The bucket has no region: set AWS_REGION, or SHEETMILL_S3_ENDPOINT for another server.');
    });
    try {
      await this.s3.listObjectsV2(
        { Bucket: this.bucket, Prefix: this.prefix, MaxKeys: 1 },
        { abortSignal: AbortSignal.timeout(CHECK_MS) },
      );
    } catch (error) {
      if (!(error instanceof S3ServiceException && TURNED_AWAY.includes(error.$metadata.httpStatusCode))) return;
      throw new StartupError(
        `The bucket’s server answered ${error.name}: correct SHEETMILL_S3_URL, or the AWS region and credentials.`,
      );
    }
  }

  async put(key: string, content: Readable): Promise<void> {
    const params = { ...this.locate(key), Body: content };
    await new Upload({ client: this.s3, params, queueSize: PARTS_AT_ONCE }).done();
  }

  async putFile(key: string, path: string): Promise<void> {
    await this.put(key, createReadStream(path));
    await rm(path);
  }

  async get(key: string, range?: ByteRange): Promise<Readable> {
    try {
      const Range = range && `bytes=${range.start}-${range.end}`;
      const { Body } = await this.s3.getObject({ ...this.locate(key), Range });
      return Body as Readable;
    } catch (error) {
      throw error instanceof NoSuchKey ? new MissingFileError(key) : error;
    }
  }

  async fetch(key: string, sparePath: string): Promise<string> {
    await pipeline(await this.get(key), createWriteStream(sparePath));
    return sparePath;
  }

  async delete(key: string): Promise<void> {
    const [file, UploadId] = key.split(UNFINISHED);
    try {
      if (UploadId) await this.s3.abortMultipartUpload({ ...this.locate(file), UploadId });
      else await this.s3.deleteObject(this.locate(file));
    } catch (error) {
      if (!(error instanceof NoSuchUpload)) throw error;
    }
  }

  async *list(): AsyncIterable<StoredFile> {
    const pages = paginateListObjectsV2({ client: this.s3 }, { Bucket: this.bucket, Prefix: this.prefix });
    for await (const { Contents = [] } of pages) {
      for (const { Key = '', Size = 0, LastModified = new Date() } of Contents) {
        yield { key: Key.slice(this.prefix.length), bytes: Size, modifiedAt: LastModified };
      }
    }
    yield* this.unfinishedUploads();
  }

  /** A bucket keeps, and charges for, the parts that a dead process sent. Any past the first 1,000 come next time. */
  private async *unfinishedUploads(): AsyncIterable<StoredFile> {
    const { Uploads = [] } = await this.s3.listMultipartUploads({ Bucket: this.bucket, Prefix: this.prefix });
    for (const { Key = '', UploadId, Initiated = new Date() } of Uploads) {
      yield { key: Key.slice(this.prefix.length) + UNFINISHED + UploadId, bytes: 0, modifiedAt: Initiated };
    }
  }

  private locate(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }
}
