import { Injectable } from '@nestjs/common';
import { type DatasetAction, Refusal, text } from '#contract';
import { Database } from '#platform';
import { barsTo, barTo } from '#platform/accounts/index';
import type { Caller } from './caller.js';

/** Who may read, and who may change, each dataset. */
@Injectable()
export class DatasetAccess {
  constructor(private readonly database: Database) {}

  async allows(caller: Caller, dataset: string, action: DatasetAction): Promise<boolean> {
    return caller.role === 'admin' || !(await barTo(this.database, { ownerId: caller.id, need: { action, dataset } }));
  }

  async require(caller: Caller, dataset: string, action: DatasetAction): Promise<void> {
    if (await this.allows(caller, dataset, action)) return;
    throw new Refusal('forbidden', text(`dataset_${action}_denied`, { dataset }));
  }

  /** The most that the caller may do with each dataset that is open to them. */
  async grantsOf(caller: Caller): Promise<Record<string, DatasetAction>> {
    const datasets = await this.database.query<{ name: string }>('SELECT name FROM datasets ORDER BY name');
    const requests = datasets.flatMap(({ name: dataset }) =>
      (['read', 'import'] as const).map((action) => ({ ownerId: caller.id, need: { action, dataset } })),
    );
    const bars = await barsTo(this.database, requests);
    const granted = requests.filter((_, index) => !bars[index]);
    return Object.fromEntries(granted.map(({ need }) => [need.dataset, need.action]));
  }
}
