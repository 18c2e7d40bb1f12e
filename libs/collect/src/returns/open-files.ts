/** Opens a returned file and the part that it came from. A return never asks, so what would be a question is a refusal. */
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type InputFile,
  type JobContext,
  JobError,
  QuestionRaised,
  type ReturnOptions,
  text,
  wordingOf,
} from '#contract';
import { type Input, openInput } from '#workbook';

const isLocked = (error: unknown): boolean => error instanceof QuestionRaised && error.question.option === 'password';

/** Tries each password in turn, and asks for the next only when it needs one. `file` is what a refusal names. */
export async function openWithPasswords(
  input: InputFile,
  folder: string,
  { encoding }: ReturnOptions,
  passwords: () => AsyncIterable<string>,
  context: JobContext,
): Promise<Input & { password?: string }> {
  const file = context.input.name;
  const workFolder = join(context.workFolder, folder);
  await mkdir(workFolder, { recursive: true });
  const attempt = async (password?: string): Promise<(Input & { password?: string }) | undefined> => {
    try {
      const own = { ...context, input, workFolder, warn: () => undefined };
      return { ...(await openInput({ password, encoding, rows_in_cells: 'keep' }, own)), password };
    } catch (error) {
      if (isLocked(error)) return undefined;
      throw refusalFor(error, file);
    }
  };
  let opened = await attempt();
  if (opened) return opened;
  let done = 0;
  for await (const password of passwords()) {
    context.progress({
      step: 'unlocking',
      phase: text('return_unlocking', { file }),
      unit: 'files',
      done: done++,
      total: 0,
    });
    context.signal.throwIfAborted();
    if ((opened = await attempt(password))) return opened;
  }
  throw new JobError('unreadable_file', text('return_locked', { file }));
}

export function refusalFor(error: unknown, file: string): unknown {
  if (error instanceof QuestionRaised) return new JobError('unreadable_file', text('return_in_doubt', { file }));
  return error instanceof JobError
    ? new JobError(error.code, text('return_unreadable', { file, why: wordingOf(error.text) }))
    : error;
}
