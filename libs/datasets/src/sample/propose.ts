import { type FieldType, type Proposal, type SchemaField, STRING_FORMATS } from '#contract';
import type { Column } from '#table';
import { type Cell, isBlank, type Row, shownText } from '#workbook';
import { isFieldName } from '../schema/check-schema.js';
import { define, headerKey } from '../schema/definition.js';
import { entryOf } from '../values/entry.js';
import { ValueReader } from '../values/value-reader.js';

const MOST_FIELDS = 200;
const SAMPLES_SHOWN = 3;
/** A sample has its mistakes too, but hardly any cell passes a named format by chance. */
const LEAST_SHARE_OF_FORMAT = 0.8;
const LEAST_SHARE_OF_TYPE = 0.95;
/** Codes that only look like numbers: with a leading zero, or too long to count anything. */
const CODE = /^(?:0\d+|\d{11,})$/;

type Kind = Pick<SchemaField, 'type' | 'format'>;

/** The share of the cells that a field of this kind would accept. */
function shareOf(cells: Cell[], kind: Kind): number {
  const [field] = define('', { fields: [{ name: 'sample', ...kind }], primaryKey: [] }).fields;
  const reader = new ValueReader(field);
  return cells.filter((cell) => typeof reader.read(entryOf(cell, field, false)) === 'string').length / cells.length;
}

function kindOf(cells: Cell[]): Kind {
  const format = STRING_FORMATS.find((name) => shareOf(cells, { format: name }) >= LEAST_SHARE_OF_FORMAT);
  if (format) return { type: 'string', format };
  if (cells.some((cell) => CODE.test(shownText(cell).trim()))) return { type: 'string' };

  const hasTime = cells.some((cell) =>
    cell.type === 'date' ? cell.value % 1 !== 0 : /\d[:时]\d/.test(shownText(cell)),
  );
  const types: FieldType[] = ['integer', 'number', 'boolean', hasTime ? 'datetime' : 'date'];
  const shares = types.map((type) => shareOf(cells, { type }));
  const best = Math.max(...shares);
  return { type: best >= LEAST_SHARE_OF_TYPE ? types[shares.indexOf(best)] : 'string' };
}

/** The columns' titles and SQL names, none of which could be taken for another's. */
function namesOf(columns: readonly Column[]): { name: string; title: string }[] {
  const used = new Set<string>();
  return columns.map(({ title: header, parent, letter }) => {
    const bare = header.replace(/[*＊]/g, '').trim().slice(0, 150).toWellFormed();
    const titles = [bare, `${parent ?? ''} ${bare}`.trim().slice(0, 190), `${bare} ${letter}`.trim()];
    const title = titles.find((each) => headerKey(each) && !used.has(headerKey(each))) ?? `column ${letter}`;
    const slug = title
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '');
    const name = isFieldName(slug) && !used.has(headerKey(slug)) ? slug : `column_${letter.toLowerCase()}`;
    used.add(headerKey(title)).add(headerKey(name));
    return { name, title };
  });
}

/** A schema that fits a sample's rows. */
export function propose(allColumns: readonly Column[], rows: Row[]): Proposal {
  const columns = allColumns.filter(({ title }) => title !== '').slice(0, MOST_FIELDS);
  const found = namesOf(columns).map((names, index) => {
    const cells = rows
      .map((row) => row.cells[columns[index].column - 1])
      .filter((cell): cell is Cell => !isBlank(cell));
    const texts = [...new Set(cells.map((cell) => shownText(cell).trim()))];
    const field: SchemaField = { ...names, ...kindOf(cells) };
    return { field, texts, isDistinct: rows.length > 0 && texts.length === rows.length };
  });

  const looksLikeKey = ({ format, title = '' }: SchemaField): boolean =>
    format?.startsWith('gb') === true || /\b(id|code|sku|key|no|number)\b|编号|编码|代码|[工学单]号/i.test(title);
  const distinct = found.filter(({ isDistinct }) => isDistinct).map(({ field }) => field);
  const fields = found.map(({ field }) => field);
  const key = distinct.find(looksLikeKey) ?? fields.find(looksLikeKey) ?? distinct.at(0) ?? fields[0];
  key.constraints = { required: true };
  return {
    schema: { fields, primaryKey: [key.name] },
    samples: Object.fromEntries(
      found.map(({ field, texts }) => [field.name, texts.slice(0, SAMPLES_SHOWN).map((shown) => shown.slice(0, 100))]),
    ),
    distinct: distinct.map(({ name }) => name),
  };
}
