import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { Inject, Injectable } from '@nestjs/common';
import {
  type Kind,
  type Language,
  type Priority,
  Refusal,
  type RetryRequest,
  type Sql,
  text,
  type Text,
} from '#contract';
import {
  addExtraFiles,
  afterAnswer,
  answersToKeep,
  Database,
  type ExtraFile,
  extraFilesOf,
  FileStore,
  MEGABYTE,
  newPasswordKey,
  type NewTask,
  OwnerAccess,
  SETTINGS,
  type Settings,
  takingBack,
  TaskRepository,
  type TaskRow,
  urgencyOf,
} from '#platform';
import type { Caller } from '../identity/index.js';
import { keepIfOwned } from './keep-if-owned.js';
import { KindRules } from './kind-rules.js';
import { changedOptions, checkOptions, type Options, refuseLateChanges, rewound } from './options.js';
import { TaskActive } from './task-active.js';
import type { Upload } from './upload-storage.js';

export interface TaskRequest {
  kind: Kind;
  options: Options;
  caller: Caller;
  language: Language;
  upload?: Upload;
  extraUploads?: readonly (Upload & ExtraFile)[];
  idempotencyKey?: string;
  /** The task that this one works on. Its data is kept for as long as this one is active. */
  parent?: TaskRow;
  /** Whose the task is, if not the caller's. */
  owner?: Pick<TaskRow, 'owner_id' | 'owner_name'>;
  /** A last check, in the transaction that creates the task. It refuses by throwing. */
  admit?: (sql: Sql) => Promise<void>;
}

type Alongside = (sql: Sql, task: TaskRow) => Promise<void>;

const bytesOf = (uploads: readonly Upload[]): number => uploads.reduce((sum, { size }) => sum + size, 0);

/** Keeps the parent from expiring until the child is there to be seen. */
async function holdParent(sql: Sql, { id }: TaskRow): Promise<void> {
  const held = await sql.query('SELECT FROM tasks WHERE id = $1 AND NOT expired FOR SHARE', [id]);
  if (held.length === 0) throw new Refusal('expired', text('expired'));
}

function checkIsAsking({ status, question }: TaskRow): void {
  if (status !== 'action_required' || !question) throw new Refusal('wrong_status', text('not_asking'));
}

const withoutPassword = (options: Options): Options => ({ ...options, password: undefined });

const urgencyFor = ({ priority }: Options, { role }: Caller): number =>
  urgencyOf(priority as Priority | undefined, role === 'admin');

