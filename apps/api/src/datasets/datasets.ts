import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Dataset, type DatasetAction, type Language, Refusal, text } from '#contract';
import {
  type Definition,
  describeDataset,
  findDataset,
  installShippedDatasets,
  listDatasets,
  recordTableName,
} from '#datasets';
import { Database, type TaskRow } from '#platform';
import { type Caller, DatasetAccess } from '../identity/index.js';

/** The datasets, as each caller may see them. */
@Injectable()
export class Datasets implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly access: DatasetAccess,
  ) {}

  onModuleInit(): Promise<void> {
    return this.database.transaction(installShippedDatasets);
  }

  /** `missing` is the refusal for a name that no dataset has: an address is not found, an option is invalid. */
  async open(
    caller: Caller,
    name: string,
    action: DatasetAction,
    missing: 'not_found' | 'invalid_request' = 'not_found',
  ): Promise<Definition> {
    const dataset = await findDataset(this.database, name);
    if (!dataset) throw new Refusal(missing, text('dataset_unknown', { dataset: name }));
    await this.access.require(caller, name, action);
    return dataset;
  }

  /** The dataset that an import or an undo wrote to. */
  async writtenBy({ kind, dataset: name, expired }: TaskRow): Promise<Definition> {
    const dataset = (kind === 'import' || kind === 'undo') && (await findDataset(this.database, name ?? ''));
    if (!dataset) throw new Refusal('wrong_status', text('task_not_an_import'));
    if (expired) throw new Refusal('expired', text('expired'));
    return dataset;
  }

  async importedBy(task: TaskRow): Promise<Definition> {
    if (task.kind !== 'import') throw new Refusal('wrong_status', text('task_not_an_import'));
    return this.writtenBy(task);
  }

  async importedByEnded(task: TaskRow): Promise<Definition> {
    const dataset = await this.importedBy(task);
    if (!task.finished_at) throw new Refusal('wrong_status', text('not_ended'));
    return dataset;
  }

  async readableBy(caller: Caller): Promise<Definition[]> {
    const grants = await this.access.grantsOf(caller);
    return (await listDatasets(this.database)).filter(({ name }) => Object.hasOwn(grants, name));
  }

  mayImport(caller: Caller, { name }: Definition): Promise<boolean> {
    return this.access.allows(caller, name, 'import');
  }

  async present(caller: Caller, dataset: Definition, language: Language): Promise<Dataset> {
    const can_import = await this.mayImport(caller, dataset);
    return { ...describeDataset(dataset, language), can_import, table: recordTableName(dataset.name) };
  }
}
