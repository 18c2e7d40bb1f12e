import { createHash } from 'node:crypto';
import { join, parse } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type JobContext, loadAhead, type StoredPart, text } from '#contract';
import { ZipFileWriter } from '#workbook';
import type { Chunks, Destination, SplitOutcome, Written } from '../plan/destination.js';
import type { Plan, PlannedFile } from '../plan/plan.js';
import { Encryptor } from './encryptor.js';

const PREPARED_AHEAD = 3;

async function addPart(zip: ZipFileWriter, planned: PlannedFile, chunks: Chunks): Promise<StoredPart> {
  const { key, file, rows, recipient, password } = planned;
  const hash = createHash('sha256');
  const { offset, bytes } = await zip.add(file, chunks, (chunk) => hash.update(chunk));
  return {
    key,
    file,
    rows,
    bytes,
    sha256: hash.digest('hex'),
    offset,
    ...(recipient && { recipient }),
    ...(password && { encrypted: true }),
  };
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
  const encryptor = files.some(({ password }) => password) ? new Encryptor() : undefined;
  const finished = async (file: number): Promise<Chunks> => {
    const { password } = files[file];
    return encryptor && password ? encryptor.encrypt(await contentOf(file), password) : contentOf(file);
  };
  const ahead = Math.max(PREPARED_AHEAD, 2 * (encryptor?.threadCount ?? 0));
  const report = (done: number): void => {
    const number = Math.min(done + 1, files.length);
    const phase = encryptor
      ? text('protecting_part', { number, count: files.length })
      : text('packing_part', { number, count: files.length, file: files[number - 1].file });
    context.progress({ step: 'packing', phase, unit: 'files', done, total: files.length });
  };

  report(0);
  await ZipFileWriter.write(path, async (zip) => {
    for await (const chunks of loadAhead(finished, { count: files.length, ahead })) {
      parts.push(await addPart(zip, files[parts.length], chunks));
      await setImmediate();
      context.signal.throwIfAborted();
      report(parts.length);
    }
  }).finally(() => encryptor?.close());

  const result = { rows, files: files.length };
  const message = plan.asSheets
    ? text('split_done_as_sheets', { rows, sheets: plan.parts.length })
    : text('split_done', result);
  const name = `${parse(context.input.name).name}.zip`;
  return { status: 'success', message, result, file: { path, name }, parts };
}
