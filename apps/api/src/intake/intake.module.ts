import { Module } from '@nestjs/common';
import { MulterModule } from '@nestjs/platform-express';
import { FileStore, SETTINGS, type Settings } from '#platform';
import { ExtraFileController } from './extra-file.controller.js';
import { Intake } from './intake.js';
import { KindRules } from './kind-rules.js';
import { LimitsController } from './limits.controller.js';
import { RequeueController } from './requeue.controller.js';
import { TaskFilesController } from './task-files.controller.js';
import { STREAM_BYTES, UploadStorage } from './upload-storage.js';
import { UPLOAD_CONTROLLERS } from './upload.controller.js';

/** Takes uploads, answers and retries, and queues their tasks. Deletes an upload when asked to. */
@Module({
  imports: [
    MulterModule.registerAsync({
      inject: [FileStore, SETTINGS],
      useFactory: (files: FileStore, settings: Settings) => ({
        storage: new UploadStorage(files, settings.limits.uploadBytes),
        defParamCharset: 'utf8',
        highWaterMark: STREAM_BYTES,
        fileHwm: STREAM_BYTES,
        limits: {
          fileSize: settings.limits.uploadBytes,
          fields: 100,
          fieldSize: 100_000,
          fieldNestingDepth: 0,
        },
      }),
    }),
  ],
  controllers: [...UPLOAD_CONTROLLERS, RequeueController, TaskFilesController, ExtraFileController, LimitsController],
  providers: [Intake, KindRules],
  exports: [Intake, KindRules, MulterModule],
})
export class IntakeModule {}
