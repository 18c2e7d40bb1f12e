import { type Language, type ListName, render, type Sql, text } from '#contract';
import type { NewRow, NewValue } from '#workbook';
import { storedCellOf } from '../export/record-table.js';
import type { Listed } from '../ledger/ledger.js';
import { fateOf, type Lister, readListing } from '../ledger/listings.js';
import { nameOf } from '../records/present.js';
import { type Definition, type Field, labelOf, withHeaders } from '../schema/definition.js';
import { STYLE_OF_TYPE, STYLES, widthFor } from './styles.js';
import { tableChunks, type TableColumn } from './write-table.js';

interface Layout {
  columns: TableColumn[];
  rowsOf: (record: Listed) => NewRow[];
}

function layoutOf(list: ListName, dataset: Definition, task: Lister, language: Language): Layout {
  const { fields, key } = dataset;
  const columnFor = (field: Field): TableColumn => ({
    title: field.title,
    width: widthFor(field.title, field),
    style: list === 'failing' ? STYLES.text : STYLE_OF_TYPE[field.type],
  });
  const ours = (title: string, width: number): TableColumn => ({ title, width, style: STYLES.text });
  const number = { title: render(text('book_row'), language), width: 12, style: STYLES.rowNumber };
  const cellsOf = ({ values }: Listed, some = fields): NewValue[] =>
    some.map((field) => storedCellOf(field, values[fields.indexOf(field)]));
  const reasonOf = ({ errors = [] }: Listed): string | null =>
    errors
      .map((error) => {
        const title = fields.find(({ name }) => name === error.field)?.title;
        return (title ? render(text('book_reason_at', { title }), language) : '') + render(error.text, language);
      })
      .join(' ') || null;

  switch (list) {
    case 'added':
      return {
        columns: [number, ...fields.map(columnFor)],
        rowsOf: (one) => [{ values: [one.row!, ...cellsOf(one)] }],
      };
    case 'failing':
      return {
        columns: [number, ...fields.map(columnFor), ours(render(text('book_reason'), language), 90)],
        rowsOf: (one) => [{ values: [one.row!, ...one.values, reasonOf(one)] }],
      };
    case 'missing': {
      const [fate, why] = render(text('book_fate_header'), language).split('|');
      return {
        columns: [...fields.map(columnFor), ours(fate, 14), ours(why, 90)],
        rowsOf: (one) => [
          { values: [...cellsOf(one), render(text(`book_${fateOf(one, task)}`), language), reasonOf(one)] },
        ],
      };
    }
    case 'changed': {
      const titles = render(text('book_change_header'), language).split('|');
      const lineOf = (one: Listed, field: Field): NewRow => {
        const named = [one.row!, ...cellsOf(one, key), nameOf(dataset, one.values), labelOf(field, language)];
        const style = STYLE_OF_TYPE[field.type];
        return {
          values: [...named, storedCellOf(field, one.old![field.name]), ...cellsOf(one, [field])],
          styles: [...named.map(() => undefined), style, style],
        };
      };
      return {
        columns: [number, ...key.map(columnFor), ...titles.map((title) => ours(title, 28))],
        rowsOf: (one) => fields.filter(({ name }) => Object.hasOwn(one.old!, name)).map((field) => lineOf(one, field)),
      };
    }
  }
}

/** One of an import's lists as a workbook. A changed record takes a line for each value that changes. */
export function listingWorkbookChunks(
  sql: Sql,
  task: Lister,
  dataset: Definition,
  list: ListName,
  language: Language,
): AsyncGenerator<Uint8Array> {
  const { columns, rowsOf } = layoutOf(list, withHeaders(dataset, 'labels', language), task, language);
  async function* rows(): AsyncGenerator<NewRow[]> {
    for await (const records of readListing(sql, task.id, dataset, list)) yield records.flatMap(rowsOf);
  }
  return tableChunks({ name: render(text(`book_${list}`), language), columns, rows: rows() });
}
