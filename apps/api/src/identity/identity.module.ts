import { Global, Module, type NestModule } from '@nestjs/common';
import { APP_GUARD, HttpAdapterHost } from '@nestjs/core';
import cookieParser from 'cookie-parser';
import { AccessGuard } from './access.guard.js';
import { Callers } from './callers.js';
import { DatasetAccess } from './dataset-access.js';
import { MeController } from './me.controller.js';
import { RateLimits } from './rate-limits.js';
import { Revocations } from './revocations.js';

@Global()
@Module({
  controllers: [MeController],
  providers: [{ provide: APP_GUARD, useClass: AccessGuard }, Callers, RateLimits, DatasetAccess, Revocations],
  exports: [DatasetAccess, Revocations],
})
export class IdentityModule implements NestModule {
  constructor(private readonly http: HttpAdapterHost) {}

  configure(): void {
    // On the whole server, since some routes lie outside the API's prefix.
    this.http.httpAdapter.use(cookieParser());
  }
}
