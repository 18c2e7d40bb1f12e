import type { UndoPlan } from '#contract';
import { t } from './words.js';

export const undoes = (plan?: UndoPlan): boolean =>
  plan !== undefined && plan.remove + plan.restore + plan.reinstate + plan.release > 0;

/** A sentence for each thing that an undo would do. */
export const effectsOf = ({ remove, restore, reinstate, release, changed_since }: UndoPlan): string[] =>
  [
    remove && t.undoRemoves(remove),
    restore && t.undoRestores(restore),
    reinstate && t.undoReinstates(reinstate),
    release && t.undoReleases(release),
    changed_since && t.undoLeaves(changed_since),
  ].flatMap((effect) => effect || []);
