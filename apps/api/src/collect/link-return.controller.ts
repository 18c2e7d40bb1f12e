import { posix } from 'node:path';
import {
  type CanActivate,
  Controller,
  type ExecutionContext,
  Get,
  Inject,
  Injectable,
  Post,
  Req,
  UploadedFile,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { FileInterceptor } from '@nestjs/platform-express';
import type { Request } from 'express';
import {
  handInOptions,
  LINK_RETURNS,
  type LinkReturn,
  linkReturnSchema,
  Refusal,
  render,
  type Sql,
  type Task,
  taskSchema,
  text,
} from '#contract';
import type { OpenLink } from '#delivery';
import { Database, MEGABYTE, SETTINGS, type Settings, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentLink, linkOf } from '../identity/index.js';
import { UploadLimitInterceptor } from '../intake/upload-limit.interceptor.js';
import { limitUpload, type Upload } from '../intake/upload-storage.js';
import { Operation } from '../openapi/operation.js';
import { presentTask } from '../tasks/present-task.js';
import { pageOfFindings } from './findings.js';
import { HandIn } from './hand-in.js';
import { Rounds } from './rounds.js';

const FINDINGS_SHOWN = 200;
const OF_THE_ROUND = `FROM tasks WHERE parent_id = $1 AND kind = 'return' AND NOT expired`;

const STATUSES: Partial<Record<TaskRow['status'], NonNullable<LinkReturn['latest']>['status']>> = {
  queued: 'checking',
  running: 'checking',
  success: 'taken',
  partial_success: 'problems',
};

const mostBytesOf = ({ part }: OpenLink, { limits }: Settings): number =>
  Math.min(
    limits.uploadBytes,
    Math.max(LINK_RETURNS.bytes, Math.ceil((LINK_RETURNS.timesItsPart * part.bytes) / MEGABYTE) * MEGABYTE),
  );

/** Counted by part, so that a new link brings no new allowance. */
async function uploadsLeft(sql: Sql, { task, number }: OpenLink): Promise<number> {
  const [{ count }] = await sql.query<{ count: number }>(
    `SELECT count(*)::integer AS count ${OF_THE_ROUND} AND (options->>'part')::integer = $2`,
    [task.id, number],
  );
  return LINK_RETURNS.most - count;
}

const usedUp = (): Refusal => new Refusal('quota_exceeded', text('returns_used_up', { most: LINK_RETURNS.most }));

/** Refuses before a byte is stored. */
@Injectable()
class LinkUploadGuard implements CanActivate {
  constructor(
    private readonly database: Database,
    private readonly rounds: Rounds,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<true> {
    const request = context.switchToHttp().getRequest<Request>();
    const link = linkOf(request);
    await this.rounds.requireOpen(link.task);
    if ((await uploadsLeft(this.database, link)) <= 0) throw usedUp();
    limitUpload(request, mostBytesOf(link, this.settings));
    return true;
  }
}

/** A recipient hands their part in, and learns what became of it. */
@Controller('link/return')
@Access('link')
export class LinkReturnController {
  constructor(
    private readonly database: Database,
    private readonly rounds: Rounds,
    private readonly handIn: HandIn,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @Operation({
    id: 'getLinkedReturn',
    summary: 'Say when a link’s part is due, and what was found in its last return',
    returns: linkReturnSchema,
    refusals: ['wrong_status'],
  })
  async describe(@CurrentLink() link: OpenLink, @CurrentViewer() viewer: Viewer): Promise<LinkReturn> {
    const { due_date, closed } = await this.rounds.of(link.task);
    const [latest] = await this.database.query<TaskRow | undefined>(
      `SELECT * ${OF_THE_ROUND} AND (coalesce(options->>'part', result->>'part'))::integer = $2 ORDER BY created_at DESC LIMIT 1`,
      [link.task.id, link.number],
    );
    return {
      ...{ due_date, closed },
      upload_bytes: mostBytesOf(link, this.settings),
      uploads_left: Math.max(0, await uploadsLeft(this.database, link)),
      latest: latest ? await this.present(latest, link, viewer) : null,
    };
  }

  @Post()
  @UseGuards(LinkUploadGuard)
  @UseInterceptors(UploadLimitInterceptor, FileInterceptor('file'))
  @Operation({
    id: 'returnLinkedPart',
    summary: 'Hand in the part that a link opens',
    description: 'The task belongs to the split’s owner. The link follows it at `GET /link/return`.',
    status: 202,
    upload: handInOptions,
    returns: taskSchema,
    refusals: ['wrong_status', 'expired', 'file_too_large', 'quota_exceeded', 'queue_full'],
  })
  async create(
    @CurrentLink() link: OpenLink,
    @UploadedFile() upload: Upload | undefined,
    @Req() request: Request,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Task> {
    const { task: split, number } = link;
    const caller: Caller = {
      id: split.owner_id,
      name: `link ${number}`,
      role: 'guest',
      credential: { kind: 'guest', id: link.digest },
    };
    // Uploads that began together each passed the guard.
    const admit = async (sql: Sql): Promise<void> => {
      await sql.query('SELECT FROM recipients WHERE task_id = $1 AND number = $2 FOR NO KEY UPDATE', [
        split.id,
        number,
      ]);
      if ((await uploadsLeft(sql, link)) < 0) throw usedUp();
    };
    const task = await this.handIn.take({ split, upload, request, caller, link: { part: number, admit } });
    return { ...presentTask(task, viewer), created_by: caller.name };
  }

  /** A link alone does not open a protected part, and a file that the owner dropped may hold anybody's words. */
  private async present(task: TaskRow, { part }: OpenLink, { language }: Viewer): Promise<LinkReturn['latest']> {
    const cameByLink = 'part' in task.options;
    const file = cameByLink ? (task.file_name ?? '') : posix.basename(part.file);
    const page = { page: 1, page_size: FINDINGS_SHOWN };
    const { items } = await pageOfFindings(this.database, task.id, page, language, cameByLink && !part.encrypted);
    const { code, params } = task.message ?? text('return_checking', { file });
    return {
      status: STATUSES[task.status] ?? 'refused',
      file_name: file,
      at: task.created_at.toISOString(),
      message: render({ code, params: { ...params, file } }, language),
      needs_password: task.message?.code === 'return_locked',
      findings: items,
    };
  }
}
