import { Body, Controller, Get, Param, Patch, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import {
  type AddressChange,
  addressChange,
  type Board,
  type BoardFilter,
  boardFilter,
  type BoardQuery,
  boardQuery,
  boardSchema,
  partNumber,
  type Recipient,
  recipientSchema,
  Refusal,
  render,
  text,
} from '#contract';
import { XLSX_TYPE } from '#datasets';
import { boardWorkbook, changeAddress, findRecipients, pageOfRecipients, presentRecipient } from '#delivery';
import { Database, type TaskRow } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { sendWorkbook } from './send-workbook.js';
import { recipientsOf, withParts } from './with-parts.js';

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

  @Patch('recipients/:number')
  @Operation({
    id: 'changeAddress',
    summary: 'Correct a recipient’s address',
    description: 'The recipient is `waiting` again, and the links that were mailed to the old address stop working.',
    returns: recipientSchema,
    refusals: ['wrong_status', 'expired', 'conflict'],
  })
  async correct(
    @CurrentTask() task: TaskRow,
    @Param('number', { schema: z.coerce.number().pipe(partNumber) }) number: number,
    @Body({ schema: addressChange }) { email }: AddressChange,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Recipient> {
    const isChanged = await this.database.transaction((sql) => changeAddress(sql, withParts(task).id, number, email));
    const [recipient] = await recipientsOf(this.database, task, [number]);
    if (!isChanged) throw new Refusal('conflict', text('mail_going_out'));
    return presentRecipient(recipient, language);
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
