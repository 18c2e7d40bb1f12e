import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { GUEST_PREFIX, type LinkedPart, linkedPartSchema } from '#contract';
import { noteOpened, type OpenLink } from '#delivery';
import { Database, FileStore } from '#platform';
import { ADMIN_KEY_ID } from '#platform/accounts/index';
import { Access, CurrentLink } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { downloadOfPart, sendFile } from '../tasks/send-file.js';

/** What a recipient can reach. */
@Controller('link')
@Access('link')
export class LinkedPartController {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
  ) {}

  @Get()
  @Operation({ id: 'getLinkedPart', summary: 'Say what a link opens', returns: linkedPartSchema })
  describe(@CurrentLink() { task, part }: OpenLink): LinkedPart {
    const isNameless = task.owner_id === ADMIN_KEY_ID || task.owner_name.startsWith(GUEST_PREFIX);
    return {
      sender: isNameless ? null : task.owner_name,
      file: downloadOfPart(task.result_key, part).name,
      bytes: part.bytes,
      protected: part.encrypted ?? false,
      fill_in: task.options.fill_in !== undefined,
      expires_at: task.expires_at.toISOString(),
    };
  }

  @Get('download')
  @Operation({
    id: 'downloadLinkedPart',
    summary: 'Download the part that a link opens',
    description: 'Only this counts as opened.',
    returns: 'application/octet-stream',
    refusals: ['range_not_satisfiable'],
  })
  download(@CurrentLink() link: OpenLink, @Res() response: Response): Promise<void> {
    const download = downloadOfPart(link.task.result_key, link.part);
    return sendFile(response, this.files, download, () => noteOpened(this.database, link));
  }
}
