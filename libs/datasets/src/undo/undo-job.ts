import {
  type Checkpoint,
  type DatabaseJobContext,
  type Job,
  JobError,
  type Sql,
  text,
  type UndoOptions,
} from '#contract';
import { Claimants, releaseClaims } from '../ledger/claims.js';
import { countedOn, outcomeOf, type Place, zeroCounts } from '../ledger/counts.js';
import {
  type Change,
  type Deletion,
  forget,
  note,
  noteFailures,
  recall,
  recallAll,
  type RowError,
} from '../ledger/ledger.js';
import { unmendFailures } from '../ledger/mending.js';
import { rowsOf, without } from '../ledger/row-ranges.js';
import { inPresentOrder } from '../records/read-records.js';
import { commitAroundRefusals } from '../records/refusals.js';
import { ownerOf } from '../records/rights.js';
import { rowsToRemoveFirst, rowsToWriteFirst, settleProspects } from '../references/named-first.js';
import { type Newcomer, prospectsOf } from '../references/prospects.js';
import { lockDataset, requireDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import { type Definition, selfReferences } from '../schema/definition.js';
import type { Value } from '../values/fault.js';
import {
  barsToReinstating,
  recordsLeftBy,
  reinstateBatch,
  undoBatch,
  type Undoer,
  type Undoing,
} from './undo-batch.js';
import { countUndoable } from './undo-plan.js';

/** Where records refer to each other, those that were added go only once the updated ones no longer name them. */
type Pass = 'deletions' | 'changes' | 'updates' | 'additions';

interface UndoPlace extends Place {
  total: number;
  /** Those still to end. `lastRow` is of the first. */
  passes?: Pass[];
  /** The import's batch that `lastRow` is in. A later batch may have earlier rows. */
  lastBatch?: number;
}

async function begin(sql: Sql, dataset: Definition, taskId: string, importId: string): Promise<Checkpoint<UndoPlace>> {
  const { changes, claims, deletions } = await countUndoable(sql, importId);
  const total = changes + claims + deletions;
  if (total === 0) throw new JobError('no_data_rows', text('undo_nothing'));
  const columns = dataset.key.map(({ name, title }) => ({ title, letter: null, field: name }));
  await note(sql, taskId, 'source', { sheet: '', columns });
  const passes: Pass[] =
    selfReferences(dataset).length > 0 ? ['deletions', 'updates', 'additions'] : ['deletions', 'changes'];
  return { result: zeroCounts('removed', 'restored', 'released', 'reinstated'), state: { lastRow: 0, total, passes } };
}

/** An entry of the import's ledger, and the batch that it is kept under. */
interface Entry {
  batch: number;
  row: number;
  key: Value[];
}

type Work<Item> = (sql: Sql, current: Definition, some: Item[]) => Promise<Undoing[]>;

/** The rows that were undone, by batch. */
function doneAmong(entries: Entry[], undoings: Undoing[]): Map<number, Set<number>> {
  const done = new Map<number, Set<number>>();
  for (const [at, { batch, row }] of entries.entries()) {
    if (undoings[at].outcome !== 'failed') done.set(batch, (done.get(batch) ?? new Set<number>()).add(row));
  }
  return done;
}

/** Makes a retry of the import run these rows again. */
async function unimport(sql: Sql, importId: string, batch: number, rows: Set<number>): Promise<void> {
  const imported = (await recall(sql, importId, 'imported', batch)) ?? [];
  await note(
    sql,
    importId,
    'imported',
    without(
      imported,
      [...rows].sort((one, other) => one - other),
    ),
    batch,
  );
  await unmendFailures(sql, importId, batch, rows);
}

/** Each commit strikes what it undid from the import's ledger, so that a second undo finds only what is left. */
class Undo {
  constructor(
    private readonly dataset: Definition,
    private readonly undoer: Undoer,
    private readonly context: DatabaseJobContext,
    public saved: Checkpoint<UndoPlace>,
  ) {}

  async run(): Promise<void> {
    this.report();
    const { passes = ['changes'], total } = this.saved.state;
    for (const [at, pass] of passes.entries()) {
      if (at > 0) this.saved = { ...this.saved, state: { total, lastRow: 0, passes: passes.slice(at) } };
      await (pass === 'deletions' ? this.reinstate() : this.takeBack(pass));
    }
    await this.release();
  }

  private async reinstate(): Promise<void> {
    const { dataset, undoer } = this;
    const { database } = this.context;
    const { importId } = undoer;
    const { lastRow } = this.saved.state;
    async function* runs(): AsyncGenerator<(Deletion & Entry)[]> {
      for await (const { position: batch, item } of recallAll(database, importId, 'deletions', 1)) {
        const left = item.records.filter(({ row }) => row > lastRow);
        yield left.map((one) => ({ ...one, batch, values: inPresentOrder(dataset, item.fields, one.values) }));
      }
    }
    const prospects = await prospectsOf(database, dataset, runs, async (some) =>
      (await barsToReinstating(database, dataset, undoer, some)).map((bar) => !bar),
    );
    const work: Work<Deletion & Entry> = async (sql, current, some) => {
      if (!onlyExtends(dataset, current)) throw new JobError('invalid_option', text('import_dataset_changed'));
      const undoings = await reinstateBatch(sql, dataset, undoer, some, prospects);
      for (const [batch, done] of doneAmong(some, undoings)) {
        const { fields, records } = (await recall(sql, importId, 'deletions', batch))!;
        const left = { fields, records: records.filter(({ row }) => !done.has(row)) };
        await (left.records.length > 0
          ? note(sql, importId, 'deletions', left, batch)
          : forget(sql, importId, 'deletions', batch));
      }
      return undoings;
    };
    for (const deletions of await rowsToWriteFirst(prospects, runs)) {
      await this.commitEarly(deletions, work);
      settleProspects(dataset, prospects, deletions);
    }
    for await (const deletions of runs()) {
      await this.commitAll(deletions, work);
      settleProspects(dataset, prospects, deletions);
    }
  }

  private async *changesOf(pass: Pass): AsyncGenerator<(Entry & { change: Change })[]> {
    const { lastRow, lastBatch } = this.saved.state;
    const { database } = this.context;
    for await (const { position: batch, item } of recallAll(database, this.undoer.importId, 'changes', 1)) {
      const isLeft = (row: number): boolean =>
        lastBatch === undefined || batch === lastBatch ? row > lastRow : batch > lastBatch;
      const isDue = ([row, , before]: Change): boolean =>
        isLeft(row) && (pass === 'changes' || (pass === 'additions') === !before);
      yield item.filter(isDue).map((change) => ({ batch, row: change[0], key: change[1], change }));
    }
  }

  private async takeBack(pass: Pass): Promise<void> {
    const { dataset, undoer } = this;
    const { importId } = undoer;
    const work: Work<Entry & { change: Change }> = async (sql, current, some) => {
      const undoings = await undoBatch(
        sql,
        current,
        undoer,
        some.map(({ change }) => change),
      );
      for (const [batch, done] of doneAmong(some, undoings)) {
        const left = (await recall(sql, importId, 'changes', batch))?.filter(([row]) => !done.has(row)) ?? [];
        await (left.length > 0 ? note(sql, importId, 'changes', left, batch) : forget(sql, importId, 'changes', batch));
        await unimport(sql, importId, batch, done);
      }
      return undoings;
    };

    if (pass === 'additions') {
      const { database } = this.context;
      const additions = this.changesOf(pass);
      const byRow = new Map<number, Entry & { change: Change }>();
      async function* leaving(): AsyncGenerator<Newcomer[]> {
        for await (const entries of additions) {
          for (const entry of entries) byRow.set(entry.row, entry);
          const records = await recordsLeftBy(
            database,
            dataset,
            undoer,
            entries.map(({ change }) => change),
          );
          yield records.flatMap((record, at) =>
            'values' in record ? { row: entries[at].row, values: record.values } : [],
          );
        }
      }
      for (const rows of await rowsToRemoveFirst(dataset, leaving()))
        await this.commitEarly(
          rows.map((row) => byRow.get(row)!),
          work,
        );
    }
    for await (const entries of this.changesOf(pass)) await this.commitAll(entries, work);
  }

  private async release(): Promise<void> {
    const { importId } = this.undoer;
    for await (const { position, item } of recallAll(this.context.database, importId, 'claims', 50)) {
      await this.commit(undefined, async (sql) => {
        const rows = rowsOf(item.rows);
        await releaseClaims(sql, importId, position, item);
        await unimport(sql, importId, position, new Set(rows));
        return rows.map((row) => ({ row, key: [], outcome: 'released' }));
      });
    }
  }

  /** What the database refuses fails alone. */
  private async commitAll<Item extends Entry>(items: Item[], work: Work<Item>): Promise<void> {
    if (items.length === 0) return;
    const refused = ({ row, key }: Item, error: RowError): Promise<Undoing[]> =>
      Promise.resolve([{ row, key, outcome: 'failed', error }]);
    await commitAroundRefusals(this.dataset, items, (some, refusal) =>
      this.commit(some.at(-1), (sql, current) => (refusal ? refused(some[0], refusal) : work(sql, current, some))),
    );
  }

  /** Out of their turn. What fails stays in the ledger, and is counted when its turn comes. */
  private async commitEarly<Item extends Entry>(items: Item[], work: Work<Item>): Promise<void> {
    await commitAroundRefusals(this.dataset, items, async (some, refusal) => {
      if (refusal) return;
      await this.commit(undefined, async (sql, current) =>
        (await work(sql, current, some)).filter(({ outcome }) => outcome !== 'failed'),
      );
    });
  }

  private async commit(
    reached: Entry | undefined,
    work: (sql: Sql, current: Definition) => Promise<Undoing[]>,
  ): Promise<void> {
    const { context, saved } = this;
    context.signal.throwIfAborted();
    this.saved = await context.commit(async (sql) => {
      const current = await lockDataset(sql, this.dataset.name);
      const undoings = await work(sql, current);
      const failures = undoings
        .filter((undoing) => undoing.outcome === 'failed')
        .map(({ row, key, error }) => ({
          position: row,
          item: { values: Object.fromEntries(current.key.map(({ name }, at) => [name, key[at]])), errors: [error] },
        }));
      await noteFailures(sql, context.task.id, failures);
      const outcomes = undoings.map(({ outcome }) => outcome);
      return {
        result: countedOn(saved.result, outcomes),
        state: { ...saved.state, ...(reached && { lastRow: reached.row, lastBatch: reached.batch }) },
      };
    });
    this.report();
  }

  private report(): void {
    const steps = { done: this.saved.result.total_count, total: this.saved.state.total };
    this.context.progress({ step: 'writing', phase: text('undo_working', steps), unit: 'rows', ...steps });
  }
}

export const undoJob: Job<UndoOptions, DatabaseJobContext> = {
  async run(options, context) {
    const { database, task } = context;
    const importId = task.parentId as string;
    const dataset = await requireDataset(database, options.dataset);
    const saved =
      (context.checkpoint as Checkpoint<UndoPlace> | null) ??
      (await context.commit((sql) => begin(sql, dataset, task.id, importId)));
    const undoer = {
      taskId: task.id,
      owner: await ownerOf(database, task.id),
      importId,
      claimants: new Claimants(importId),
    };
    const undo = new Undo(dataset, undoer, context, saved);
    await undo.run();

    const { removed, restored, released, reinstated, failure_count: failed } = undo.saved.result;
    return outcomeOf(undo.saved.result, text('undo_ended', { removed, restored, released, reinstated, failed }));
  },
};
