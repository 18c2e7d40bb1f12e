import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/index.js';
import { IntakeModule } from '../intake/intake.module.js';
import { DatasetKinds } from './dataset-kinds.js';
import { DatasetsController } from './datasets.controller.js';
import { Datasets } from './datasets.js';
import { DefinitionController } from './definition.controller.js';
import { ExportsController } from './exports.controller.js';
import { FailuresController } from './failures.controller.js';
import { RecordsController } from './records.controller.js';
import { ReviewController } from './review.controller.js';
import { SampleListController } from './sample-list.controller.js';
import { TaskWorkbooks } from './task-workbooks.js';
import { UndoController } from './undo.controller.js';

/** Datasets and their records, and what follows an import: failures, undo and export. */
@Module({
  imports: [IdentityModule, IntakeModule],
  controllers: [
    DatasetsController,
    RecordsController,
    DefinitionController,
    FailuresController,
    ReviewController,
    UndoController,
    ExportsController,
    SampleListController,
  ],
  providers: [Datasets, DatasetKinds, TaskWorkbooks],
})
export class DatasetsModule {}
