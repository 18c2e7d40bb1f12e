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
import { idOf, keyOf, type Values, inPresentOrder } from '../records/read-records.js';
import { commitAroundRefusals } from '../records/refusals.js';
import { ownerOf } from '../records/rights.js';
import { prospectsOf } from '../references/prospects.js';
import { stillReferredTo } from '../references/referrers.js';
import { lockDataset, requireDataset } from '../schema/catalog.js';
import { onlyExtends } from '../schema/change-table.js';
import { type Definition, selfReferences } from '../schema/definition.js';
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

const doneAmong = (undoings: Undoing[]): Set<number> =>
  new Set(undoings.filter(({ outcome }) => outcome !== 'failed').map(({ row }) => row));

/** Makes a retry of the import run these rows again. */
async function unimport(sql: Sql, importId: string, batch: number, rows: Set<number>): Promise<void> {
  const imported = (await recall(sql, importId, 'imported', batch)) ?? [];
  await note(sql, importId, 'imported', without(imported, [...rows]), batch);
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
    const { passes = ['changes'] } = this.saved.state;
    for (const [at, pass] of passes.entries()) {
      if (at > 0) this.saved = { ...this.saved, state: { ...this.saved.state, lastRow: 0, passes: passes.slice(at) } };
      await (pass === 'deletions' ? this.reinstate() : this.takeBack(pass));
    }
    await this.release();
  }

  private async reinstate(): Promise<void> {
    const { dataset, undoer } = this;
    const { database } = this.context;
    const { importId } = undoer;
    const { lastRow } = this.saved.state;
    async function* runs(): AsyncGenerator<Deletion[] & { batch: number }> {
      for await (const { position, item } of recallAll(database, importId, 'deletions', 1)) {
        const left = item.records.filter(({ row }) => row > lastRow);
        yield Object.assign(
          left.map((one) => ({ ...one, values: inPresentOrder(dataset, item.fields, one.values) })),
          { batch: position },
        );
      }
    }
    const prospects = await prospectsOf(database, dataset, runs, async (some) =>
      (await barsToReinstating(database, dataset, undoer, some)).map((bar) => !bar),
    );
    for await (const deletions of runs()) {
      await this.commitAll(
        deletions,
        ({ row, key }) => ({ row, key }),
        async (sql, current, some) => {
          if (!onlyExtends(dataset, current)) throw new JobError('invalid_option', text('import_dataset_changed'));
          const undoings = await reinstateBatch(sql, dataset, undoer, some, prospects);
          const done = doneAmong(undoings);
          const { fields, records } = (await recall(sql, importId, 'deletions', deletions.batch))!;
          const left = { fields, records: records.filter(({ row }) => !done.has(row)) };
          await (left.records.length > 0
            ? note(sql, importId, 'deletions', left, deletions.batch)
            : forget(sql, importId, 'deletions', deletions.batch));
          return undoings;
        },
      );
    }
  }

  private async *changesOf(pass: Pass): AsyncGenerator<{ batch: number; changes: Change[] }> {
    const { lastRow } = this.saved.state;
    const isDue = ([row, , before]: Change): boolean =>
      row > lastRow && (pass === 'changes' || (pass === 'additions') === !before);
    for await (const { position, item } of recallAll(this.context.database, this.undoer.importId, 'changes', 1)) {
      yield { batch: position, changes: item.filter(isDue) };
    }
  }

  /** Tells the added records that this undo will remove, which hold back no other. */
  private async foreseeRemovals(): Promise<(id: string) => boolean> {
    const { dataset, undoer } = this;
    const { database } = this.context;
    const additions = this.changesOf('additions');
    const going = new Set<string>();
    async function* leaving(): AsyncGenerator<Values[]> {
      for await (const { changes } of additions) {
        const records = (await recordsLeftBy(database, dataset, undoer, changes)).filter((one) => 'values' in one);
        for (const { values } of records) going.add(idOf(keyOf(dataset, values)));
        yield records.map(({ values }) => values);
      }
    }
    const staying = await stillReferredTo(database, dataset, undoer.owner, leaving);
    return (id) => going.has(id) && !staying.has(id);
  }

  private async takeBack(pass: Pass): Promise<void> {
    const { importId } = this.undoer;
    const goesLater = pass === 'additions' ? await this.foreseeRemovals() : undefined;
    for await (const { batch, changes } of this.changesOf(pass)) {
      await this.commitAll(
        changes,
        ([row, key]) => ({ row, key }),
        async (sql, current, some) => {
          const undoings = await undoBatch(sql, current, this.undoer, some, goesLater);
          const done = doneAmong(undoings);
          if (done.size === 0) return undoings;
          const left = (await recall(sql, importId, 'changes', batch))?.filter(([row]) => !done.has(row)) ?? [];
          await (left.length > 0
            ? note(sql, importId, 'changes', left, batch)
            : forget(sql, importId, 'changes', batch));
          await unimport(sql, importId, batch, done);
          return undoings;
        },
      );
    }
  }

  private async release(): Promise<void> {
    const { importId } = this.undoer;
    for await (const { position, item } of recallAll(this.context.database, importId, 'claims', 50)) {
      await this.commit(this.saved.state.lastRow, async (sql) => {
        const rows = rowsOf(item.rows);
        await releaseClaims(sql, importId, position, item);
        await unimport(sql, importId, position, new Set(rows));
        return rows.map((row) => ({ row, key: [], outcome: 'released' }));
      });
    }
  }

  /** What the database refuses fails alone. */
  private async commitAll<Item>(
    items: Item[],
    placeOf: (item: Item) => Pick<Undoing, 'row' | 'key'>,
    work: (sql: Sql, current: Definition, some: Item[]) => Promise<Undoing[]>,
  ): Promise<void> {
    if (items.length === 0) return;
    const refused = (item: Item, error: RowError): Promise<Undoing[]> =>
      Promise.resolve([{ ...placeOf(item), outcome: 'failed', error }]);
    await commitAroundRefusals(this.dataset, items, (some, refusal) =>
      this.commit(placeOf(some.at(-1)!).row, (sql, current) =>
        refusal ? refused(some[0], refusal) : work(sql, current, some),
      ),
    );
  }

  private async commit(lastRow: number, work: (sql: Sql, current: Definition) => Promise<Undoing[]>): Promise<void> {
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
      return { result: countedOn(saved.result, outcomes), state: { ...saved.state, lastRow } };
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
