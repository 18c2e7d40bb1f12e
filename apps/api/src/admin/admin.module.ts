import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller.js';
import { DatasetRulesController } from './dataset-rules.controller.js';
import { HistoryController } from './history.controller.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({ controllers: [HistoryController, AccountsController, DatasetRulesController, WebhooksController] })
export class AdminModule {}
