import { createHash } from 'node:crypto';
import { join, parse } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type JobContext, type JobOutcome, loadAhead, type StoredPart, text } from '#contract';
import { ZipFileWriter } from '#workbook';
import type { PlannedFile } from '../plan/plan.js';

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const PREPARED_AHEAD = 3;

async function addPart(zip: ZipFileWriter, { key, file, rows }: PlannedFile, chunks: Chunks): Promise<StoredPart> {
  const hash = createHash('sha256');
  const { offset, bytes } = await zip.add(file, chunks, (chunk) => hash.update(chunk));
  return { key, file, rows, bytes, sha256: hash.digest('hex'), offset };
}

/** The last step of every split: stores the files in one zip, and gives the outcome with its receipt. */
export async function packResult(
  files: readonly PlannedFile[],
  contentOf: (index: number) => Chunks | Promise<Chunks>,
  context: JobContext,
): Promise<JobOutcome> {
  const path = join(context.workFolder, 'parts.zip');
  const parts: StoredPart[] = [];
  const report = (done: number): void => {
    const number = Math.min(done + 1, files.length);
    const phase = text('packing_part', { number, count: files.length, file: files[number - 1].file });
    context.progress({ step: 'packing', phase, unit: 'files', done, total: files.length });
  };

  report(0);
  await ZipFileWriter.write(path, async (zip) => {
    for await (const chunks of loadAhead(contentOf, { count: files.length, ahead: PREPARED_AHEAD })) {
      parts.push(await addPart(zip, files[parts.length], chunks));
      await setImmediate();
      context.signal.throwIfAborted();
      report(parts.length);
    }
  });

  const result = { rows: files.reduce((sum, file) => sum + file.rows, 0), files: files.length };
  const name = `${parse(context.input.name).name}.zip`;
  return { status: 'success', message: text('split_done', result), result, file: { path, name }, parts };
}
