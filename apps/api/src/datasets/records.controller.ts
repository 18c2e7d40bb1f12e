import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import {
  type DatasetRecord,
  type Page,
  pageOf,
  type RecordEvent,
  recordEventSchema,
  type RecordQuery,
  recordQuery,
  recordSchema,
  type RecordValues,
  recordValues,
} from '#contract';
import {
  addRecord,
  changeRecord,
  deleteRecord,
  historyOf,
  pageOfRecords,
  presentRecord,
  requireRecord,
  type Saved,
} from '#datasets';
import { Database } from '#platform';
import { checkVersion, tagged } from '../http/versions.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { Datasets } from './datasets.js';

const mayDelete = ({ role, id }: Caller, creatorId: string | null): boolean => role === 'admin' || id === creatorId;

/** The same for every reader, so that it can be the record's version. */
function storedOf({ dataset, record }: Saved): Record<string, unknown> {
  const { _can_delete, ...stored } = presentRecord(dataset, record, false);
  return stored;
}

function answerWith(saved: Saved, caller: Caller, mayWrite: boolean, response: Response): DatasetRecord {
  const canDelete = mayWrite && mayDelete(caller, saved.record.creator_id);
  return tagged(response, storedOf(saved), presentRecord(saved.dataset, saved.record, canDelete));
}

@Controller('datasets/:name/records')
@Access('caller')
export class RecordsController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
  ) {}

  @Get()
  @Operation({
    id: 'listRecords',
    summary: 'List or search a dataset’s records, in key order',
    returns: pageOf(recordSchema),
    refusals: ['forbidden'],
  })
  async list(
    @Param('name') name: string,
    @Query({ schema: recordQuery }) query: RecordQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<DatasetRecord>> {
    const dataset = await this.datasets.open(caller, name, 'read');
    const mayWrite = await this.datasets.mayImport(caller, dataset);
    const page = await pageOfRecords(this.database, dataset, query);
    const items = page.items.map((record) =>
      presentRecord(dataset, record, mayWrite && mayDelete(caller, record.creator_id)),
    );
    return { ...page, items };
  }

  @Post()
  @Operation({
    id: 'addRecord',
    summary: 'Add a record',
    description: 'Its values are read and checked as an import’s are. A refusal lists what is wrong as `errors`.',
    status: 201,
    returns: recordSchema,
    refusals: ['forbidden', 'conflict'],
  })
  async add(
    @Param('name') name: string,
    @Body({ schema: recordValues }) values: RecordValues,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<DatasetRecord> {
    await this.datasets.open(caller, name, 'import');
    return answerWith(
      await this.database.transaction((sql) => addRecord(sql, name, values, caller)),
      caller,
      true,
      response,
    );
  }

  @Get(':key')
  @Operation({
    id: 'getRecord',
    summary: 'Read a record, with its `ETag`',
    returns: recordSchema,
    refusals: ['forbidden'],
  })
  async one(
    @Param('name') name: string,
    @Param('key') key: string,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<DatasetRecord> {
    const dataset = await this.datasets.open(caller, name, 'read');
    const record = await requireRecord(this.database, dataset, key);
    return answerWith({ dataset, record }, caller, await this.datasets.mayImport(caller, dataset), response);
  }

  @Patch(':key')
  @Operation({
    id: 'changeRecord',
    summary: 'Correct a record',
    description:
      'Only the fields given change, under the rules of an import. With `If-Match`, a record that has changed since it was read is not overwritten.',
    returns: recordSchema,
    refusals: ['forbidden', 'conflict', 'precondition_failed'],
  })
  async change(
    @Param('name') name: string,
    @Param('key') address: string,
    @Body({ schema: recordValues }) values: RecordValues,
    @CurrentCaller() caller: Caller,
    @Res({ passthrough: true }) response: Response,
  ): Promise<DatasetRecord> {
    await this.datasets.open(caller, name, 'import');
    const saved = await this.database.transaction((sql) =>
      changeRecord(sql, { name, address }, values, caller, (before) => checkVersion(response.req, storedOf(before))),
    );
    return answerWith(saved, caller, true, response);
  }

  @Get(':key/history')
  @Operation({
    id: 'getRecordHistory',
    summary: 'List who changed what in a record, the newest first',
    description: 'It goes back as far as undo data is kept. What was undone is not in it.',
    returns: z.object({ items: z.array(recordEventSchema) }),
    refusals: ['forbidden'],
  })
  async history(
    @Param('name') name: string,
    @Param('key') key: string,
    @CurrentCaller() caller: Caller,
  ): Promise<{ items: RecordEvent[] }> {
    const dataset = await this.datasets.open(caller, name, 'read');
    return { items: await historyOf(this.database, dataset, await requireRecord(this.database, dataset, key)) };
  }

  @Delete(':key')
  @Operation({
    id: 'deleteRecord',
    summary: 'Delete a record',
    description:
      'For an admin, or whoever created it. `key` is the record’s `_key`: the key’s value, or a JSON array for a key of several fields. A record that others refer to is refused.',
    refusals: ['forbidden', 'conflict'],
  })
  async remove(@Param('name') name: string, @Param('key') key: string, @CurrentCaller() caller: Caller): Promise<void> {
    await this.datasets.open(caller, name, 'import');
    await this.database.transaction((sql) => deleteRecord(sql, name, key, caller));
  }
}
