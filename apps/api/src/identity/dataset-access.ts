import { Injectable } from '@nestjs/common';
import { type DatasetAction, Refusal, text } from '#contract';
import type { Caller } from './caller.js';

@Injectable()
export class DatasetAccess {
  allows(_caller: Caller, _dataset: string, _action: DatasetAction): Promise<boolean> {
    return Promise.resolve(true);
  }

  async require(caller: Caller, dataset: string, action: DatasetAction): Promise<void> {
    if (await this.allows(caller, dataset, action)) return;
    throw new Refusal('forbidden', text(`dataset_${action}_denied`, { dataset }));
  }
}
