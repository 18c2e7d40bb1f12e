import { Controller, Get, Param, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import {
  definitionOf,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  type Part,
  partSchema,
  Refusal,
  type StoredPart,
  text,
} from '#contract';
import { Database, FileStore, findItem, pageOfItems, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from './own-task.guard.js';
import { taskPath } from './present-task.js';
import { type Download, downloadOfPart, sendFile } from './send-file.js';

const downloadQuery = z.object({
  name: z.literal('plain').optional().describe('Leaves the task’s id out of the file’s name'),
});

function resultOf(task: TaskRow, isPlain = definitionOf(task.kind)?.namesItsFile): Download {
  const { id, expired, finished_at, result_key, result_name, result_bytes } = task;
  if (!result_key || !result_name)
    throw new Refusal('wrong_status', text(finished_at ? 'no_result_file' : 'not_ended'));
  if (expired) throw new Refusal('expired', text('expired'));
  const name = isPlain ? result_name : result_name.replace(/(?=(\.\w+)?$)/, `-${id}`);
  return { key: result_key, offset: 0, bytes: result_bytes, name };
}

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class ResultController {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
  ) {}

  @Get('download')
  @Operation({
    id: 'downloadResult',
    summary: 'Download a task’s result',
    description: 'A split’s zip, or an export’s workbook.',
    returns: 'application/octet-stream',
    refusals: ['wrong_status', 'expired', 'range_not_satisfiable'],
  })
  download(
    @CurrentTask() task: TaskRow,
    @Query({ schema: downloadQuery }) query: z.infer<typeof downloadQuery>,
    @Res() response: Response,
  ): Promise<void> {
    return sendFile(response, this.files, query.name ? resultOf(task, true) : resultOf(task));
  }

  @Get('parts')
  @Operation({
    id: 'listParts',
    summary: 'List the parts in a split’s zip',
    returns: pageOf(partSchema),
    refusals: ['wrong_status', 'expired'],
  })
  async parts(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() viewer: Viewer,
  ): Promise<Page<Part>> {
    resultOf(task);
    const page = await pageOfItems<StoredPart>(this.database, task.id, 'parts', query);
    const items = page.items.map(({ position, item: { key, file, rows, bytes, sha256 } }) => ({
      ...{ key, file, rows, bytes, sha256 },
      download_url: `${taskPath(task, viewer)}/parts/${position}`,
    }));
    return { ...page, items };
  }

  @Get('parts/:number')
  @Operation({
    id: 'downloadPart',
    summary: 'Download one part',
    returns: 'application/octet-stream',
    refusals: ['wrong_status', 'expired', 'range_not_satisfiable'],
  })
  async part(
    @CurrentTask() task: TaskRow,
    @Param('number', { schema: z.coerce.number().int().min(1).max(1e9) }) number: number,
    @Res() response: Response,
  ): Promise<void> {
    const { key } = resultOf(task);
    const part = await findItem<StoredPart>(this.database, task.id, 'parts', number);
    if (!part) throw new Refusal('not_found', text('not_found'));
    await sendFile(response, this.files, downloadOfPart(key, part));
  }
}
