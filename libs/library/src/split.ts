import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { JobError, render, type SplitOptions as JobOptions, splitOptions, text } from '#contract';
import { splitJob } from '#split';
import { SheetmillError } from './errors.js';
import { HeldFile } from './held-file.js';
import { answering, type Detail, pathOf, type RunOptions, type Source } from './run.js';

export interface SplitOptions
  extends Omit<JobOptions, 'queue' | 'priority' | 'recipe' | 'fill_in' | 'due_date'>, RunOptions {
  /** Saves each part in this folder, in place of any file of its name. */
  outDir?: string;
}

export interface Part {
  key: string[];
  /** Its name, after its folders if it has any. */
  file: string;
  rows: number;
  bytes: number;
  sha256: string;
  /** Whom it is for, where the options say. */
  email?: string;
  name?: string;
  /** It opens only with its password. */
  encrypted?: true;
  /** Where it was saved, with `outDir`. */
  path?: string;
  stream: () => Readable;
}

export interface SplitResult {
  message: string;
  rows: number;
  parts: Part[];
  details: Detail[];
  /** All the parts in one zip. Not with `outDir`. */
  zip: () => Readable;
  /** Frees the temporary file that holds the parts now, and not when the result is forgotten. */
  close: () => Promise<void>;
}

/** Splits a workbook or a CSV by a column. */
export async function split(source: Source, { outDir, ...given }: SplitOptions = {}): Promise<SplitResult> {
  const result = await answering(source, given, splitOptions, async (options, { context, details }) => {
    if (options.fill_in) throw new JobError('invalid_option', text('fill_in_needs_server'));
    const { file, parts, message, result: counts } = await splitJob.run(options, context);
    const held = await HeldFile.take(file.path);
    return {
      message: render(message, context.language),
      rows: counts.rows,
      parts: parts.map(({ offset, recipient, ...part }): Part => ({
        ...part,
        ...(recipient && { email: recipient.email, name: recipient.name }),
        stream: () => held.stream(offset, part.bytes),
      })),
      details: details(),
      zip: () => held.stream(),
      close: () => held.close(),
    };
  });
  if (outDir === undefined) return result;
  try {
    return { ...result, parts: await saved(result.parts, resolve(outDir), source, given) };
  } finally {
    await result.close();
  }
}

async function saved(parts: Part[], folder: string, source: Source, run: RunOptions): Promise<Part[]> {
  const placed = parts.map((part) => ({ ...part, path: join(folder, part.file) }));
  const original = source instanceof Uint8Array ? undefined : await stat(pathOf(source), { bigint: true });
  for (const { path, file } of original ? placed : []) {
    const there = await stat(path, { bigint: true }).catch(() => undefined);
    if (there && there.ino === original?.ino && there.dev === original.dev)
      throw new SheetmillError('invalid_option', render(text('part_replaces_source', { file }), run.language ?? 'en'));
  }
  for (const { path, stream } of placed) await saveWhole(path, stream(), run.signal);
  return placed.map((part) => ({ ...part, stream: () => createReadStream(part.path) }));
}

/** A part appears whole or not at all. */
async function saveWhole(path: string, content: Readable, signal?: AbortSignal): Promise<void> {
  const partial = join(dirname(path), `${randomUUID()}.partial`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(content, createWriteStream(partial), { signal });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
