import { ask, type ImportOptions, LANGUAGES, render, type Text, text, textByLanguage } from '#contract';
import { type Column, findColumns, glanceAt, previewOf, summarizeColumns, type Table } from '#table';
import type { Input } from '#workbook';
import { type Definition, type Field, headerKey, headersOf, labelsOf } from '../schema/definition.js';

export interface Mapping {
  /** The column of each field, in the dataset's order. */
  columns: (Column | undefined)[];
  /** The columns with a header that no field took. */
  unmatched: Column[];
  /** The columns that a failure workbook adds. */
  ours: Column[];
  /** The one of them that gives each row's number in the first file. */
  origin?: Column;
  /** An export's “Updated at”, which its failure workbook keeps. */
  updatedAt?: Column;
}

const TITLES_NAMED = 6;

const OUR_HEADERS = new Set(
  LANGUAGES.flatMap((language) => [text('book_row'), text('book_reason')].map((words) => render(words, language))),
);

const UPDATED_AT = LANGUAGES.map((language) => headerKey(render(text('book_audit_header'), language).split('|')[3]));

/** Tells the header row from a title above it. */
export function knownTitles(
  { fields }: Definition,
  { mapping = {} }: Pick<ImportOptions, 'mapping'>,
): (title: string) => boolean {
  const known = new Set([...fields.flatMap(headersOf), ...Object.values(mapping).map(String)].map(headerKey));
  return (title) => known.has(headerKey(title));
}

function matchesOf(table: Table, { fields }: Definition, mapping: NonNullable<ImportOptions['mapping']>): Column[][] {
  const chosen = new Map(
    Object.entries(mapping).map(([name, title]) => [name, title ? findColumns(table, title) : []]),
  );
  const taken = [...chosen.values()].filter((columns) => columns.length === 1).flat();
  const free = table.columns.filter((column) => !taken.includes(column));
  return fields.map((field) => {
    const headers = headersOf(field).map(headerKey);
    return chosen.get(field.name) ?? free.filter(({ title }) => title && headers.includes(headerKey(title)));
  });
}

/** A stored record has its required values already. */
const isNeeded = (field: Field, { key }: Definition, { update_existing }: ImportOptions): boolean =>
  update_existing ? key.includes(field) : field.constraints.required;

interface Matching {
  input: Input;
  table: Table;
  dataset: Definition;
  mapping: Pick<Mapping, 'columns'>;
}

async function askMapping(
  { input, table, dataset, mapping }: Matching,
  prompt: Text,
  options: ImportOptions,
): Promise<never> {
  const map = await glanceAt(table);
  ask({
    option: 'mapping',
    prompt,
    choices: table.columns.map(({ value, letter, title }) => ({ value, label: `${letter}: ${title}` })),
    fields: dataset.fields.map((field, position) => ({
      name: field.name,
      title: field.title,
      required: isNeeded(field, dataset, options),
      column: table.columns.find(({ column }) => column === mapping.columns[position]?.column)?.value ?? null,
    })),
    columns: await summarizeColumns(map),
    preview: await previewOf(input, map),
  });
}

/** Asks where a column's values would be dropped while a field goes without any. */
export async function confirmLeftovers(matching: Matching, missed: Column[], options: ImportOptions): Promise<void> {
  const { table, dataset, mapping } = matching;
  // A column with a field's own header is left over only by someone's choice.
  const isChosenAway = knownTitles(dataset, {});
  const titled = table.columns.filter(
    ({ column, title }) => title !== '' && !isChosenAway(title) && missed.some((one) => one.column === column),
  );
  const lacking = dataset.fields.filter(
    ({ name }, position) => !mapping.columns[position] && !Object.hasOwn(options.mapping ?? {}, name),
  );
  if (options.unmatched === 'ignore' || titled.length === 0 || lacking.length === 0) return;
  const few = (titles: string[]): string[] => titles.slice(0, TITLES_NAMED).map((title) => title.slice(0, 60));
  const columns = few(titled.map(({ title }) => title));
  const more = Math.max(titled.length, lacking.length) > TITLES_NAMED;
  const prompt = textByLanguage((language) =>
    text('import_ask_unmatched', { columns, fields: few(labelsOf(lacking, language)), more }),
  );
  await askMapping(matching, prompt, options);
}

/** Finds each field's column, and asks where a required field has none or any field has two. */
export async function mapColumns(
  input: Input,
  table: Table,
  dataset: Definition,
  options: ImportOptions,
): Promise<Mapping> {
  const { mapping = {} } = options;
  const matches = matchesOf(table, dataset, mapping);
  const mayBeAbsent = (field: Field): boolean => {
    if (!Object.hasOwn(mapping, field.name)) return !field.constraints.required;
    return !mapping[field.name] && !isNeeded(field, dataset, options);
  };
  const doubtful = dataset.fields.filter(
    (field, position) => matches[position].length > 1 || (matches[position].length === 0 && !mayBeAbsent(field)),
  );
  const columns = matches.map((found) => (found.length === 1 ? found[0] : undefined));

  if (doubtful.length > 0 || options.show_mapping) {
    const prompt =
      doubtful.length > 0
        ? textByLanguage((language) => text('import_ask_mapping', { fields: labelsOf(doubtful, language) }))
        : text('import_ask_all_columns');
    await askMapping({ input, table, dataset, mapping: { columns } }, prompt, options);
  }

  const rest = table.columns.filter((column) => column.title !== '' && !columns.includes(column));
  return {
    columns,
    unmatched: rest.filter(({ title }) => !OUR_HEADERS.has(title)),
    ours: rest.filter(({ title }) => OUR_HEADERS.has(title)),
    origin: rest.find(({ title }) => LANGUAGES.some((language) => title === render(text('book_row'), language))),
    updatedAt: rest.find(({ title }) => UPDATED_AT.some((ours) => headerKey(title).startsWith(ours))),
  };
}
