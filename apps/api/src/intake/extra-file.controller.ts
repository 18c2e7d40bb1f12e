import { Controller, Delete, Param, Post, UploadedFiles, UseGuards, UseInterceptors } from '@nestjs/common';
import { FileFieldsInterceptor } from '@nestjs/platform-express';
import { z } from 'zod';
import { type FileFields, type Kind, type KindDefinition, KINDS, Refusal, text } from '#contract';
import { Database, type ExtraFile, FileStore, replaceExtraFile, type TaskRow, unusedAmong } from '#platform';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { Intake } from './intake.js';
import { UploadLimitInterceptor } from './upload-limit.interceptor.js';
import type { Upload } from './upload-storage.js';

function fieldsOf(kind: Kind): FileFields {
  const { upload }: KindDefinition = KINDS[kind];
  return Object.fromEntries(Object.entries(upload?.files ?? {}).filter(([name]) => name !== 'file'));
}

const ALL_FIELDS = Object.fromEntries(Object.keys(KINDS).flatMap((kind) => Object.entries(fieldsOf(kind as Kind))));

@Controller('tasks/:id/files')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class ExtraFileController {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
    private readonly intake: Intake,
  ) {}

  @Post()
  @UseInterceptors(
    UploadLimitInterceptor,
    FileFieldsInterceptor(Object.keys(ALL_FIELDS).map((name) => ({ name, maxCount: 1 }))),
  )
  @Operation({
    id: 'addTaskFile',
    summary: 'Give a task that is asking a second file, or a corrected one',
    description: 'It takes the place of an earlier file of that field. Then answer, if only with `{}`.',
    upload: z.strictObject({}),
    files: ALL_FIELDS,
    withoutFirstFile: true,
    refusals: ['wrong_status', 'file_too_large', 'quota_exceeded'],
  })
  async add(@CurrentTask() task: TaskRow, @UploadedFiles() received: Record<string, Upload[]> = {}): Promise<void> {
    const uploads = Object.entries(received).map(([role, [{ key, name, size }]]) => ({ role, key, name, size }));
    try {
      const [file] = uploads;
      if (uploads.length !== 1 || !(file.role in fieldsOf(task.kind)))
        throw new Refusal('invalid_request', text('extra_file_not_taken'));
      await this.intake.checkRoom(task, file.size);
      await this.replace(task, file.role, file);
    } catch (error) {
      await this.discardUnused(uploads.map(({ key }) => key));
      throw error;
    }
  }

  @Delete(':field')
  @Operation({
    id: 'removeTaskFile',
    summary: 'Take a second file away from a task that is asking',
    refusals: ['wrong_status'],
  })
  async remove(@CurrentTask() task: TaskRow, @Param('field', { schema: z.string() }) field: string): Promise<void> {
    if (!Object.hasOwn(fieldsOf(task.kind), field)) throw new Refusal('not_found', text('not_found'));
    await this.replace(task, field);
  }

  private async replace({ id }: TaskRow, role: string, file?: ExtraFile): Promise<void> {
    const replaced = await this.database.transaction((sql) => replaceExtraFile(sql, id, role, file));
    if (!replaced) throw new Refusal('wrong_status', text('not_asking'));
    await this.discardUnused(replaced);
  }

  private async discardUnused(keys: readonly string[]): Promise<void> {
    for (const key of await unusedAmong(this.database, keys)) await this.files.discard(key);
  }
}
