import 'reflect-metadata';
import { Reflector } from '@nestjs/core';
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js';
import { expect, it } from 'vitest';
import { AccessGuard } from './access.guard.js';

it('refuses everyone a route that has no rule, before asking who they are', async () => {
  const context = new ExecutionContextHost([{}, {}], class Forgetful {}, () => {});
  await expect(new AccessGuard({}, new Reflector()).canActivate(context)).rejects.toMatchObject({
    code: 'forbidden',
    text: { code: 'route_without_rule' },
  });
});
