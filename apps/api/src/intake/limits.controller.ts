import { Controller, Get, Inject } from '@nestjs/common';
import { type Limits, limitsSchema } from '#contract';
import { SETTINGS, type Settings } from '#platform';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

@Controller('limits')
@Access('caller')
export class LimitsController {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  @Get()
  @Operation({ id: 'getLimits', summary: 'Read the limits to check before an upload', returns: limitsSchema })
  read(): Limits {
    return { upload_bytes: this.settings.limits.uploadBytes };
  }
}
