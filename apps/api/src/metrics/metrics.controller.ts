import { Controller, Get, Header, Inject } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Database, SETTINGS, type Settings } from '#platform';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';
import { measureSystem } from './system-metrics.js';

@Controller('metrics')
@Access('admin')
export class MetricsController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly processMetrics: Registry,
  ) {}

  @Get()
  @Header('Content-Type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Operation({ id: 'getMetrics', summary: 'Give metrics for Prometheus', returns: 'text/plain' })
  async metrics(): Promise<string> {
    return Registry.merge([await measureSystem(this.database, this.settings), this.processMetrics]).metrics();
  }
}
