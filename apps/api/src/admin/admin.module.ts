import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller.js';
import { DatasetRulesController } from './dataset-rules.controller.js';

@Module({ controllers: [AccountsController, DatasetRulesController] })
export class AdminModule {}
