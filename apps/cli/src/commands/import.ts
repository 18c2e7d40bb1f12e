import { resolve } from 'node:path';
import { type Failure, type FailureReason, importOptions, type Page } from '#contract';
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
  listMissing?: string;
}

export async function importFile(file: string, flags: ImportFlags): Promise<void> {
  const options = optionsFrom(flags, importOptions);
  for (const [flag, out] of Object.entries({ '--failures': flags.failures, '--list-missing': flags.listMissing })) {
    if (out && resolve(out) === resolve(file)) {
      throw new CommandError(`${file} would be overwritten: choose another name for ${flag}.`, EXIT.usage);
    }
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
    if (flags.listMissing && outcome.result?.missing !== undefined) {
      await download(server, `/tasks/${outcome.task_id}/missing.xlsx`, flags.listMissing);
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
  const reasons = await server.json<{ items: FailureReason[] }>(`${path}/tally`);
  remark(`  … and ${total - items.length} more${flags.failures ? '' : '. --failures FILE.xlsx saves them all'}.`);
  for (const { field, message, rows, values } of reasons.items.slice(0, FAILURES_SHOWN)) {
    const commonest = values.flatMap(({ value, rows: count }) => (value && count > 1 ? `“${value}” (${count})` : []));
    remark(`  ${rows} × ${[field, message, commonest.join(', ')].filter(Boolean).join(': ')}`);
  }
}
