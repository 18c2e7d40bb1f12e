import { Controller, Get, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import {
  type Board,
  type BoardFilter,
  boardFilter,
  type BoardQuery,
  boardQuery,
  boardSchema,
  render,
  text,
} from '#contract';
import { XLSX_TYPE } from '#datasets';
import { boardWorkbook, findRecipients, pageOfRecipients } from '#delivery';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { sendWorkbook } from './send-workbook.js';
import { withParts } from './with-parts.js';

@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class RecipientsController {
  constructor(private readonly database: Database) {}

  @Get('recipients')
  @Operation({
    id: 'listRecipients',
    summary: 'List a split’s recipients, in the parts’ order',
    returns: boardSchema,
    refusals: ['wrong_status', 'expired'],
  })
  list(
    @CurrentTask() task: TaskRow,
    @Query({ schema: boardQuery }) query: BoardQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Board> {
    return pageOfRecipients(this.database, withParts(task).id, query, language);
  }

  @Get('recipients.xlsx')
  @Operation({
    id: 'downloadRecipients',
    summary: 'Download a split’s recipients as a workbook',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired'],
  })
  async download(
    @CurrentTask() task: TaskRow,
    @Query({ schema: boardFilter }) filter: BoardFilter,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    const recipients = await findRecipients(this.database, withParts(task).id, filter);
    await sendWorkbook(response, task, render(text('book_recipients'), language), boardWorkbook(recipients, language));
  }
}
