import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import {
  type Dataset,
  datasetSchema,
  type HeaderChoice,
  headerChoice,
  offsetOf,
  type Page,
  pageOf,
  type PageQuery,
  pageQuery,
  render,
  text,
} from '#contract';
import { buildTemplate, referredBy, titleOf, withHeaders, workbookName, XLSX_TYPE } from '#datasets';
import { Database } from '#platform';
import { tagged } from '../http/versions.js';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { Datasets } from './datasets.js';

@Controller('datasets')
@Access('caller')
export class DatasetsController {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
  ) {}

  @Get()
  @Operation({
    id: 'listDatasets',
    summary: 'List the datasets that the caller may read',
    returns: pageOf(datasetSchema),
  })
  async list(
    @Query({ schema: pageQuery }) query: PageQuery,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
  ): Promise<Page<Dataset>> {
    const readable = await this.datasets.readableBy(caller);
    const shown = readable.slice(offsetOf(query), offsetOf(query) + query.page_size);
    const items = await Promise.all(shown.map((dataset) => this.datasets.present(caller, dataset, language)));
    return { items, total: readable.length, ...query };
  }

  @Get(':name')
  @Operation({
    id: 'getDataset',
    summary: 'Read a dataset’s definition',
    returns: datasetSchema,
    refusals: ['forbidden'],
  })
  async one(
    @Param('name') name: string,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Dataset> {
    const dataset = await this.datasets.open(caller, name, 'read');
    return tagged(response, dataset.schema, await this.datasets.present(caller, dataset, language));
  }

  @Get(':name/template')
  @Operation({
    id: 'downloadTemplate',
    summary: 'Download a workbook to fill in',
    returns: XLSX_TYPE,
    refusals: ['forbidden'],
  })
  async template(
    @Param('name') name: string,
    @Query({ schema: headerChoice }) { headers }: HeaderChoice,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res() response: Response,
  ): Promise<void> {
    const dataset = withHeaders(await this.datasets.open(caller, name, 'read'), headers, language);
    const template = await buildTemplate(dataset, language, await referredBy(this.database, dataset, caller, language));
    response
      .attachment(workbookName(titleOf(dataset, language), render(text('book_template'), language)))
      .send(template);
  }
}
