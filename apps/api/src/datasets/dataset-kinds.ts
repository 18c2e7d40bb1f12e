import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type ExportOptions, type ImportOptions, Refusal, text } from '#contract';
import { canUndo, copyRetryState, unknownField } from '#datasets';
import type { Caller } from '../identity/index.js';
import { KindRules } from '../intake/kind-rules.js';
import { Datasets } from './datasets.js';

function requireAdmin({ role }: Caller): void {
  if (role !== 'admin') throw new Refusal('forbidden', text('dataset_task_for_admins'));
}

/** Tells intake who may start each kind of task that works on a dataset, and what a retry takes from its parent. */
@Injectable()
export class DatasetKinds implements OnModuleInit {
  constructor(
    private readonly rules: KindRules,
    private readonly datasets: Datasets,
  ) {}

  onModuleInit(): void {
    this.rules.register('import', {
      admit: (caller, options) => this.admitWriter(caller, options),
      inherit: copyRetryState,
      forOneRun: ['missing', 'outdated', 'all_rows'],
      canUndo,
    });
    this.rules.register('undo', {
      admit: (caller, options) => this.admitWriter(caller, options),
      worksOnParent: true,
      // Making room for it would delete what it needs.
      storesNoFile: true,
    });
    this.rules.register('export', { admit: (caller, options) => this.admitExport(caller, options) });
    this.rules.register('sample', { admit: requireAdmin });
  }

  private async admitWriter(caller: Caller, { dataset: name, mapping = {} }: ImportOptions): Promise<void> {
    const dataset = await this.datasets.open(caller, name, 'import', 'invalid_request');
    const unknown = unknownField(dataset, Object.keys(mapping));
    if (unknown) throw new Refusal('invalid_request', unknown);
  }

  private async admitExport(caller: Caller, { dataset, q, history }: ExportOptions): Promise<void> {
    if (dataset !== undefined && !history) await this.datasets.open(caller, dataset, 'read', 'invalid_request');
    else if (history && dataset === undefined && q === undefined) requireAdmin(caller);
    else throw new Refusal('invalid_request', text('export_needs_subject'));
  }
}
