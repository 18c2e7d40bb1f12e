import {
  type Checkpoint,
  type DatabaseJobContext,
  type Job,
  JobError,
  type Sql,
  text,
  type UndoOptions,
} from '#contract';
import type { Numbered } from '#platform/tasks/task-items';
import { countedOn, outcomeOf, type Place, zeroCounts } from '../ledger/counts.js';
import {
  type Change,
  type FailedRow,
  forget,
  note,
  noteFailures,
  recall,
  recallAll,
  type RowError,
} from '../ledger/ledger.js';
import { unmendFailures } from '../ledger/mending.js';
import { without } from '../ledger/row-ranges.js';
import { commitAroundRefusals } from '../records/refusals.js';
import { requireDataset, lockDataset } from '../schema/catalog.js';
import type { Definition } from '../schema/definition.js';
import { undoBatch, type Undoing } from './undo-batch.js';
import { countChanges } from './undo-plan.js';

interface UndoPlace extends Place {
  total: number;
}

async function begin(sql: Sql, { key }: Definition, taskId: string, importId: string): Promise<Checkpoint<UndoPlace>> {
  const total = await countChanges(sql, importId);
  if (total === 0) throw new JobError('no_data_rows', text('undo_nothing'));
  const columns = key.map(({ name, title }) => ({ title, letter: null, field: name }));
  await note(sql, taskId, 'source', { sheet: '', columns });
  return { result: zeroCounts('removed', 'restored', 'released'), state: { lastRow: 0, total } };
}

/** Strikes what was undone from the import's ledger, so that a second undo or a retry finds only what is left. */
async function strikeOff(sql: Sql, importId: string, batch: number, undoings: Undoing[]): Promise<void> {
  const undone = new Set(undoings.filter(({ outcome }) => outcome !== 'failed').map(({ change: [row] }) => row));
  if (undone.size === 0) return;
  const left = (await recall(sql, importId, 'changes', batch))?.filter(([row]) => !undone.has(row)) ?? [];
  await (left.length > 0 ? note(sql, importId, 'changes', left, batch) : forget(sql, importId, 'changes', batch));
  const imported = (await recall(sql, importId, 'imported', batch)) ?? [];
  await note(sql, importId, 'imported', without(imported, [...undone]), batch);
  await unmendFailures(sql, importId, batch, undone);
}

function failuresAmong(undoings: Undoing[], { key }: Definition): Numbered<FailedRow>[] {
  return undoings
    .filter((undoing) => undoing.outcome === 'failed')
    .map(({ change: [row, parts], error }) => ({
      position: row,
      item: { values: Object.fromEntries(key.map(({ name }, at) => [name, parts[at]])), errors: [error] },
    }));
}

export const undoJob: Job<UndoOptions, DatabaseJobContext> = {
  async run(options, context) {
    const { database, task } = context;
    const importId = task.parentId as string;
    const dataset = await requireDataset(database, options.dataset);
    let saved =
      (context.checkpoint as Checkpoint<UndoPlace> | null) ??
      (await context.commit((sql) => begin(sql, dataset, task.id, importId)));
    const { total } = saved.state;

    const report = (): void => {
      const steps = { done: saved.result.total_count, total };
      context.progress({ step: 'writing', phase: text('undo_working', steps), unit: 'rows', ...steps });
    };
    const commit = async (batch: number, changes: Change[], refusal?: RowError): Promise<void> => {
      context.signal.throwIfAborted();
      saved = await context.commit(async (sql) => {
        const current = await lockDataset(sql, dataset.name);
        const undoings: Undoing[] = refusal
          ? [{ change: changes[0], outcome: 'failed', error: refusal }]
          : await undoBatch(sql, current, importId, changes);
        await strikeOff(sql, importId, batch, undoings);
        await noteFailures(sql, task.id, failuresAmong(undoings, current));
        const outcomes = undoings.map(({ outcome }) => outcome);
        const [lastRow] = changes[changes.length - 1];
        return { result: countedOn(saved.result, outcomes), state: { ...saved.state, lastRow } };
      });
      report();
    };

    report();
    for await (const { position, item } of recallAll(database, importId, 'changes', 1)) {
      const changes = item.filter(([row]) => row > saved.state.lastRow);
      if (changes.length === 0) continue;
      await commitAroundRefusals(dataset, changes, (some, refusal) => commit(position, some, refusal));
    }

    const { removed, restored, released, failure_count: failed } = saved.result;
    return outcomeOf(saved.result, text('undo_ended', { removed, restored, released, failed }));
  },
};
