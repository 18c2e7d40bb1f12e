import { readFile } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import { z } from 'zod';
import { splitOptions } from '#contract';
import { readSettings } from '#platform/settings';
import { CommandError, EXIT } from '../exit.js';
import { type JobFlags, type Options, optionsFrom } from '../jobs/flags.js';
import { type Outcome, outcomeOf, report } from '../jobs/outcome.js';
import { download, runOnServer } from '../jobs/remote-task.js';
import { checkReadable, type Run, runFile } from '../jobs/run.js';
import { Server } from '../jobs/server.js';

export interface SplitFlags extends JobFlags {
  out?: string;
  outDir?: string;
  recipients?: string;
}

/** Splits each file in turn. One that fails does not stop the rest, and the first failure gives the exit code. */
export async function split(files: string[], flags: SplitFlags): Promise<void> {
  const options = await withRecipeFile(optionsFrom(flags, splitOptions));
  const { recipients } = flags;
  const zips = zipPaths(files, flags);
  const splitOne = flags.url ? await onServer(flags.url, flags) : await here(flags);

  for (const [index, file] of files.entries()) {
    const outcome = await runFile(file, options, async (run) => {
      if (recipients) await checkReadable(recipients, 'The list of recipients: ');
      return splitOne({ ...run, extraFiles: recipients ? { recipients } : {} }, zips[index]);
    });
    report(outcome, flags.json);
    process.exitCode ||= outcome.exit_code;
    if (outcome.exit_code === EXIT.cancelled || outcome.exit_code === EXIT.unreachable) {
      process.exitCode = outcome.exit_code;
      return;
    }
  }
}

const savedRecipe = z.object({ options: splitOptions });

/** A recipe is one of the server's, or a file that holds one as the API gives it. */
async function withRecipeFile(options: Options): Promise<Options> {
  const { recipe, ...given } = options;
  if (typeof recipe !== 'string' || !/\.json$/i.test(recipe)) return options;
  try {
    return { ...savedRecipe.parse(JSON.parse(await readFile(recipe, 'utf8'))).options, ...given };
  } catch {
    throw new CommandError(`${recipe} cannot be read as a recipe: save it from the server again.`, EXIT.usage);
  }
}

type Splitter = (run: Run, out: string) => Promise<Outcome>;

async function onServer(url: string, { lang }: JobFlags): Promise<Splitter> {
  const server = await Server.reach(url, lang);
  return async (run, out) => {
    const task = await runOnServer(server, '/splits', run);
    if (task.status !== 'success') return outcomeOf(run.file, task);
    run.bar.show({ phase: `Downloading ${out}` });
    await download(server, `/tasks/${task.task_id}/download`, out);
    return outcomeOf(run.file, task, out);
  };
}

async function here({ lang }: JobFlags): Promise<Splitter> {
  const { splitLocally } = await import('../jobs/local-jobs.js');
  const { SHEETMILL_MAX_EXPANDED_MB, SHEETMILL_MAX_PARTS } = process.env;
  const { limits } = readSettings({ SHEETMILL_MAX_EXPANDED_MB, SHEETMILL_MAX_PARTS });
  return (run, out) => splitLocally({ ...run, out, language: lang, limits });
}

function zipPaths(files: string[], { out, outDir = '.' }: SplitFlags): string[] {
  if (out && files.length > 1)
    throw new CommandError('With several files, use --out-dir instead of --out.', EXIT.usage);
  const zips = files.map((file) => out ?? join(outDir, `${parse(file).name}.split.zip`));
  // Windows and macOS ignore letter case in names.
  const placeOf = (path: string): string => resolve(path).toLowerCase();
  const taken = new Set(files.map(placeOf));
  for (const zip of zips) {
    if (taken.has(placeOf(zip))) {
      throw new CommandError(`${zip} would overwrite an input or another result: choose another --out.`, EXIT.usage);
    }
    taken.add(placeOf(zip));
  }
  return zips;
}
