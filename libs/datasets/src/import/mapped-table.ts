import type { ImportOptions } from '#contract';
import { confirmHeader, findTable, including, type Table, withoutHeader } from '#table';
import type { Input } from '#workbook';
import type { Definition } from '../schema/definition.js';
import { ValueReader } from '../values/value-reader.js';
import { knownTitles, mapColumns, type Mapping } from './mapping.js';

interface MappedTable {
  table: Table;
  mapping: Mapping;
}

/** No real header is an id, a phone number, or a key's number or date. */
function headerIsRecord({ fields, key }: Definition, { columns }: Mapping): boolean {
  return fields.some((field, position) => {
    const telling = field.format !== undefined || (field.type !== 'string' && key.includes(field));
    return telling && typeof new ValueReader(field).read(columns[position]?.title ?? '') === 'string';
  });
}

/** Without a header, a column goes by its field's title, or else by its letter. */
function retitled({ fields }: Definition, table: Table, mapping: Mapping): MappedTable {
  const columns = mapping.columns.map((column, at) => column && { ...column, title: fields[at].title });
  const rest = table.columns.filter(({ column }) => !columns.some((mapped) => mapped?.column === column));
  return {
    table,
    mapping: { ...mapping, columns, unmatched: rest.map((column) => ({ ...column, title: column.letter })) },
  };
}

/** The file's table, and each field's column in it. */
export async function findMappedTable(input: Input, dataset: Definition, options: ImportOptions): Promise<MappedTable> {
  const isKnown = knownTitles(dataset, options);
  const found = await findTable(input, options, isKnown);
  const isTitled = found.columns.some(({ title }) => title !== '' && isKnown(title));
  // A mapping names columns by their titles, so the header is settled first.
  if (!isTitled && !options.mapping) await confirmHeader(input, found, options);
  const mapping = await mapColumns(input, found, dataset, options);
  const mapped = mapping.columns.filter((column) => column !== undefined);

  if (options.has_header === false) return retitled(dataset, including(found, mapped), mapping);
  if (!options.has_header && !options.first_row && headerIsRecord(dataset, mapping))
    return retitled(dataset, including(withoutHeader(found, found.headerTop), mapped), mapping);
  if (!isTitled) await confirmHeader(input, found, options);
  return { table: including(found, mapped), mapping };
}
