import type { Table } from '#workbook';
import type { Definition } from '../schema/definition.js';
import { ValueReader } from '../values/value-reader.js';
import type { Mapping } from './mapping.js';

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

/** In a file without a header the first record was taken for one. This gives it back to the rows. */
export function withFirstRecord(dataset: Definition, { table, mapping }: MappedTable): MappedTable {
  if (!headerIsRecord(dataset, mapping)) return { table, mapping };
  const columns = mapping.columns.map((column, at) => column && { ...column, title: dataset.fields[at].title });
  const unmatched = mapping.unmatched.map((column) => ({ ...column, title: column.letter }));
  return { table: { ...table, firstRow: table.headerTop }, mapping: { ...mapping, columns, unmatched } };
}
