import type { Readable } from 'node:stream';

export interface StoredFile {
  key: string;
  bytes: number;
  modifiedAt: Date;
}

/** From `start` to `end`, both included. */
export interface ByteRange {
  start: number;
  end: number;
}

export class MissingFileError extends Error {}

/** Where uploads and results live. A key is a relative path with forward slashes. */
export abstract class FileStore {
  /** The folder or the bucket, as its operator knows it. */
  abstract readonly place: string;

  /** The file appears whole and durable, or not at all. */
  abstract put(key: string, content: Readable): Promise<void>;

  /** Like `put`, for a local file that is no longer needed where it is. */
  abstract putFile(key: string, path: string): Promise<void>;

  /** Rejects with `MissingFileError` before any byte is given. */
  abstract get(key: string, range?: ByteRange): Promise<Readable>;

  /** A local path to read the file from: its own, or `sparePath` after a download. */
  abstract fetch(key: string, sparePath: string): Promise<string>;

  /** Does nothing for a missing file. */
  abstract delete(key: string): Promise<void>;

  /** Deletes what nothing needs any more. A failure is left to the sweep. */
  async discard(key: string | null | undefined): Promise<void> {
    if (key) await this.delete(key).catch(() => undefined);
  }

  /** Every file, with any that a dead process left half written. */
  abstract list(): AsyncIterable<StoredFile>;
}
