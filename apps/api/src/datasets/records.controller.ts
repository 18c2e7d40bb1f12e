import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { type DatasetRecord, type Page, pageOf, type RecordQuery, recordQuery, recordSchema } from '#contract';
import { deleteRecord, pageOfRecords, presentRecord } from '#datasets';
import { Database } from '#platform';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { Datasets } from './datasets.js';

const mayDelete = ({ role, id }: Caller, creatorId: string | null): boolean => role === 'admin' || id === creatorId;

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

  @Delete(':key')
  @Operation({
    id: 'deleteRecord',
    summary: 'Delete a record',
    description:
      'For an admin, or whoever created it. `key` is the record’s `_key`: the key’s value, or a JSON array for a key of several fields.',
    refusals: ['forbidden'],
  })
  async remove(@Param('name') name: string, @Param('key') key: string, @CurrentCaller() caller: Caller): Promise<void> {
    await this.datasets.open(caller, name, 'import');
    const deleter = { name: caller.name, mayDelete: (creatorId: string | null) => mayDelete(caller, creatorId) };
    await this.database.transaction((sql) => deleteRecord(sql, name, key, deleter));
  }
}
