import { ask, type SplitOptions, text } from '#contract';
import { tooManyParts } from '../survey/survey.js';
import { plainSpelling } from '../survey/wording.js';
import { type Group, type Grouping, regrouped } from './groups.js';

const SPELLINGS_SHOWN = 100;
const STRAY_MARKS = /^[\s.,;:。、'’`]+|(?<=[\p{L}\p{M}\p{N})])[\s.,;:。、'’`]{1,8}$/gu;
/** Chinese names of two characters are padded to the width of three. */
const PADDING = /(?<=\p{sc=Han}) (?=\p{sc=Han})/gu;

/** A key without its letter case, width, extra spaces and a mark at either end. Signs that tell `C#` from `C` stay. */
export function looseSpelling(key: string): string {
  const plain = plainSpelling(key).replace(/\s+/g, ' ').replace(PADDING, '');
  return /\p{L}/u.test(plain) ? plain.replace(STRAY_MARKS, '') : plain;
}

/** The groups whose keys differ only by a slip, together. Sets and members keep their order. */
function bySpelling(groups: readonly Group[]): Group[][] {
  const sets = new Map<string, Group[]>();
  for (const group of groups) {
    const spelling = JSON.stringify(group.key.map(looseSpelling));
    const set = sets.get(spelling);
    if (set) set.push(group);
    else sets.set(spelling, [group]);
  }
  return [...sets.values()];
}

/** One group under the commonest spelling, else the first. */
const merged = (set: readonly Group[]): Group => ({
  key: set.reduce((best, group) => (group.rows > best.rows ? group : best)).key,
  rows: set.reduce((sum, group) => sum + group.rows, 0),
});

export function withSimilarKeysSettled(grouping: Grouping, options: SplitOptions, limit: number): Grouping {
  const { groups } = grouping;
  if (options.similar_keys === 'keep') return grouping;
  const sets = bySpelling(groups);
  if (sets.length === groups.length) return grouping;
  if (sets.length > limit) throw tooManyParts(limit, options);
  if (!options.similar_keys) askAboutSimilarKeys(sets);

  const setOf = new Map(sets.flatMap((set, at) => set.map((group) => [group, at] as const)));
  return regrouped(
    grouping,
    sets.map(merged),
    groups.map((group) => setOf.get(group) ?? -1),
  );
}

function askAboutSimilarKeys(sets: readonly Group[][]): never {
  const similar = sets
    .filter((set) => set.length > 1)
    .map((set) => set.map(({ key, rows }) => ({ key: key.join(' - '), rows })));
  ask({
    option: 'similar_keys',
    prompt: text('ask_similar_keys', { spellings: similar[0].slice(0, 2).map(({ key }) => key) }),
    choices: [
      { value: 'merge', label: text('choice_merge_keys') },
      { value: 'keep', label: text('choice_keep_keys') },
    ],
    similar: similar.slice(0, SPELLINGS_SHOWN),
  });
}
