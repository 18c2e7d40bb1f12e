import { Controller, Post, Req, Res, type Type, UploadedFiles, UseInterceptors } from '@nestjs/common';
import { FileFieldsInterceptor } from '@nestjs/platform-express';
import type { Request, Response } from 'express';
import { z } from 'zod';
import { type Kind, type KindDefinition, KINDS, Refusal, type Task, taskSchema, text } from '#contract';
import { FileStore } from '#platform';
import { validated } from '../http/validation.js';
import { viewerOf } from '../http/viewer.js';
import { Access, callerOf } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { accepted } from './accepted.js';
import { Intake } from './intake.js';
import { keepIfOwned } from './keep-if-owned.js';
import { type Options, optionsOfForm } from './options.js';
import { UploadLimitInterceptor } from './upload-limit.interceptor.js';
import type { Upload } from './upload-storage.js';

const uploadHeaders = z.object({ 'idempotency-key': z.string().min(1).max(255).optional() });

export const idempotencyKeyOf = ({ headers }: Request): string | undefined =>
  validated(uploadHeaders, headers)['idempotency-key'];

function controllerFor(kind: Kind, { route, summary, adminsOnly, files }: NonNullable<KindDefinition['upload']>): Type {
  const fields = Object.entries({ file: { most: 1 }, ...files }).map(([name, { most }]) => ({ name, maxCount: most }));

  @Controller(route)
  @Access(adminsOnly ? 'admin' : 'caller')
  class UploadController {
    constructor(
      private readonly intake: Intake,
      private readonly files: FileStore,
    ) {}

    @Post()
    @UseInterceptors(UploadLimitInterceptor, FileFieldsInterceptor(fields))
    @Operation({
      id: `create${kind[0].toUpperCase()}${kind.slice(1)}`,
      summary,
      status: 202,
      upload: KINDS[kind].options,
      files,
      returns: taskSchema,
      refusals: ['task_active', 'file_too_large', 'quota_exceeded', 'idempotency_conflict', 'queue_full'],
    })
    async create(
      @UploadedFiles() received: Partial<Record<string, Upload[]>> | undefined,
      @Req() request: Request,
      @Res({ passthrough: true }) response: Response,
    ): Promise<Task> {
      const uploads = fields.flatMap(({ name: role }) => (received?.[role] ?? []).map((one) => ({ ...one, role })));
      const keys = uploads.map(({ key }) => key);
      const task = await keepIfOwned(this.files, keys, () => {
        if (!received?.file) throw new Refusal('invalid_request', text('file_missing'));
        return this.intake.start({
          kind,
          upload: uploads[0],
          extraUploads: uploads.slice(1),
          options: optionsOfForm(kind, request.body as Options),
          caller: callerOf(request),
          language: viewerOf(request).language,
          idempotencyKey: idempotencyKeyOf(request),
        });
      });
      return accepted(task, response);
    }
  }
  return UploadController;
}

/** A route for each kind of task that starts from a file. */
export const UPLOAD_CONTROLLERS = Object.entries<KindDefinition>(KINDS).flatMap(([kind, { upload }]) =>
  upload ? controllerFor(kind as Kind, upload) : [],
);
