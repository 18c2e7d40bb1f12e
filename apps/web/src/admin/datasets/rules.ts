import type { DatasetAction, DatasetRules } from '#contract';
import { t } from './words.js';

type People = DatasetRules[DatasetAction];

export const whoMay = (action: DatasetAction, { [action]: names }: DatasetRules): string =>
  names ? names.join(', ') || t.adminsOnly : action === 'read' ? t.everyone : t.everyReader;

const same = (one: People, other: People): boolean =>
  one && other ? one.length === other.length && one.every((name) => other.includes(name)) : one === other;

export const ruleChanges = (before: DatasetRules, after: DatasetRules): string[] =>
  (['read', 'import'] as const)
    .filter((action) => !same(before[action], after[action]))
    .map((action) => t.changedTo(t[action], whoMay(action, before), whoMay(action, after)));

function merged(base: People, mine: People, theirs: People): People {
  if (same(mine, base)) return theirs;
  if (same(theirs, base)) return mine;
  // Where one opened it to everyone and the other did not, it stays closed.
  if (!mine || !theirs) return mine ?? theirs;
  const wasTakenOff = (name: string): boolean =>
    Boolean(base?.includes(name)) && !(mine.includes(name) && theirs.includes(name));
  return [...new Set([...theirs, ...mine])].filter((name) => !wasTakenOff(name));
}

/** Two people's edits of the same rules, together. */
export const mergedRules = (base: DatasetRules, mine: DatasetRules, theirs: DatasetRules): DatasetRules => ({
  read: merged(base.read, mine.read, theirs.read),
  import: merged(base.import, mine.import, theirs.import),
});
