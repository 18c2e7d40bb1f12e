import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { join, parse } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { ZipArchive } from 'archiver';
import { type JobContext, type JobOutcome, loadAhead, type StoredPart, text } from '#contract';
import type { PlannedFile } from '../plan/plan.js';

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

// A file that is added whole has its size in front of it, which unzippers that read a stream insist on.
const ADDED_WHOLE_UP_TO = 16 << 20;
// What a zip puts before an entry's name, and after the bytes of one that was streamed.
const LOCAL_HEADER_BYTES = 30;
const DESCRIPTOR_BYTES = 16;
const PREPARED_AHEAD = 3;

async function wholeIfSmall(chunks: AsyncGenerator<Uint8Array>): Promise<Buffer | Readable> {
  const start: Uint8Array[] = [];
  for (let size = 0; size <= ADDED_WHOLE_UP_TO;) {
    const next = await chunks.next();
    if (next.done) return Buffer.concat(start, size);
    start.push(next.value);
    size += next.value.length;
  }
  return Readable.from(
    (async function* () {
      yield* start;
      yield* chunks;
    })(),
  );
}

class ResultZip {
  readonly archive = new ZipArchive({ store: true });
  readonly receipt: StoredPart[] = [];
  private size = 0;

  async add({ key, file, rows }: PlannedFile, chunks: Chunks): Promise<void> {
    const hash = createHash('sha256');
    let bytes = 0;
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        hash.update(chunk);
        bytes += chunk.length;
        yield chunk;
      }
    }
    const content = await wholeIfSmall(measured());
    const isStream = content instanceof Readable;
    if (isStream) content.once('error', (error) => this.archive.destroy(error));
    const added = once(this.archive, 'entry');
    this.archive.append(content, { name: file });
    await added;

    const offset = this.size + LOCAL_HEADER_BYTES + Buffer.byteLength(file);
    this.size = offset + bytes + (isStream ? DESCRIPTOR_BYTES : 0);
    this.receipt.push({ key, file, rows, bytes, sha256: hash.digest('hex'), offset });
  }
}

/** The last step of every split: stores the files in one zip, and gives the outcome with its receipt. */
export async function packResult(
  files: readonly PlannedFile[],
  contentOf: (index: number) => Chunks | Promise<Chunks>,
  context: JobContext,
): Promise<JobOutcome> {
  const path = join(context.workFolder, 'parts.zip');
  const zip = new ResultZip();
  const disk = createWriteStream(path, { highWaterMark: 4 << 20 });
  const report = (done: number): void => {
    const number = Math.min(done + 1, files.length);
    const phase = text('packing_part', { number, count: files.length, file: files[number - 1].file });
    context.progress({ step: 'packing', phase, unit: 'files', done, total: files.length });
  };

  async function fill(): Promise<void> {
    let done = 0;
    report(done);
    for await (const chunks of loadAhead(contentOf, { count: files.length, ahead: PREPARED_AHEAD })) {
      await zip.add(files[done], chunks);
      await (disk.writableNeedDrain ? once(disk, 'drain') : setImmediate());
      context.signal.throwIfAborted();
      report(++done);
    }
    await zip.archive.finalize();
  }
  await Promise.all([pipeline(zip.archive, disk), fill()]).finally(() => zip.archive.destroy());

  const result = { rows: files.reduce((sum, file) => sum + file.rows, 0), files: files.length };
  const name = `${parse(context.input.name).name}.zip`;
  return { status: 'success', message: text('split_done', result), result, file: { path, name }, parts: zip.receipt };
}
