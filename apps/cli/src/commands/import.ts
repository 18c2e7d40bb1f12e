import { resolve } from 'node:path';
import { type Failure, importOptions, type Page } from '#contract';
import { CommandError, EXIT } from '../exit.js';
import { type JobFlags, optionsFrom } from '../jobs/flags.js';
import { outcomeOf, report } from '../jobs/outcome.js';
import { download, runOnServer } from '../jobs/remote-task.js';
import { runFile } from '../jobs/run.js';
import { Server } from '../jobs/server.js';
import { remark } from '../terminal/output.js';

const LOCAL_SERVER = 'http://127.0.0.1:3000';
const FAILURES_SHOWN = 10;

export interface ImportFlags extends JobFlags {
  failures?: string;
}

export async function importFile(file: string, flags: ImportFlags): Promise<void> {
  const options = optionsFrom(flags, importOptions);
  if (flags.failures && resolve(flags.failures) === resolve(file)) {
    throw new CommandError(`${file} would be overwritten: choose another name for --failures.`, EXIT.usage);
  }
  const server = await Server.reach(flags.url || LOCAL_SERVER, flags.lang);
  const outcome = await runFile(file, options, async (run) =>
    outcomeOf(file, await runOnServer(server, '/imports', run)),
  );

  const failures = outcome.result?.failure_count ? `/tasks/${outcome.task_id}/failures` : null;
  try {
    if (failures && flags.failures) {
      await download(server, `${failures}.xlsx`, flags.failures);
      outcome.out = flags.failures;
    }
  } finally {
    // The rows are in, whatever became of the download.
    report(outcome, flags.json);
  }
  if (failures && !flags.json) await listFailures(server, failures, flags);
  process.exitCode = outcome.exit_code;
}

async function listFailures(server: Server, path: string, flags: ImportFlags): Promise<void> {
  const { items, total } = await server.json<Page<Failure>>(`${path}?page_size=${FAILURES_SHOWN}`);
  for (const { row, errors } of items) remark(`  Row ${row}: ${errors.map(({ message }) => message).join(' ')}`);
  if (total === items.length) return;
  remark(`  … and ${total - items.length} more${flags.failures ? '' : '. --failures FILE.xlsx saves them all'}.`);
}
