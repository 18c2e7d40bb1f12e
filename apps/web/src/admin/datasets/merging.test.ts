import { describe, expect, it, vi } from 'vitest';
import { blankDraft, draftsOf, schemaOf } from './drafts.js';
import { mergedRules, ruleChanges } from './rules.js';
import { mergedDrafts, schemaChanges } from './schema-changes.js';

vi.mock('../../i18n/language.js', () => ({ language: { value: 'en' } }));

describe('two edits of one access list', () => {
  it.each([
    ['only theirs', null, null, ['a'], ['a']],
    ['only mine', ['a'], null, ['a'], null],
    ['each adds someone', ['a'], ['a', 'b'], ['a', 'c'], ['a', 'c', 'b']],
    ['they take off someone whom I left on', ['a', 'b'], ['a', 'b', 'c'], ['a'], ['a', 'c']],
    ['I open what they narrowed', ['a'], null, [], []],
    ['they open what I narrowed', ['a', 'b'], ['a'], null, ['a']],
    ['both close it', null, ['a'], ['b'], ['b', 'a']],
  ])('merge: %s', (_, base, mine, theirs, merged) => {
    const rules = (read) => ({ read, import: null });
    expect(mergedRules(rules(base), rules(mine), rules(theirs))).toEqual(rules(merged));
  });

  it('are told list by list', () => {
    expect(ruleChanges({ read: null, import: ['a', 'b'] }, { read: [], import: ['b', 'a'] })).toEqual([
      'Who may read: Everyone → Only administrators',
    ]);
  });
});

describe('two edits of one schema', () => {
  const base = { fields: ['id', 'pay', 'city', 'old', 'note'].map((name) => ({ name })), primaryKey: ['id'] };
  const theirs = {
    ...base,
    title: 'Pay',
    fields: [
      { name: 'id' },
      { name: 'pay', type: 'integer' },
      { name: 'city', aliases: ['town'] },
      { name: 'note' },
      { name: 'bonus' },
    ],
  };

  it('are told field by field', () => {
    expect(schemaChanges('pay', base, theirs)).toEqual([
      'Title: pay → Pay',
      'Removed: old',
      'Field: pay (Text) → pay (Whole number)',
      expect.stringContaining('city has other rules'),
      'Added: bonus (Text)',
    ]);
  });

  it('merge without losing either', () => {
    const [id, pay, city, old] = draftsOf(base);
    const mine = [
      id,
      { ...pay, title: 'Salary' },
      { ...city, required: true },
      old,
      { ...blankDraft(), title: 'team' },
    ];
    expect(schemaOf(theirs, mergedDrafts(base, mine, theirs)).fields).toMatchObject([
      { name: 'id' },
      { name: 'pay', title: 'Salary', type: 'integer' },
      { name: 'city', aliases: ['town'], constraints: { required: true } },
      { name: 'bonus' },
      { name: 'team' },
    ]);
  });
});
