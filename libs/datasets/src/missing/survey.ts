/** Finds the stored records that a file lacks, before the first write, and which of them may be deleted. */
import { type ImportOptions, type Sql, type Text, text } from '#contract';
import type { FileKeys } from '../import/file-keys.js';
import type { ImportRun } from '../import/run.js';
import {
  forgetList,
  type Listed,
  type ListedRun,
  type MissingSurvey,
  note,
  recall,
  type RowError,
} from '../ledger/ledger.js';
import { noteRun, runOf } from '../ledger/listings.js';
import { databaseNow, idOf, keyOf, readDistinct } from '../records/read-records.js';
import { deletionRight, ownerOf } from '../records/rights.js';
import { lookUpWhole, type Stamp } from '../records/write-records.js';
import { stillReferredTo } from '../references/referrers.js';
import type { Value } from '../values/fault.js';

/** Each read of keys may scan the whole table, so they are few. */
const AT_ONCE = { keysRead: 50_000, keys: 10_000, records: 2000 };

export const NOT_YOURS: RowError = { field: null, code: 'forbidden', text: text('record_not_yours') };

export const writtenSince = ({ by }: Stamp): RowError => ({
  field: null,
  code: 'changed_since',
  text: text('missing_changed_since', { by }),
});

/** When the upload was first checked, by this import or by one that it retries. */
async function firstChecked({ context: { database, task } }: ImportRun, now: Date): Promise<Date> {
  const earlier = await database.query<{ at: string }>(
    `SELECT item ->> 'checkedAt' AS at FROM tasks JOIN task_items ON task_id = id AND list = 'survey'
     WHERE NOT expired AND input_key = (SELECT input_key FROM tasks WHERE id = $1)`,
    [task.id],
  );
  return new Date(Math.min(+now, ...earlier.map(({ at }) => Date.parse(at))));
}

/** A few rows may lack a million records, so the shorter of the two sides is stored. */
function byKeys(stored: Value[][], lacking: Value[][], keys: FileKeys, at: Date): ListedRun {
  const count = lacking.length;
  if (count <= stored.length / 2) return { count, keys: lacking };
  return {
    count,
    between: [stored[0], stored.at(-1)!],
    at: at.toISOString(),
    except: stored.filter((key) => keys.has(key)),
  };
}

/** Whole records, each with the reason why it stays, if it does. */
async function judged({ dataset, context, outdated }: ImportRun, keys: Value[][], checkedAt: Date): Promise<Listed[]> {
  const { database, task } = context;
  const owner = await ownerOf(database, task.id);
  const mayDelete = await deletionRight(database, owner);
  const stored = (await lookUpWhole(database, dataset, keys)).filter((record) => record !== undefined);
  // The file's rows may yet name other records, so what the dataset refers to in itself is judged at the end.
  const referred = await stillReferredTo(
    database,
    dataset,
    owner,
    () => [stored.map(({ values }) => values)],
    () => true,
  );
  return stored.map(({ values, stamp, creatorId }) => {
    const isNewer = Date.parse(stamp.at!) > checkedAt.getTime() || outdated?.isNews(stamp);
    const error = isNewer
      ? writtenSince(stamp)
      : mayDelete(creatorId)
        ? referred.get(idOf(keyOf(dataset, values)))
        : NOT_YOURS;
    return { values, updatedAt: stamp.at, errors: error && [error] };
  });
}

async function* storedKeys({ dataset, context }: ImportRun): AsyncGenerator<Value[][]> {
  for (let last: Value[] | undefined = []; last;) {
    const read = await readDistinct(context.database, dataset, dataset.key, AT_ONCE.keysRead, last);
    last = read.at(AT_ONCE.keysRead - 1);
    for (let start = 0; start < read.length; start += AT_ONCE.keys) yield read.slice(start, start + AT_ONCE.keys);
  }
}

async function surveyAnew(run: ImportRun, keys: FileKeys, deletes: boolean, startedAt: Date): Promise<MissingSurvey> {
  const { dataset, context, saved } = run;
  const { database, task } = context;
  const checkedAt = await firstChecked(run, startedAt);
  const survey = { checkedAt: checkedAt.toISOString(), stored: 0, missing: 0, toDelete: 0 };
  let unsaved: { before: number; listed: ListedRun }[] = [];
  let isBegun = false;
  const save = async (last?: (sql: Sql) => Promise<void>): Promise<void> => {
    await context.commit(async (sql) => {
      if (!isBegun) await forgetList(sql, task.id, 'listed:missing');
      for (const { before, listed } of unsaved) await noteRun(sql, task.id, 'missing', before, listed);
      await last?.(sql);
      return saved;
    });
    [unsaved, isBegun] = [[], true];
  };
  const list = async (listed: ListedRun): Promise<void> => {
    unsaved.push({ before: survey.missing, listed });
    survey.missing += listed.count;
    if (survey.missing - unsaved[0].before >= AT_ONCE.records) await save();
  };
  const listWhole = async (lacking: Value[][]): Promise<void> => {
    const records = await judged(run, lacking, checkedAt);
    survey.toDelete += records.filter(({ errors }) => !errors).length;
    await list(runOf(dataset, records));
  };

  const waiting: Value[][] = [];
  for await (const stored of storedKeys(run)) {
    context.signal.throwIfAborted();
    survey.stored += stored.length;
    const lacking = stored.filter((key) => !keys.has(key));
    if (deletes) waiting.push(...lacking);
    else if (lacking.length > 0)
      await list(byKeys(stored, lacking, keys, new Date(+(await databaseNow(database)) + 1)));
    while (waiting.length >= AT_ONCE.records) await listWhole(waiting.splice(0, AT_ONCE.records));
  }
  if (waiting.length > 0) await listWhole(waiting);
  await save((sql) => note(sql, task.id, 'survey', survey));
  return survey;
}

function barToDeleting({ file }: ImportRun): Text | undefined {
  if (file.isPart) return text('missing_file_is_part');
  return file.keys?.unreadable.length ? text('missing_keys_unreadable', { rows: file.keys.unreadable }) : undefined;
}

/** Once the import has written, it goes by what it found before. A file of corrections is no whole list, and lacks nothing. */
export async function surveyMissing(
  run: ImportRun,
  options: ImportOptions,
  startedAt: Date,
): Promise<MissingSurvey | undefined> {
  const { file, context, saved } = run;
  const { database, task } = context;
  const wantsToDelete = options.missing === 'delete';
  const bar = wantsToDelete && barToDeleting(run);
  if (bar) context.warn(bar);

  const earlier = await recall(database, task.id, 'survey');
  if (earlier && (saved.result.total_count > 0 || saved.state.isFinal)) return earlier;
  if (file.keys && (wantsToDelete || !file.source.corrects)) {
    context.progress({ step: 'comparing', phase: text('import_seeking_missing'), unit: 'rows', done: 0, total: 0 });
    return surveyAnew(run, file.keys, wantsToDelete && !bar, startedAt);
  }
  if (earlier) {
    await context.commit(async (sql) => {
      for (const list of ['listed:missing', 'survey'] as const) await forgetList(sql, task.id, list);
      return saved;
    });
  }
  return undefined;
}
