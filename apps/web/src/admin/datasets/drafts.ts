import type { FieldType, ForeignKey, SchemaField, StringFormat, TableSchema } from '#contract';

/** What a person picks from one list: a type, a format of text, or text from a list. */
export type DraftType = FieldType | StringFormat | 'choice';

/** A field as the form edits it. `source` keeps what the form does not show, such as aliases and bounds. */
export interface Draft {
  id: number;
  source?: SchemaField;
  title: string;
  name: string;
  type: DraftType;
  choices: string[];
  required: boolean;
  key: boolean;
  /** What it refers to, as `dataset/field` with no name for this dataset. Empty for nothing. */
  reference: string;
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
  name: '',
  type: 'string',
  choices: [],
  required: false,
  key: false,
  reference: '',
});

const namesIn = (fields: string | string[]): string[] => [fields].flat();

export const referenceTo = (dataset: string, field: string): string => `${dataset}/${field}`;

/** The form shows one reference for each field. It keeps any other, such as one of several fields, as it is. */
const shownFor = (foreignKeys: ForeignKey[], name: string): ForeignKey | undefined =>
  foreignKeys.find(({ fields }) => namesIn(fields).length === 1 && namesIn(fields)[0] === name);

const spelled = (key?: ForeignKey): string =>
  key ? referenceTo(key.reference.resource ?? '', namesIn(key.reference.fields)[0]) : '';

function foreignKeysOf({ foreignKeys = [] }: TableSchema, drafts: Draft[]): ForeignKey[] {
  const names = drafts.map(nameOf);
  const unshown = foreignKeys.filter(
    (key) =>
      key !== shownFor(foreignKeys, namesIn(key.fields)[0]) &&
      namesIn(key.fields).every((name) => names.includes(name)),
  );
  const shown = drafts.flatMap(({ reference }, at): ForeignKey | [] => {
    const stored = shownFor(foreignKeys, names[at]);
    if (reference === spelled(stored)) return stored ?? [];
    const [resource, ...field] = reference.split('/');
    return reference ? { fields: [names[at]], reference: { resource, fields: [field.join('/')] } } : [];
  });
  return [...shown, ...unshown];
}

export const nameOf = ({ name, title }: Draft): string => name.trim() || title.trim();

export const draftsOf = ({ fields, primaryKey, foreignKeys = [] }: TableSchema): Draft[] =>
  fields.map((source) => ({
    id: ++lastId,
    source,
    title: source.title ?? source.name,
    name: source.name,
    type: typeOf(source),
    choices: source.constraints?.enum?.map(String) ?? [],
    required: source.constraints?.required ?? false,
    key: [primaryKey].flat().includes(source.name),
    reference: spelled(shownFor(foreignKeys, source.name)),
  }));

/** Bounds, formats and spellings belong to a type, and go when it changes. */
function retyped({ source, type, name }: Draft): SchemaField {
  if (source && typeOf(source) === type) return source;
  const { description, aliases, translations, constraints } = source ?? {};
  const typed = isFormat(type) ? { format: type } : { type: type === 'choice' ? 'string' : type };
  return { name, description, aliases, translations, ...typed, constraints: { unique: constraints?.unique } };
}

function fieldOf(draft: Draft): SchemaField {
  const field = retyped(draft);
  const title = draft.title.trim();
  const constraints = {
    ...field.constraints,
    required: draft.required,
    ...(draft.type === 'choice' && { enum: draft.choices }),
  };
  return { ...field, name: nameOf(draft), title, constraints };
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
