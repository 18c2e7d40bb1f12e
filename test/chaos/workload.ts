/** What chaos uploads. Every row follows from its task and its number, so the checker knows what must come out. */
import { xlsx, zipOf } from '../support/books/index.js';
import type { Random } from './random.js';

export const DATASET = 'intermediary_persons';
export const SPLIT_HEADER = ['Order', 'Region', 'Amount'];
const BAD_ROW_EVERY = 97;

export interface Errand {
  index: number;
  kind: 'split' | 'import' | 'combine' | 'return' | 'merge';
  rows: number;
  /** What its owner does besides watching: answers a question, cancels it as it runs, or takes a part back. */
  twist?: 'answers' | 'cancels' | 'collects';
}

export function planErrand(index: number, random: Random): Errand {
  const kind = random.pick(['split', 'import'] as const);
  const luck = random.next();
  const twist = luck < 0.06 ? 'cancels' : luck < 0.2 && kind === 'split' ? 'answers' : undefined;
  const errand: Errand = { index, kind, rows: random.between(1000, 8000), twist };
  if (kind !== 'split' || twist || index % 2 === 0) return errand;
  return index % 4 === 1 ? { ...errand, twist: 'collects' } : { ...errand, kind: 'combine' };
}

export const ordersOf = ({
  index,
  rows,
}: Pick<Errand, 'index' | 'rows'>): [order: string, region: string, amount: number][] =>
  Array.from({ length: rows }, (_, row) => [`T${index}-${row}`, `Region ${row % (2 + (index % 7))}`, row * 3 + index]);

export interface Person {
  /** As the spreadsheet shows it. */
  row: number;
  name: string;
  id_number: string;
  valid: boolean;
}

/** A GB 11643 number: the task is in the district, and the row in the birthday and serial number. */
function idNumber(index: number, row: number, valid: boolean): string {
  const birthday = new Date(Date.UTC(1970, 0, 1 + Math.floor(row / 1000))).toISOString().slice(0, 10);
  const digits = `${110_000 + index}${birthday.replaceAll('-', '')}${String(row % 1000).padStart(3, '0')}`;
  const sum = [...digits].reduce((total, digit, place) => total + Number(digit) * (2 ** (17 - place) % 11), 0);
  return digits + '10X98765432'[(sum + (valid ? 0 : 1)) % 11];
}

export const personsOf = ({ index, rows }: Pick<Errand, 'index' | 'rows'>): Person[] =>
  Array.from({ length: rows }, (_, offset) => {
    const row = offset + 2;
    const valid = index % 2 === 0 || row % BAD_ROW_EVERY !== 0;
    return { row, name: `T${index}-${row}`, id_number: idNumber(index, row, valid), valid };
  });

export interface Upload {
  route: string;
  name: string;
  content: Buffer;
  options: Record<string, unknown>;
}

/** The file of a combine that holds an order. */
export const fileOf = ({ rows }: Errand, nth: number): string => `${Math.floor((3 * nth) / rows)}.xlsx`;

export function uploadOf(errand: Errand): Upload {
  if (errand.kind === 'combine') {
    const files: Record<string, (string | number)[][]> = {};
    ordersOf(errand).forEach((order, nth) => (files[fileOf(errand, nth)] ??= [SPLIT_HEADER]).push(order));
    const content = zipOf(Object.fromEntries(Object.entries(files).map(([name, rows]) => [name, xlsx(rows)])));
    return { route: '/combines', name: `orders-${errand.index}.zip`, content, options: {} };
  }
  if (errand.kind === 'split') {
    const content = xlsx([SPLIT_HEADER, ...ordersOf(errand)]);
    const column = errand.twist === 'answers' ? undefined : 'Region';
    const fill_in = errand.twist === 'collects' ? 'Amount' : undefined;
    return { route: '/splits', name: `orders-${errand.index}.xlsx`, content, options: { column, fill_in } };
  }
  const lines = ['name,id_number', ...personsOf(errand).map(({ name, id_number }) => `${name},${id_number}`)];
  const content = Buffer.from(lines.join('\n'));
  return { route: '/imports', name: `persons-${errand.index}.csv`, content, options: { dataset: DATASET } };
}