/** Everything that puts a task in the queue. It checks options and limits, and never opens a file. */
@Injectable()
export class Intake {
  constructor(
    private readonly database: Database,
    private readonly tasks: TaskRepository,
    private readonly files: FileStore,
    private readonly rules: KindRules,
    private readonly access: OwnerAccess,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async start(request: TaskRequest): Promise<TaskRow> {
    const { kind, options, caller, language, upload, extraUploads = [], idempotencyKey, parent, admit } = request;
    const { owner_id, owner_name } = request.owner ?? { owner_id: caller.id, owner_name: caller.name };
    const uploads = upload ? [upload, ...extraUploads] : [];
    const draft: NewTask = {
      kind,
      options: await this.expanded({ kind, owner_id }, options),
      language,
      owner_id,
      owner_name,
      parent_id: parent?.id,
      file_name: upload?.name ?? parent?.file_name,
      input_key: upload?.key,
      input_bytes: bytesOf(uploads),
      idempotency_key: idempotencyKey,
    };
    const alongside: Alongside = async (sql, task) => {
      if (parent) await holdParent(sql, parent);
      await addExtraFiles(sql, task.id, extraUploads);
      await admit?.(sql);
    };
    return this.create(draft, caller, {
      uploads,
      alongside: parent || admit || extraUploads.length > 0 ? alongside : undefined,
    });
  }

  /** A new task for the same owner, from the same stored file. */
  async retry(task: TaskRow, request: RetryRequest, caller: Caller): Promise<TaskRow> {
    const { options = {}, fixes = [], replacements = [], back_to } = request;
    const { inherit, forOneRun = [] } = this.rules.of(task.kind);
    if (!task.finished_at) throw new Refusal('wrong_status', text('not_ended'));
    if (fixes.length + replacements.length > 0 && !inherit)
      throw new Refusal('invalid_request', text('fixes_not_taken'));
    const parent = await this.parentOfRetry(task);

    const start = back_to === undefined ? task : rewound(task, back_to);
    const changes = {
      ...Object.fromEntries(['confirm', ...forOneRun].map((name) => [name, null])),
      ...(await this.expanded(task, options)),
    };
    const changed = (before: Options): Options => changedOptions({ options: before, question: null }, changes);
    const { kind, owner_id, owner_name, language, file_name, input_key, input_bytes } = task;
    const answers = answersToKeep(start.answers, start.options, changed(start.options));
    const draft: NewTask = {
      ...{ kind, owner_id, owner_name, language, file_name, input_key, input_bytes },
      parent_id: parent.id,
      options: changed(start.options),
      answers: answers.map((one) => ({ ...one, options: withoutPassword(changed(one.options)) })),
    };
    const extraFiles = await extraFilesOf(this.database, task.id);
    const alongside: Alongside = async (sql, child) => {
      await holdParent(sql, parent);
      await addExtraFiles(sql, child.id, extraFiles);
      await inherit?.(sql, parent, child, request);
    };
    return this.create(draft, caller, { alongside });
  }

  /** Why the task cannot be run again, whatever options its retry is given. */
  async obstacleToRetry(task: TaskRow, caller: Caller): Promise<Text | undefined> {
    try {
      await this.parentOfRetry(task);
      await this.admit(task, caller);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.text;
      throw error;
    }
  }

  private async parentOfRetry(task: TaskRow): Promise<TaskRow> {
    const { worksOnParent } = this.rules.of(task.kind);
    const parent = worksOnParent && task.parent_id ? await this.tasks.find(task.parent_id) : task;
    if (!parent || parent.expired) throw new Refusal('expired', text('expired'));
    return parent;
  }

  /** With `asksAgain`, an answer that the job cannot work with brings the question back instead of ending the task. */
  async answer(task: TaskRow, changes: Options, caller: Caller, asksAgain = false): Promise<TaskRow> {
    checkIsAsking(task);
    refuseLateChanges(task, changes);
    const { options, password } = checkOptions(task.kind, changedOptions(task, await this.expanded(task, changes)));
    await this.admit({ ...task, options }, caller);

    const answer = password === undefined ? changes : { ...changes, password: '…' };
    const { fallback, ...kept } = afterAnswer(task, withoutPassword(changes), options);
    const answered = await this.withPassword(password, async (key) => {
      const urgency = 'priority' in changes ? urgencyFor(options, caller) : task.urgency;
      const { language } = task;
      const password_key = key ?? task.password_key;
      const set = { ...kept, options, urgency, language, password_key, fallback: asksAgain ? fallback : null };
      return this.requeue(task, set, { actor: caller.name, answer });
    });
    if (answered.password_key !== task.password_key) await this.files.discard(task.password_key);
    return answered;
  }

  /** Takes an answer back, with all later ones, so that its question is asked again. */
  async back(task: TaskRow, to: number | undefined, caller: Caller): Promise<TaskRow> {
    checkIsAsking(task);
    const { options, answers } = rewound(task, to);
    await this.admit({ ...task, options }, caller);
    const { warnings, urgency, password_key, language } = task;
    return this.requeue(
      task,
      { options, answers, warnings, urgency, password_key, language, fallback: null },
      { actor: caller.name, answer: takingBack(task.options, options) },
    );
  }

  private async requeue(...answered: Parameters<TaskRepository['answer']>): Promise<TaskRow> {
    const queued = await this.tasks.answer(...answered);
    if (!queued) throw new Refusal('wrong_status', text('not_asking'));
    return queued;
  }

  private async expanded({ kind, owner_id }: Pick<TaskRow, 'kind' | 'owner_id'>, given: Options): Promise<Options> {
    return (await this.rules.of(kind).expand?.(owner_id, given)) ?? given;
  }

  private async create(
    given: NewTask,
    caller: Caller,
    { uploads = [], alongside }: { uploads?: readonly Upload[]; alongside?: Alongside },
  ): Promise<TaskRow> {
    const { options, password } = checkOptions(given.kind, given.options);
    const draft: NewTask = { ...given, options, urgency: urgencyFor(options, caller) };
    await this.admit(draft, caller);
    if (draft.idempotency_key) {
      const digests = uploads.map(({ sha256 }) => sha256);
      const request = JSON.stringify([
        draft.kind,
        draft.file_name,
        options,
        ...digests,
        ...(draft.parent_id ? [draft.parent_id] : []),
      ]);
      draft.request_digest = createHash('sha256').update(request).digest('hex');
    }

    const task =
      (await this.tasks.findRepeated(draft)) ??
      (await this.withPassword(password, async (password_key) => {
        await this.checkRoom(draft, bytesOf(uploads));
        const creation = await this.tasks.create({ ...draft, password_key }, caller.name, alongside);
        if (creation.outcome === 'slot_taken') throw new TaskActive(creation.task);
        return creation.task;
      }));
    if (task.request_digest !== (draft.request_digest ?? null)) {
      throw new Refusal('idempotency_conflict', text('idempotency_conflict'));
    }
    return task;
  }

  /** An admin may answer or retry someone else's task, which then runs with its owner's access, not the admin's. */
  private async admit(task: NewTask, caller: Caller): Promise<void> {
    await this.rules.of(task.kind).admit?.(caller, task.options);
    const bar = task.owner_id !== caller.id && (await this.access.barToRunning(task));
    if (bar)
      throw new Refusal('forbidden', text('owner_barred', { name: task.owner_name, disabled: bar === 'disabled' }));
  }

  async checkRoom({ kind, owner_id }: NewTask, newBytes: number): Promise<void> {
    const { limits } = this.settings;
    const { waitingTasks, ownerBytes } = await this.tasks.usage(owner_id);
    if (waitingTasks >= limits.waitingTasks)
      throw new Refusal('queue_full', text('queue_full', { tasks: waitingTasks }));
    if (!this.rules.of(kind).storesNoFile && ownerBytes + newBytes > limits.quotaBytes) {
      throw new Refusal('quota_exceeded', text('quota_exceeded', { megabytes: limits.quotaBytes / MEGABYTE }));
    }
  }

  /** A password is stored beside the files, never in the database. */
  private async withPassword(
    password: string | undefined,
    write: (key?: string) => Promise<TaskRow>,
  ): Promise<TaskRow> {
    if (password === undefined) return write();
    const key = newPasswordKey();
    await this.files.put(key, Readable.from([Buffer.from(password)]));
    return keepIfOwned(this.files, [key], () => write(key));
  }
}
