import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { handInOptions, Refusal, type Sql, text } from '#contract';
import { FileStore, type TaskRow } from '#platform';
import { validated } from '../http/validation.js';
import { viewerOf } from '../http/viewer.js';
import type { Caller } from '../identity/index.js';
import { Intake } from '../intake/intake.js';
import { keepIfOwned } from '../intake/keep-if-owned.js';
import { type Options, optionsOfForm } from '../intake/options.js';
import type { Upload } from '../intake/upload-storage.js';
import { idempotencyKeyOf } from '../intake/upload.controller.js';
import { Rounds } from './rounds.js';

export interface Handing {
  split: TaskRow;
  upload: Upload | undefined;
  request: Request;
  caller: Caller;
  /** For a link: its one part, and a last check, which sees the new task. */
  link?: { part: number; admit: (sql: Sql) => Promise<void> };
}

/** Queues a returned file to be checked. The task is the split's owner's, whoever hands it in. */
@Injectable()
export class HandIn {
  constructor(
    private readonly intake: Intake,
    private readonly files: FileStore,
    private readonly rounds: Rounds,
  ) {}

  take({ split, upload, request, caller, link }: Handing): Promise<TaskRow> {
    return keepIfOwned(this.files, upload ? [upload.key] : [], async () => {
      if (!upload) throw new Refusal('invalid_request', text('file_missing'));
      const given = validated<Options>(handInOptions, optionsOfForm('return', request.body as Options));
      await this.rounds.requireOpen(split);
      return this.intake.start({
        ...{ kind: 'return', upload, caller, parent: split, owner: split },
        options: { ...given, queue: true, ...(link && { part: link.part }) },
        language: viewerOf(request).language,
        // Keys are the owner's own, so a link can neither use nor probe them.
        idempotencyKey: link ? undefined : idempotencyKeyOf(request),
        admit: link?.admit,
      });
    });
  }
}
