import { type FileStore, isOutage, type TaskRow } from '#platform';

/** The connection broke in mid-query, so the row may have been written all the same. */
const mayHaveCommitted = (error: unknown): boolean =>
  isOutage(error) && (error as NodeJS.ErrnoException).syscall !== 'connect';

/** Deletes a file that was just stored, unless the task that `write` gives names it. In doubt, the sweep decides. */
export async function keepIfOwned(files: FileStore, key: string, write: () => Promise<TaskRow>): Promise<TaskRow> {
  try {
    const task = await write();
    if (task.input_key !== key && task.password_key !== key) await files.discard(key);
    return task;
  } catch (error) {
    if (!mayHaveCommitted(error)) await files.discard(key);
    throw error;
  }
}
