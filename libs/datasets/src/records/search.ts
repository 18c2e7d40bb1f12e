/** Finds what the list shows, however a person writes it. */
import type { FieldType, Sql } from '#contract';
import { define, type Definition } from '../schema/definition.js';
import { clean, fold, isGarbled, narrow } from '../values/text.js';
import { type Conventions, ValueReader } from '../values/value-reader.js';
import { columnOf, tableOf, valueSql } from './table.js';

/** A condition on the row named `record`, and its parameters from `$1` on. */
export interface Search {
  where: string;
  params: string[];
}

export const EVERY_RECORD: Search = { where: 'true', params: [] };
const NO_RECORD: Search = { where: 'false', params: [] };

/** It stands between the fields. No search holds a control code, so a match cannot span two. */
const EDGE = '\x01';
/** Each word is one more reading of every record. */
const MOST_WORDS = 10;
const WIDE_OFFSET = 0xfee0;
const TRUTHS = new Map([
  ['yes', 'TRUE'],
  ['是', 'TRUE'],
  ['no', 'FALSE'],
  ['否', 'FALSE'],
]);
/** Seven digits or more, grouped as a phone number's or not at all, perhaps after China's code. */
const LONG_NUMBER = /^(?:\(?\+86\)? ?)?(\d(?:[ -]?\d){6,})$/;
/** In a search of several words, three groups of digits or more are one. */
const WORD = /(?:\+86 )?\d{3,}(?: \d{3,}){2,}(?= |$)|\S+/g;
const PART_OF_DATE = /^(\d{4})(?:年|[年/.-](\d\d?)月?)$|^(\d\d?)月(\d\d?)[日号]?$/;

/** Both cases and both widths are spelled out, since what `lower` knows depends on the server's locale. */
function anyTwinOf(char: string): string {
  const cases = [char, char.toLowerCase(), char.toUpperCase()].filter((twin) => twin.length === char.length);
  const wide = cases
    .filter((twin) => /[!-~]/.test(twin))
    .map((twin) => String.fromCharCode(twin.charCodeAt(0) + WIDE_OFFSET));
  const twins = [...new Set([...cases, ...wide, ...(char === '¥' ? ['￥'] : [])])];
  return `[${twins.map((twin) => (/[!-/:-@[-`{-~]/.test(twin) ? `\\${twin}` : twin)).join('')}]`;
}

const literally = (term: string): string =>
  Array.from(term, (char) => (char === ' ' ? '[ \t\n\u3000]+' : anyTwinOf(char))).join('');

function readings(term: string, type: FieldType, ways: Conventions[]): string[] {
  const [field] = define('', { fields: [{ name: 'term', type }], primaryKey: 'term' }).fields;
  const values = ways.map((way) => new ValueReader(field, { calendar: 'gregorian', ...way }).read(term));
  return [...new Set(values.filter((value) => typeof value === 'string'))];
}

/** `¥1,234.50` finds 1234.5, and `1,234` finds 1234 with any decimals. */
function asAmount(term: string): string[] {
  const [value] = readings(term, 'number', [{ decimal_mark: 'point' }, { decimal_mark: 'comma' }]);
  return value === undefined ? [] : [`(^|${EDGE})${value.replace('.', '\\.')}($|[.${EDGE}])`];
}

function asDate(term: string): string[] {
  const part = PART_OF_DATE.exec(term);
  if (part) {
    const [, year = '', month, monthOfDay, day] = part;
    const two = (digits = ''): string => digits && digits.padStart(2, '0');
    return [`${year}-${two(month ?? monthOfDay)}${day ? `-${two(day)}` : ''}`];
  }
  // Digits alone would be read as a spreadsheet's serial.
  const moments = /^[\d.]{1,7}$/.test(term)
    ? []
    : readings(term, 'datetime', [{ date_order: 'dmy' }, { date_order: 'mdy' }]);
  return moments.map((moment) => moment.replace(/T00:00:00$|:00$/, '').replace('T', ' '));
}

/** SQL for whether the record holds the term. It adds to `params`. */
function holds({ fields }: Definition, term: string, params: string[]): string {
  const hasDigit = /\d/.test(term);
  const shown = fields
    .filter(({ type }) => type === 'string' || (hasDigit && type !== 'boolean'))
    .map((field) => (field.type === 'datetime' ? `replace(${valueSql(field)}, 'T', ' ')` : valueSql(field)));
  const digits = LONG_NUMBER.exec(term)?.[1].replace(/\D/g, '');
  const spellings = [
    digits ? Array.from(digits, anyTwinOf).join('[ -]?') : literally(term),
    ...(hasDigit ? [...asAmount(term), ...asDate(term)] : []),
  ];
  const tests =
    shown.length > 0
      ? [`array_to_string(ARRAY[${shown.join(', ')}], chr(1)) ~ $${params.push(spellings.join('|'))}`]
      : [];
  const truth = TRUTHS.get(fold(term));
  for (const field of fields)
    if (truth && field.type === 'boolean') tests.push(`record.${columnOf(field)} IS ${truth}`);
  return `(${tests.join(' OR ') || 'false'})`;
}

function holdingAll(dataset: Definition, terms: string[]): Search {
  const params: string[] = [];
  return { where: terms.map((term) => holds(dataset, term, params)).join(' AND '), params };
}

/** The records that hold `q` in one field or, if there is none, each of its words in any. So `Room 3` finds no other room. */
export async function searchFor(sql: Sql, dataset: Definition, q = ''): Promise<Search> {
  const phrase = narrow(clean(q)).replace(/[ \t\n]+/g, ' ');
  if (phrase === '') return EVERY_RECORD;
  if (isGarbled(phrase)) return NO_RECORD;
  const whole = holdingAll(dataset, [phrase]);
  const words = phrase.match(WORD) ?? [];
  if (words.length < 2 || words.length > MOST_WORDS) return whole;
  const found = await sql.query(`SELECT FROM ${tableOf(dataset)} record WHERE ${whole.where} LIMIT 1`, whole.params);
  return found.length > 0 ? whole : holdingAll(dataset, words);
}
