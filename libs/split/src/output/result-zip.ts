import { createHash } from 'node:crypto';
import { join, parse } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type JobContext, loadAhead, type StoredPart, text } from '#contract';
import { ZipFileWriter } from '#workbook';
import type { Chunks, Destination, SplitOutcome, Written } from '../plan/destination.js';
import type { Plan, PlannedFile } from '../plan/plan.js';

const PREPARED_AHEAD = 3;

async function addPart(zip: ZipFileWriter, { key, file, rows }: PlannedFile, chunks: Chunks): Promise<StoredPart> {
  const hash = createHash('sha256');
  const { offset, bytes } = await zip.add(file, chunks, (chunk) => hash.update(chunk));
  return { key, file, rows, bytes, sha256: hash.digest('hex'), offset };
}

/** Stores the files in one zip, and gives the outcome with its receipt. */
export const resultZipOf = (plan: Plan, context: JobContext): Destination => ({
  phase: text('split_dealing', { rows: plan.rows, count: plan.parts.length, asSheets: plan.asSheets }),
  rows: plan.rows,
  wants: () => true,
  take: (written) => pack(plan, written, context),
});

async function pack(plan: Plan, { contentOf }: Written, context: JobContext): Promise<SplitOutcome> {
  const { rows, files } = plan;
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

  const result = { rows, files: files.length };
  const message = plan.asSheets
    ? text('split_done_as_sheets', { rows, sheets: plan.parts.length })
    : text('split_done', result);
  const name = `${parse(context.input.name).name}.zip`;
  return { status: 'success', message, result, file: { path, name }, parts };
}
