import { type FileStore, isOutage, type TaskRow } from '#platform';

/** The connection broke in mid-query, so the row may have been written all the same. */
const mayHaveCommitted = (error: unknown): boolean =>
  isOutage(error) && (error as NodeJS.ErrnoException).syscall !== 'connect';

/** Deletes files that were just stored, unless the task that `write` gives names the first. In doubt, the sweep decides. */
export async function keepIfOwned(
  files: FileStore,
  keys: readonly string[],
  write: () => Promise<TaskRow>,
): Promise<TaskRow> {
  const discard = (): Promise<unknown> => Promise.all(keys.map((key) => files.discard(key)));
  try {
    const task = await write();
    if (task.input_key !== keys[0] && task.password_key !== keys[0]) await discard();
    return task;
  } catch (error) {
    if (!mayHaveCommitted(error)) await discard();
    throw error;
  }
}
