import type { TableSchema } from '#contract';
import { language } from '../../i18n/language.js';
import { type Draft, draftsOf, partsOf, titleIn, titlesOf } from './drafts.js';
import { labelOf } from './targets.js';
import { t, typeNames } from './words.js';

const EDITABLE = ['title', 'translated', 'type', 'choices', 'required', 'key', 'reference', 'referring'] as const;

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
const namesake = (drafts: Draft[], { source }: Draft): Draft | undefined =>
  drafts.find((draft) => draft.source?.name === source?.name);

function summaryOf(draft: Draft): string {
  const { type, choices, required, key, reference } = draft;
  const traits = [
    typeNames[type],
    choices.join(' / '),
    key ? t.key : required && t.required,
    reference && `→ ${partsOf(reference).filter(Boolean).join(' · ')}`,
  ];
  return `${labelOf(draft)} (${traits.filter(Boolean).join(', ')})`;
}

/** What the form does not show of a field, such as its aliases and bounds. */
function hiddenOf({ source }: Draft): object {
  const { title: _title, type: _type, format: _format, constraints = {}, ...others } = source ?? {};
  const { required: _required, enum: _choices, ...rules } = constraints;
  return { ...others, rules };
}

export function schemaChanges(name: string, before: TableSchema, after: TableSchema): string[] {
  const [oldTitle, title] = [before, after].map((schema) => titleIn(titlesOf(schema, name), language.value));
  const [old, now] = [draftsOf(before), draftsOf(after)];
  const changes = [
    ...(oldTitle === title ? [] : [t.changedTo(t.title, oldTitle, title)]),
    ...old.filter((field) => !namesake(now, field)).map((field) => t.fieldRemoved(labelOf(field))),
    ...now.flatMap((field) => {
      const was = namesake(old, field);
      if (!was) return t.fieldAdded(summaryOf(field));
      if (summaryOf(was) !== summaryOf(field)) return t.changedTo(t.field, summaryOf(was), summaryOf(field));
      return same(hiddenOf(was), hiddenOf(field)) ? [] : t.fieldRulesChanged(labelOf(field));
    }),
  ];
  return changes.length > 0 ? changes : [t.otherChange];
}

/** The fields of `theirs`, with the edits that `mine` made to those of `base`. */
export function mergedDrafts(base: TableSchema, mine: Draft[], theirs: TableSchema): Draft[] {
  const old = draftsOf(base);
  const stored = draftsOf(theirs).flatMap((field): Draft | [] => {
    const [was, edited] = [namesake(old, field), namesake(mine, field)];
    if (!was) return field;
    if (!edited) return [];
    const edits = EDITABLE.filter((part) => !same(edited[part], was[part])).map((part) => [part, edited[part]]);
    return { ...field, ...(Object.fromEntries(edits) as Partial<Draft>) };
  });
  return [...stored, ...mine.filter(({ source }) => !source)];
}
