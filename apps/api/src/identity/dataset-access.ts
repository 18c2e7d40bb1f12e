import { Injectable } from '@nestjs/common';
import { type DatasetAction, Refusal, text } from '#contract';
import { AccessRuleStore } from '#platform/accounts/index';
import type { Caller } from './caller.js';

/** Who may read, and who may change, each dataset. */
@Injectable()
export class DatasetAccess {
  constructor(private readonly rules: AccessRuleStore) {}

  async allows(caller: Caller, dataset: string, action: DatasetAction): Promise<boolean> {
    return caller.role === 'admin' || this.rules.allows(caller.id, dataset, action);
  }

  async require(caller: Caller, dataset: string, action: DatasetAction): Promise<void> {
    if (await this.allows(caller, dataset, action)) return;
    throw new Refusal('forbidden', text(`dataset_${action}_denied`, { dataset }));
  }
}
