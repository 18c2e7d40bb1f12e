import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Refusal, text } from '#contract';
import { Database } from '#platform';
import { Access } from '../identity/index.js';
import { Operation } from '../openapi/operation.js';

const PATIENCE_MS = 3000;

const healthSchema = z.object({ status: z.literal('ok') }).meta({ id: 'Health' });
type Health = z.infer<typeof healthSchema>;

@Controller()
@Access('public')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('healthz')
  @Operation({ id: 'getHealth', summary: 'Whether the process is alive', returns: healthSchema })
  health(): Health {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Operation({
    id: 'getReadiness',
    summary: 'Whether an upload would be accepted',
    returns: healthSchema,
    refusals: ['unavailable'],
  })
  async readiness(): Promise<Health> {
    const answer = await Promise.race([this.database.query('SELECT FROM tasks LIMIT 0'), sleep(PATIENCE_MS)]);
    if (!answer) throw new Refusal('unavailable', text('unavailable'));
    return { status: 'ok' };
  }
}
