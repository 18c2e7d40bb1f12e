import { Body, Controller, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type ExportOptions, exportOptions, type Task, taskSchema } from '#contract';
import { CurrentViewer, type Viewer } from '../http/viewer.js';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { accepted } from '../intake/accepted.js';
import { Intake } from '../intake/intake.js';
import { Operation } from '../openapi/operation.js';

@Controller('exports')
@Access('caller')
export class ExportsController {
  constructor(private readonly intake: Intake) {}

  @Post()
  @Operation({
    id: 'startExport',
    summary: 'Export a dataset’s records, or the task history, to xlsx',
    status: 202,
    returns: taskSchema,
    refusals: ['forbidden', 'task_active', 'quota_exceeded', 'queue_full'],
  })
  async start(
    @Body({ schema: exportOptions }) options: ExportOptions,
    @CurrentCaller() caller: Caller,
    @CurrentViewer() { language }: Viewer,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Task> {
    return accepted(await this.intake.start({ kind: 'export', options, caller, language }), response);
  }
}
