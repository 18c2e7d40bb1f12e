import { Controller, Get } from '@nestjs/common';
import { type Me, meSchema } from '#contract';
import { Operation } from '../openapi/operation.js';
import { Access } from './access.js';
import { type Caller, CurrentCaller } from './caller.js';

@Controller('me')
export class MeController {
  @Get()
  @Access('caller')
  @Operation({ id: 'getMe', summary: 'Say who is calling', returns: meSchema })
  getMe(@CurrentCaller() { name, role }: Caller): Me {
    return { name, role };
  }
}
