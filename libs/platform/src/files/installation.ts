/**
 * The sweep deletes the files that its database does not know, which is right only if it is the store's own database,
 * and as new as the store. So the store carries a mark: the database's id, and its newest task.
 */
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { counted, type Sql } from '#contract';
import { isDiskFull, isOutage } from '../database/outage.js';
import { log } from '../process/log.js';
import { StartupError } from '../settings.js';
import { type FileStore, MissingFileError } from './file-store.js';
import { MARK_KEY } from './keys.js';

/** It names more than one task only while several databases write to the store, so that each lacks one. */
const markSchema = z.object({ installation: z.uuid(), tasks: z.array(z.uuid()) });
type Mark = z.infer<typeof markSchema>;

/** Not a password, or a file that was never finished: nobody can miss those. */
const UPLOAD_OR_RESULT = /^(inputs\/[0-9a-f-]{36}|results\/[0-9a-f-]{36}-\d+)$/;

const STRANGERS = `
  SELECT key FROM unnest($1::text[]) listed (key)
  WHERE key LIKE 'inputs/%' AND NOT EXISTS (SELECT FROM tasks WHERE input_key = key)
    AND NOT EXISTS (SELECT FROM task_files WHERE task_files.key = listed.key)
  UNION ALL
  SELECT key FROM unnest($1::text[]) key
  WHERE key LIKE 'results/%' AND NOT EXISTS (SELECT FROM tasks WHERE id::text = substr(key, 9, 36))`;

interface Comparison {
  /** Why this database may not delete the store's files. */
  conflict?: string;
  /** What the mark must become, for the files of this database to be safe from any other. */
  newMark?: Mark;
}

export class Installation {
  private hasMadeTask = false;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private isNoteWaiting = false;

  constructor(
    private readonly sql: Sql,
    private readonly files: FileStore,
  ) {}

  /** A store that is away or full does not stop the start, since each sweep confirms it again. */
  static async open(sql: Sql, files: FileStore): Promise<Installation> {
    const installation = new Installation(sql, files);
    await installation.confirm().catch((error: Error) => {
      if (error instanceof StartupError) throw error;
      if (isOutage(error) || isDiskFull(error)) return;
      throw new StartupError(
        `Cannot keep ${MARK_KEY} in ${files.place} (${error.message}): let Sheetmill read and write there.`,
      );
    });
    return installation;
  }

  /** Brings the mark up to date, and fails unless the store is this database's. */
  confirm(): Promise<void> {
    const turn = this.lastTurn.then(async () => {
      this.isNoteWaiting = false;
      const { conflict, newMark } = await this.compare();
      if (newMark && (!conflict || this.hasMadeTask)) await this.write(newMark);
      if (conflict) throw new StartupError(conflict);
    });
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  /** Call it once a task is committed. Nobody waits for it, and a burst of tasks makes few writes. */
  noteNewTask(): void {
    this.hasMadeTask = true;
    if (this.isNoteWaiting) return;
    this.isNoteWaiting = true;
    this.confirm().catch((err: unknown) =>
      log.warn({ err }, 'The file store could not be confirmed as this database’s'),
    );
  }

  /** What a start would say. It changes nothing. */
  async conflict(): Promise<string | undefined> {
    return (await this.compare()).conflict;
  }

  /** The stored uploads and results of tasks that this database has never had. */
  async strangers(): Promise<string[]> {
    const keys: string[] = [];
    for await (const { key } of this.files.list()) if (UPLOAD_OR_RESULT.test(key)) keys.push(key);
    return (await this.sql.query<{ key: string }>(STRANGERS, [keys])).map(({ key }) => key);
  }

  /** Takes the store, under a new id that shuts out every copy of this database too. */
  async adopt(): Promise<void> {
    await this.sql.query('WITH old AS (DELETE FROM installation) INSERT INTO installation DEFAULT VALUES');
    await this.write((await this.askDatabase([])).own);
  }

  /** A store in which no task was ever made is free for a restore, like a database that was never used. */
  async releaseIfUnused(): Promise<void> {
    const mark = await this.read();
    if (typeof mark === 'object' && mark.tasks.length === 0) await this.files.delete(MARK_KEY);
  }

  private async compare(): Promise<Comparison> {
    const { place } = this.files;
    let mark = await this.read();
    if (mark === 'missing') {
      const { length } = await this.strangers();
      // Another process may have marked the store meanwhile, and be storing an upload whose row is still to come.
      mark = await this.read();
      if (mark === 'missing') {
        if (length === 0) return { newMark: (await this.askDatabase([])).own };
        return refusing(`${place} holds ${counted(length, 'file')} that this database does not know`);
      }
    }
    if (mark === 'damaged') return refusing(`${MARK_KEY} in ${place} is damaged`);

    const { own, lacking } = await this.askDatabase(mark.tasks);
    const tasks = [...lacking, ...own.tasks];
    const newMark = tasks.join() === mark.tasks.join() ? undefined : { ...mark, tasks };
    if (mark.installation !== own.installation) {
      return { newMark, ...refusing(`The files in ${place} belong to another database`) };
    }
    if (lacking.length === 0) return { newMark };
    return { newMark, ...refusing(`This database is older than the files in ${place}, or shares them with another`) };
  }

  private async askDatabase(tasks: string[]): Promise<{ own: Mark; lacking: string[] }> {
    const [{ lacking, ...own }] = await this.sql.query<Mark & { lacking: string[] }>(
      `SELECT (SELECT id FROM installation) AS installation,
              ARRAY(SELECT id::text FROM tasks ORDER BY tasks.created_at DESC, tasks.id DESC LIMIT 1) AS tasks,
              ARRAY(SELECT named::text FROM unnest($1::uuid[]) named
                    WHERE NOT EXISTS (SELECT FROM tasks WHERE id = named)) AS lacking`,
      [tasks],
    );
    return { own, lacking };
  }

  private async read(): Promise<Mark | 'missing' | 'damaged'> {
    try {
      return markSchema.safeParse(JSON.parse(await text(await this.files.get(MARK_KEY)))).data ?? 'damaged';
    } catch (error) {
      if (error instanceof MissingFileError) return 'missing';
      if (error instanceof SyntaxError) return 'damaged';
      throw error;
    }
  }

  private write(mark: Mark): Promise<void> {
    return this.files.put(MARK_KEY, Readable.from([Buffer.from(JSON.stringify(mark))]));
  }
}

const refusing = (cause: string): Comparison => ({
  conflict: `${cause}, so Sheetmill deletes nothing there: set DATABASE_URL as it was when the files were stored, give this database a SHEETMILL_DATA or SHEETMILL_S3_URL of its own, or hand the files to it with the command sheetmill adopt.`,
});
