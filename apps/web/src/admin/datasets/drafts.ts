import type { FieldType, ForeignKey, Language, SchemaField, StringFormat, TableSchema } from '#contract';

/** What a person picks from one list: a type, a format of text, or text from a list. */
export type DraftType = FieldType | StringFormat | 'choice';

/** What a dataset or a field is called: its title, and its titles in the languages that have their own. */
export interface Titled {
  title: string;
  translated: Partial<Record<Language, string>>;
}

/** A field as the form edits it. `source` keeps what the form does not show, such as aliases and bounds. */
export interface Draft extends Titled {
  id: number;
  source?: SchemaField;
  name: string;
  type: DraftType;
  choices: string[];
  required: boolean;
  key: boolean;
  /** What it refers to, from `referenceTo`. Empty for nothing. */
  reference: string;
  /** For a key of several fields: the name of the field that holds each of its parts, or nothing yet. */
  referring: string[];
}

let lastId = 0;

/** The contract's own list would bring zod into the page. */
const FORMATS: Record<StringFormat, true> = { email: true, 'cn-mobile': true, gb11643: true, gb32100: true };
const isFormat = (type: string): type is StringFormat => type in FORMATS;

function typeOf({ type = 'string', format = 'default', constraints }: SchemaField): DraftType {
  if (isFormat(format)) return format;
  return type === 'string' && constraints?.enum ? 'choice' : type;
}

export const blankDraft = (): Draft => ({
  id: ++lastId,
  title: '',
  translated: {},
  name: '',
  type: 'string',
  choices: [],
  required: false,
  key: false,
  reference: '',
  referring: [],
});

type Described = Pick<TableSchema, 'title' | 'translations'>;

export const titlesOf = ({ title, translations = {} }: Described, name: string): Titled => ({
  title: title ?? name,
  translated: Object.fromEntries(
    Object.entries(translations).flatMap(([language, words]) => (words.title ? [[language, words.title]] : [])),
  ),
});

export function withTitles<Whole extends Described>(whole: Whole, { title, translated }: Titled): Whole {
  const translations = whole.translations && { ...whole.translations };
  for (const [language, words] of Object.entries(translated) as [Language, string][]) {
    if (translations) translations[language] = { ...translations[language], title: words.trim() };
  }
  return { ...whole, title: title.trim(), translations };
}

/** The form shows and changes the title that the page's reader sees. */
export const titleIn = ({ title, translated }: Titled, language: Language): string => translated[language] ?? title;

export function retitle(titled: Titled, language: Language, title: string): void {
  if (language in titled.translated) titled.translated = { ...titled.translated, [language]: title };
  else titled.title = title;
}

const namesIn = (fields: string | string[]): string[] => [fields].flat();

/** This dataset has no name here. The fields are sorted, so that a key has one spelling. */
export const referenceTo = (dataset: string, fields: string[]): string =>
  JSON.stringify([dataset, ...fields.toSorted()]);
export const partsOf = (reference: string): string[] => (reference ? (JSON.parse(reference) as string[]) : []);

type Referring = Pick<Draft, 'reference' | 'referring'>;

function referringOf(key?: ForeignKey): Referring {
  if (!key) return { reference: '', referring: [] };
  const [own, targets] = [namesIn(key.fields), namesIn(key.reference.fields)];
  const referring = own.length > 1 ? targets.toSorted().map((target) => own[targets.indexOf(target)]) : [];
  return { reference: referenceTo(key.reference.resource ?? '', targets), referring };
}

/** By field name. A reference shows at the first of its fields that has none yet. Any left over is kept as it is. */
function shownAmong(foreignKeys: ForeignKey[]): Map<string, ForeignKey> {
  const shown = new Map<string, ForeignKey>();
  for (const key of foreignKeys.toSorted((one, other) => namesIn(one.fields).length - namesIn(other.fields).length)) {
    const free = namesIn(key.fields).find((name) => !shown.has(name));
    if (free !== undefined) shown.set(free, key);
  }
  return shown;
}

function foreignKeysOf({ foreignKeys = [] }: TableSchema, drafts: Draft[]): ForeignKey[] {
  const names = drafts.map(nameOf);
  const stored = shownAmong(foreignKeys);
  const untouched = new Set(
    foreignKeys.filter(
      (key) => ![...stored.values()].includes(key) && namesIn(key.fields).every((name) => names.includes(name)),
    ),
  );
  const changed = drafts.flatMap(({ reference, referring }, at): ForeignKey | [] => {
    const key = stored.get(names[at]);
    const isSame = key && JSON.stringify(referringOf(key)) === JSON.stringify({ reference, referring });
    if (isSame) untouched.add(key);
    if (isSame || !reference) return [];
    const [resource, ...fields] = partsOf(reference);
    return { fields: fields.length > 1 ? referring : [names[at]], reference: { resource, fields } };
  });
  return [...foreignKeys.filter((key) => untouched.has(key)), ...changed];
}

export const nameOf = ({ name, title }: Draft): string => name.trim() || title.trim();

export function draftsOf({ fields, primaryKey, foreignKeys = [] }: TableSchema): Draft[] {
  const references = shownAmong(foreignKeys);
  return fields.map((source) => ({
    id: ++lastId,
    source,
    ...titlesOf(source, source.name),
    name: source.name,
    type: typeOf(source),
    choices: source.constraints?.enum?.map(String) ?? [],
    required: source.constraints?.required ?? false,
    key: [primaryKey].flat().includes(source.name),
    ...referringOf(references.get(source.name)),
  }));
}

/** Bounds, formats and spellings belong to a type, and go when it changes. */
function retyped({ source, type, name }: Draft): SchemaField {
  if (source && typeOf(source) === type) return source;
  const { description, aliases, translations, constraints } = source ?? {};
  const typed = isFormat(type) ? { format: type } : { type: type === 'choice' ? 'string' : type };
  return { name, description, aliases, translations, ...typed, constraints: { unique: constraints?.unique } };
}

function fieldOf(draft: Draft): SchemaField {
  const field = retyped(draft);
  const constraints = {
    ...field.constraints,
    required: draft.required,
    ...(draft.type === 'choice' && { enum: draft.choices }),
  };
  return { ...withTitles(field, draft), name: nameOf(draft), constraints };
}

/** `base` with the drafts as its fields. A key of several fields keeps its order, which names the stored records. */
export function schemaOf(base: TableSchema, drafts: Draft[]): TableSchema {
  const before = [base.primaryKey].flat();
  const keys = drafts.filter(({ key }) => key).map(nameOf);
  const primaryKey = [
    ...before.filter((name) => keys.includes(name)),
    ...keys.filter((name) => !before.includes(name)),
  ];
  const foreignKeys = foreignKeysOf(base, drafts);
  return {
    ...base,
    fields: drafts.map(fieldOf),
    primaryKey,
    foreignKeys: foreignKeys.length > 0 ? foreignKeys : undefined,
  };
}
