import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { combineJob } from '#collect';
import { type CombinedFile, type CombineOptions as JobOptions, combineOptions, render } from '#contract';
import { SheetmillError } from './errors.js';
import { HeldFile } from './held-file.js';
import { answering, type Detail, pathOf, type RunOptions } from './run.js';

export interface CombineOptions
  extends Omit<JobOptions, 'queue' | 'priority'>, Omit<RunOptions, 'fileName' | 'recipients'> {}

export interface CombineResult {
  message: string;
  rows: number;
  columns: number;
  /** The receipt. */
  files: CombinedFile[];
  details: Detail[];
  /** The workbook. */
  stream: () => Readable;
  /** Frees the temporary file that holds it now, and not when the result is forgotten. */
  close: () => Promise<void>;
}

/** Makes one table of many files, or of the files in a zip. */
export async function combine(sources: readonly (string | URL)[], given: CombineOptions = {}): Promise<CombineResult> {
  if (sources.length === 0) throw new SheetmillError('invalid_option', 'Give at least one file to combine.');
  const [first, ...others] = sources.map(pathOf);
  for (const path of others) await stat(path);
  const extraInputs = others.map((path) => ({ role: 'file', path, name: basename(path) }));
  return answering(first, given, combineOptions, async (options, { context, details }) => {
    const { file, lists, message, result } = await combineJob.run(options, { ...context, extraInputs });
    const held = await HeldFile.take(file.path);
    return {
      message: render(message, context.language),
      rows: result.rows,
      columns: result.columns,
      files: lists.files,
      details: details(),
      stream: () => held.stream(),
      close: () => held.close(),
    };
  });
}
