import { Controller, Post } from '@nestjs/common';
import { type Dataset, datasetSchema } from '#contract';
import { resetSampleList, SAMPLE_LIST } from '#datasets';
import { Database } from '#platform';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller, DatasetAccess } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { Datasets } from './datasets.js';

@Controller('sample-list')
@Access('caller')
export class SampleListController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly access: DatasetAccess,
  ) {}

  @Post()
  @Operation({
    id: 'resetSampleList',
    summary: 'Create or empty the dataset for the page’s sample',
    description: `Its name is \`${SAMPLE_LIST}\`. One that an admin has changed keeps its records.`,
    returns: datasetSchema,
    refusals: ['forbidden'],
  })
  async reset(@CurrentCaller() caller: Caller, @CurrentViewer() { language }: Viewer): Promise<Dataset> {
    await this.access.require(caller, SAMPLE_LIST, 'import');
    return this.datasets.present(caller, await this.database.transaction(resetSampleList), language);
  }
}
