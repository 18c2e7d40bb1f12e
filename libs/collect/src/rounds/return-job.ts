import { createReadStream } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import {
  type DatabaseJobContext,
  type Form,
  type Job,
  JobError,
  QuestionRaised,
  type ReturnOptions,
  text,
} from '#contract';
import { partPasswords } from '#split';
import { checkReturn, type SentParts } from '../returns/check-return.js';
import { countingReturns, partsOf, type RoundPart, type RoundSplit, splitOf } from './stored-round.js';

export const returnJob: Job<ReturnOptions, DatabaseJobContext> = {
  async run(options, context) {
    return checkReturn(options, await sentPartsOf(await splitOf(context), context), context);
  },
};

/** Passwords are kept nowhere but in the split's uploads. There are none if those are locked, as after a restore. */
async function passwordsOf(split: RoundSplit, context: DatabaseJobContext): Promise<(string | undefined)[]> {
  const { database, fetchFile } = context;
  const workFolder = join(context.workFolder, 'source');
  await mkdir(workFolder);
  try {
    const extras = await database.query<{ role: string; name: string; key: string }>(
      'SELECT role, name, key FROM task_files WHERE task_id = $1 ORDER BY position',
      [split.id],
    );
    const extraInputs = await Promise.all(
      extras.map(async ({ key, ...file }) => ({ ...file, path: await fetchFile(key) })),
    );
    const input = { path: await fetchFile(split.input_key), name: split.file_name };
    const password = split.password_key ? await readFile(await fetchFile(split.password_key), 'utf8') : undefined;
    const quiet = { warn: () => undefined, progress: () => undefined };
    return await partPasswords(
      { ...split.options, password },
      { ...context, ...quiet, input, extraInputs, workFolder },
    );
  } catch (error) {
    if (error instanceof JobError || error instanceof QuestionRaised) return [];
    throw error;
  }
}

async function sentPartsOf(split: RoundSplit, context: DatabaseJobContext): Promise<SentParts> {
  const { database } = context;
  const parts = await partsOf(database, split.id);
  const partAt = (number: number): RoundPart => {
    if (number > parts.length) throw new JobError('invalid_option', text('part_unknown', { number }));
    return parts[number - 1];
  };
  const nameOf = (number: number): string => posix.basename(partAt(number).file);
  let passwords: Promise<(string | undefined)[]> | undefined;

  /** Each try takes a moment, so those come first that the file's name hints at, and then those still missing. */
  async function likeliest(): Promise<RoundPart[]> {
    const returned = new Set((await countingReturns(database, split.id)).map(({ part }) => part));
    const name = context.input.name.toLowerCase();
    const isNamed = ({ who, file }: RoundPart): boolean =>
      [who, posix.parse(file).name].some((each) => name.includes(each.toLowerCase()));
    const rank = (part: RoundPart): number => (isNamed(part) ? 0 : 2) + Number(returned.has(part.number));
    return parts.toSorted((one, other) => rank(one) - rank(other));
  }

  return {
    nameOf,
    async numberOf(tag) {
      const found = await database.query<{ position: number }>(
        `SELECT position FROM task_items WHERE task_id = $1 AND list = 'forms' AND item->>'tag' = $2`,
        [split.id, tag],
      );
      return found.at(0)?.position;
    },
    async fetch(number) {
      const { offset, bytes } = partAt(number);
      const path = join(context.workFolder, 'sent-part');
      await writeFile(
        path,
        createReadStream(await context.fetchFile(split.result_key), { start: offset, end: offset + bytes - 1 }),
      );
      const [{ item }] = await database.query<{ item: Form }>(
        `SELECT item FROM task_items WHERE task_id = $1 AND list = 'forms' AND position = $2`,
        [split.id, number],
      );
      return { form: item, file: { path, name: nameOf(number) } };
    },
    async *passwords(number) {
      if (!parts.some(({ encrypted }) => encrypted)) return;
      const all = await (passwords ??= passwordsOf(split, context));
      const order = number ? [partAt(number)] : await likeliest();
      yield* new Set(order.flatMap((part) => all[part.number - 1] ?? []));
    },
  };
}
