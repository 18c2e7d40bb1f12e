import { language } from '../../i18n/language.js';
import { type Draft, nameOf, referenceTo, titleIn } from './drafts.js';

/** What a field can refer to. */
export interface Target {
  reference: string;
  label: string;
  /** In the order of the reference's parts. */
  fields: Draft[];
}

export const labelOf = (draft: Draft): string => titleIn(draft, language.value);

/** A dataset's key, and each of its unique fields. */
export function targetsIn(name: string, title: string, drafts: Draft[]): Target[] {
  const key = drafts.filter((draft) => draft.key);
  const unique = drafts.filter((draft) => draft.source?.constraints?.unique && !(draft.key && key.length === 1));
  return [key, ...unique.map((draft) => [draft])]
    .filter((fields) => fields.length > 0)
    .map((fields) => ({
      reference: referenceTo(name, fields.map(nameOf)),
      label: `${title} · ${fields.map(labelOf).join(' + ')}`,
      fields: fields.toSorted((one, other) => (nameOf(one) < nameOf(other) ? -1 : 1)),
    }));
}

/** For a key of several fields, each part's namesake here. `draft` takes the first part that has none. */
export function likelyReferring({ reference, fields }: Target, draft: Draft, drafts: Draft[]): string[] {
  if (fields.length < 2) return [];
  const isLike = (one: Draft, part: Draft): boolean => nameOf(one) === nameOf(part) || labelOf(one) === labelOf(part);
  const found = fields.map((part) => drafts.find((one) => isLike(one, part)));
  // In its own dataset every part is its own namesake.
  const isOwn = reference === referenceTo('', fields.map(nameOf));
  const names = found.map((one) => (one && !isOwn ? nameOf(one) : ''));
  return names.includes(nameOf(draft)) || !names.includes('') ? names : names.with(names.indexOf(''), nameOf(draft));
}
