import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { Refusal, type StoredPart, text } from '#contract';
import type { ByteRange, FileStore } from '#platform';

/** A stored file, or a stretch of one. It never changes. */
export interface Download {
  key: string;
  offset: number;
  bytes: number;
  name: string;
}

/** A part is a stretch of its task's zip. */
export const downloadOfPart = (zipKey: string, { offset, bytes, file }: StoredPart): Download => ({
  key: zipKey,
  offset,
  bytes,
  name: posix.basename(file),
});

function rangeAsked(response: Response, bytes: number, etag: string): ByteRange | undefined {
  const request = response.req;
  if ((request.get('If-Range') ?? etag) !== etag) return undefined;
  // Express finds no range in “the last n bytes” of a shorter file, where RFC 9110 finds all of it.
  request.headers.range &&= request.headers.range.replace(/(?<=[=,] *-)\d+/g, (last) => `${Math.min(+last, bytes)}`);
  const ranges = request.range(bytes, { combine: true });
  if (ranges === -1) {
    response.set('Content-Range', `bytes */${bytes}`);
    throw new Refusal('range_not_satisfiable', text('range_not_satisfiable'));
  }
  // A server may answer anything else, such as several ranges, with the whole file.
  return typeof ranges === 'object' && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
}

/** `beforeBody` runs only if bytes of the file are about to go out. */
export async function sendFile(
  response: Response,
  files: FileStore,
  { key, offset, bytes, name }: Download,
  beforeBody?: () => Promise<void>,
): Promise<void> {
  const etag = `"${key.replace(/.*\//, '')}-${offset}-${bytes}"`;
  const range = rangeAsked(response, bytes, etag);
  const { start, end } = range ?? { start: 0, end: bytes - 1 };
  const content = await files.get(key, { start: offset + start, end: offset + end });

  response.attachment(name).set({ ETag: etag, 'Accept-Ranges': 'bytes' });
  if (response.req.fresh) response.status(304);
  else response.set('Content-Length', String(end - start + 1));
  if (range && response.statusCode === 200) response.status(206).set('Content-Range', `bytes ${start}-${end}/${bytes}`);

  try {
    if (response.statusCode === 304 || response.req.method === 'HEAD') return void response.end();
    await beforeBody?.();
    await pipeline(content, response);
  } finally {
    content.destroy();
  }
}
