import { Module, type NestModule } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { measureRequests } from './http-metrics.js';
import { MetricsController } from './metrics.controller.js';

@Module({ controllers: [MetricsController], providers: [{ provide: Registry, useFactory: () => new Registry() }] })
export class MetricsModule implements NestModule {
  constructor(
    private readonly http: HttpAdapterHost,
    private readonly registry: Registry,
  ) {}

  configure(): void {
    // By default the event loop is woken a hundred times a second to be measured.
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    this.http.httpAdapter.use(measureRequests(this.registry));
  }
}
