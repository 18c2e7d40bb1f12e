import { Controller, Get, Query, Res, UseGuards } from '@nestjs/common';
import type { Response } from 'express';
import { changeLogWorkbook, pageOfChanges } from '#collect';
import {
  type Change,
  changeSchema,
  type CombinedFile,
  combinedFileSchema,
  type Finding,
  findingSchema,
  type Kind,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  Refusal,
  render,
  text,
} from '#contract';
import { XLSX_TYPE } from '#datasets';
import { Database, FileStore, pageOfItems, type TaskRow } from '#platform';
import { sendWorkbook } from '../delivery/send-workbook.js';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { CurrentTask, OwnTaskGuard } from '../tasks/own-task.guard.js';
import { sendFile } from '../tasks/send-file.js';
import { pageOfFindings } from './findings.js';

/** Refuses a task of another kind, and one whose lists are not there yet or any more. */
export function ended(task: TaskRow, kind: Kind): TaskRow {
  if (task.kind !== kind) throw new Refusal('wrong_status', text('wrong_kind_of_task'));
  if (!task.finished_at) throw new Refusal('wrong_status', text('not_ended'));
  if (task.expired) throw new Refusal('expired', text('expired'));
  return task;
}

/** What a return, a merge and a combine leave to be read. */
@Controller('tasks/:id')
@Access('caller')
@UseGuards(OwnTaskGuard)
export class CollectListsController {
  constructor(
    private readonly database: Database,
    private readonly files: FileStore,
  ) {}

  @Get('findings')
  @Operation({
    id: 'listFindings',
    summary: 'List what was found in a return, the problems first',
    returns: pageOf(findingSchema),
    refusals: ['wrong_status', 'expired'],
  })
  findings(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Page<Finding>> {
    return pageOfFindings(this.database, ended(task, 'return').id, query, language);
  }

  @Get('returned-file')
  @Operation({
    id: 'downloadReturnedFile',
    summary: 'Download a return as it was handed in',
    returns: 'application/octet-stream',
    refusals: ['wrong_status', 'expired', 'range_not_satisfiable'],
  })
  returnedFile(@CurrentTask() task: TaskRow, @Res() response: Response): Promise<void> {
    const { input_key, input_bytes, file_name } = ended(task, 'return');
    if (!input_key || input_bytes === 0) throw new Refusal('wrong_status', text('no_result_file'));
    return sendFile(response, this.files, { key: input_key, offset: 0, bytes: input_bytes, name: file_name ?? '' });
  }

  @Get('changes')
  @Operation({
    id: 'listChanges',
    summary: 'List the cells that a merge changed, in the workbook’s order',
    returns: pageOf(changeSchema),
    refusals: ['wrong_status', 'expired'],
  })
  changes(@CurrentTask() task: TaskRow, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Change>> {
    return pageOfChanges(this.database, ended(task, 'merge').id, task.result?.cells ?? 0, query);
  }

  @Get('changes.xlsx')
  @Operation({
    id: 'downloadChanges',
    summary: 'Download a merge’s change log as a workbook',
    returns: XLSX_TYPE,
    refusals: ['wrong_status', 'expired'],
  })
  changeLog(
    @CurrentTask() task: TaskRow,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    const chunks = changeLogWorkbook(this.database, ended(task, 'merge').id, task.result?.cells ?? 0, language);
    return sendWorkbook(response, task, render(text('book_changes'), language), chunks);
  }

  @Get('sources')
  @Operation({
    id: 'listCombinedFiles',
    summary: 'List the files of a combine, with the rows that each gave',
    returns: pageOf(combinedFileSchema),
    refusals: ['wrong_status', 'expired'],
  })
  async sources(
    @CurrentTask() task: TaskRow,
    @Query({ schema: pageQuery }) query: PageQuery,
  ): Promise<Page<CombinedFile>> {
    const page = await pageOfItems<CombinedFile>(this.database, ended(task, 'combine').id, 'files', query);
    return { ...page, items: page.items.map(({ item }) => item) };
  }
}
