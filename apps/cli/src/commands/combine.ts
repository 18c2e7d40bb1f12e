import { resolve } from 'node:path';
import { combineOptions } from '#contract';
import { readSettings } from '#platform/settings';
import { CommandError, EXIT } from '../exit.js';
import { type JobFlags, optionsFrom } from '../jobs/flags.js';
import { type Outcome, outcomeOf, report } from '../jobs/outcome.js';
import { download, runOnServer } from '../jobs/remote-task.js';
import { checkReadable, type Run, runFile } from '../jobs/run.js';
import { Server } from '../jobs/server.js';

export interface CombineFlags extends JobFlags {
  out: string;
}

export async function combine(files: string[], flags: CombineFlags): Promise<void> {
  const options = optionsFrom(flags, combineOptions);
  // As with `*.xlsx`, the second time that it is run in one folder. Windows and macOS ignore letter case in names.
  if (files.some((file) => resolve(file).toLowerCase() === resolve(flags.out).toLowerCase()))
    throw new CommandError(`${flags.out} is one of the files to combine: choose another --out.`, EXIT.usage);

  const [first, ...moreFiles] = files;
  const outcome = await runFile(first, options, async (run) => {
    for (const file of moreFiles) await checkReadable(file, `${file}: `);
    return (flags.url ? onServer : here)({ ...run, moreFiles }, flags);
  });
  report(outcome, flags.json);
  process.exitCode = outcome.exit_code;
}

async function onServer(run: Run, { url = '', lang, out }: CombineFlags): Promise<Outcome> {
  const server = await Server.reach(url, lang);
  const task = await runOnServer(server, '/combines', run);
  if (task.status !== 'success') return outcomeOf(run.file, task);
  run.bar.show({ phase: `Downloading ${out}` });
  await download(server, `/tasks/${task.task_id}/download`, out);
  return outcomeOf(run.file, task, out);
}

async function here(run: Run, { lang, out }: CombineFlags): Promise<Outcome> {
  const { combineLocally } = await import('../jobs/local-jobs.js');
  const { limits } = readSettings({ SHEETMILL_MAX_EXPANDED_MB: process.env.SHEETMILL_MAX_EXPANDED_MB });
  return combineLocally({ ...run, out, language: lang, limits });
}
