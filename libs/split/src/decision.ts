import type { HiddenColumn, JudgedItem } from '#contract';
import type { Destination, SplitOutcome } from './plan/destination.js';
import type { Plan } from './plan/plan.js';

/** All that a split settles before it writes anything. Only `write` does, and it can be called once. */
export interface Decision {
  plan: Plan;
  /** What stands around the data: all that is doubtful, and then what goes to several parts. */
  items: readonly JudgedItem[];
  hiddenColumns: HiddenColumn[];
  write: (destination: Destination) => Promise<SplitOutcome>;
}
