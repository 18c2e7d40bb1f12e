import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { NoSuchKey, NoSuchUpload, paginateListObjectsV2, type S3 } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { isOutage } from '../database/outage.js';
import { log } from '../process/log.js';
import { type ByteRange, FileStore, MissingFileError, type StoredFile } from './file-store.js';
import { reachBucket } from './reach-bucket.js';

/** Joins a key and an upload's id, so that an unfinished multipart upload is listed and deleted like a file. */
const UNFINISHED = '?upload=';

/** Each part in flight is 5 MB of memory. */
const PARTS_AT_ONCE = 2;

/** Files under `s3://bucket/prefix`. Credentials come from where the AWS SDK looks for them. */
export class S3FileStore extends FileStore {
  readonly place: string;
  private readonly endpoint?: string;
  private readonly bucket: string;
  private readonly prefix: string;
  private reached?: Promise<S3>;
  private hasWarned = false;

  constructor({ url, endpoint }: { url: string; endpoint?: string }) {
    super();
    const [bucket, ...folders] = url.slice('s3://'.length).split('/').filter(Boolean);
    this.place = url;
    this.endpoint = endpoint;
    this.bucket = bucket;
    this.prefix = folders.map((folder) => `${folder}/`).join('');
  }

  /** Fails for a wrong bucket, region or key. A server that is only away may come back, and passes. */
  async check(): Promise<void> {
    await this.client().catch((error: unknown) => {
      if (!isOutage(error)) throw error;
    });
  }

  async put(key: string, content: Readable): Promise<void> {
    // A failure while the bucket is being reached must wait for the upload to report it.
    content.on('error', () => undefined);
    const params = { ...this.locate(key), Body: content };
    await new Upload({ client: await this.client(), params, queueSize: PARTS_AT_ONCE }).done();
  }

  async putFile(key: string, path: string): Promise<void> {
    await this.put(key, createReadStream(path));
    await rm(path);
  }

  async get(key: string, range?: ByteRange): Promise<Readable> {
    const s3 = await this.client();
    const Range = range && `bytes=${range.start}-${range.end}`;
    const read = async (): Promise<Readable> => (await s3.getObject({ ...this.locate(key), Range })).Body as Readable;
    try {
      return await read();
    } catch (error) {
      // Amazon says “denied” of a missing file, where the right to list is limited to a prefix.
      const isDenied = (error as Error).name === 'AccessDenied';
      // Another process may have written it since. If the denial was real, it comes again.
      if (isDenied && (await this.has(key))) return read();
      throw isDenied || error instanceof NoSuchKey ? new MissingFileError(key) : error;
    }
  }

  async fetch(key: string, sparePath: string): Promise<string> {
    await pipeline(await this.get(key), createWriteStream(sparePath));
    return sparePath;
  }

  async delete(key: string): Promise<void> {
    const [file, UploadId] = key.split(UNFINISHED);
    const s3 = await this.client();
    try {
      if (UploadId) await s3.abortMultipartUpload({ ...this.locate(file), UploadId });
      else await s3.deleteObject(this.locate(file));
    } catch (error) {
      if (!(error instanceof NoSuchUpload)) throw error;
    }
  }

  async *list(): AsyncIterable<StoredFile> {
    const pages = paginateListObjectsV2({ client: await this.client() }, { Bucket: this.bucket, Prefix: this.prefix });
    for await (const { Contents = [] } of pages) {
      for (const { Key = '', Size = 0, LastModified = new Date() } of Contents) {
        yield { key: Key.slice(this.prefix.length), bytes: Size, modifiedAt: LastModified };
      }
    }
    yield* this.unfinishedUploads();
  }

  /** A bucket keeps, and charges for, the parts that a dead process sent. Any past the first 1,000 come next time. */
  private async *unfinishedUploads(): AsyncIterable<StoredFile> {
    const s3 = await this.client();
    const listing = s3.listMultipartUploads({ Bucket: this.bucket, Prefix: this.prefix });
    const { Uploads = [] } = await listing.catch((err: unknown) => {
      if (!this.hasWarned) {
        log.warn({ err }, 'Unfinished uploads cannot be listed, and so stay: allow s3:ListBucketMultipartUploads');
      }
      this.hasWarned = true;
      return { Uploads: [] };
    });
    for (const { Key = '', UploadId, Initiated = new Date() } of Uploads) {
      yield { key: Key.slice(this.prefix.length) + UNFINISHED + UploadId, bytes: 0, modifiedAt: Initiated };
    }
  }

  private async has(key: string): Promise<boolean> {
    const { Bucket, Key } = this.locate(key);
    const { Contents } = await (await this.client()).listObjectsV2({ Bucket, Prefix: Key, MaxKeys: 1 });
    return Contents?.[0]?.Key === Key;
  }

  /** How to address the bucket is found out once its server answers. */
  private client(): Promise<S3> {
    return (this.reached ??= reachBucket(this.bucket, this.prefix, this.endpoint).catch((error: unknown) => {
      this.reached = undefined;
      throw error;
    }));
  }

  private locate(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }
}
