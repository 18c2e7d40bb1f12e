import { Injectable } from '@nestjs/common';
import type { Kind, OptionsOf, RetryRequest, Sql } from '#contract';
import type { TaskRow } from '#platform';
import type { Caller } from '../identity/index.js';

export interface KindRule<Options = never> {
  /** Throws a `Refusal` unless this caller may start, answer or retry a task with these options. */
  admit?: (caller: Caller, options: Options) => Promise<void> | void;
  /** Copies what a retry needs from its parent, in the transaction that creates it. Only a kind with this takes fixes. */
  inherit?: (sql: Sql, parent: TaskRow, child: TaskRow, request: RetryRequest) => Promise<void>;
  /** The options that a retry has only if it gives them again. */
  forOneRun?: string[];
  /** Adds to the options of a request, an answer or a retry those that one of them stands for. */
  expand?: (ownerId: string, given: Record<string, unknown>) => Promise<Record<string, unknown>>;
  /** Its parent is what it works on, so its retry gets that same parent. */
  worksOnParent?: boolean;
  /** It runs even for an owner who is over their quota. */
  storesNoFile?: boolean;
  /** Whether the task still has something to undo, which goes with its files. */
  canUndo?: (sql: Sql, taskId: string) => Promise<boolean>;
}

/** Lets a feature's module add its own rules to intake, which then needs to know nothing of the feature. */
@Injectable()
export class KindRules {
  private readonly rules = new Map<Kind, KindRule>();

  register<Name extends Kind>(kind: Name, rule: KindRule<OptionsOf<Name>>): void {
    this.rules.set(kind, rule);
  }

  of(kind: Kind): KindRule<object> {
    return (this.rules.get(kind) ?? {}) as KindRule<object>;
  }
}
