import { type DynamicModule, Module, StandardSchemaValidationPipe } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { PlatformModule, type Settings } from '#platform';
import { AdminModule } from './admin/admin.module.js';
import { CollectModule } from './collect/collect.module.js';
import { DatasetsModule } from './datasets/datasets.module.js';
import { DeliveryModule } from './delivery/delivery.module.js';
import { HealthController } from './health/health.controller.js';
import { ContractVersionGuard } from './http/contract-version.guard.js';
import { ProblemFilter } from './http/problem.filter.js';
import { invalidRequest } from './http/validation.js';
import { IdentityModule } from './identity/index.js';
import { IntakeModule } from './intake/intake.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { TasksModule } from './tasks/tasks.module.js';

@Module({
  controllers: [HealthController],
  providers: [
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_GUARD, useClass: ContractVersionGuard },
    { provide: APP_PIPE, useValue: new StandardSchemaValidationPipe({ exceptionFactory: invalidRequest }) },
  ],
})
export class ApiModule {
  static forRoot(settings: Settings): DynamicModule {
    return {
      module: ApiModule,
      imports: [
        PlatformModule.forRoot(settings),
        IdentityModule,
        IntakeModule,
        TasksModule,
        DatasetsModule,
        DeliveryModule,
        CollectModule,
        AdminModule,
        MetricsModule,
      ],
    };
  }
}
