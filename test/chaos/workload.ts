/** What chaos uploads. Every row follows from its task and its number, so the checker knows what must come out. */
import { xlsx } from '../support/books/index.js';
import type { Random } from './random.js';

export const DATASET = 'intermediary_persons';
export const SPLIT_HEADER = ['Order', 'Region', 'Amount'];
const BAD_ROW_EVERY = 97;

export interface Errand {
  index: number;
  kind: 'split' | 'import';
  rows: number;
  /** What its owner does besides watching: answers a question that was left open, or cancels it as it runs. */
  twist?: 'answers' | 'cancels';
}

export function planErrand(index: number, random: Random): Errand {
  const kind = random.pick(['split', 'import'] as const);
  const luck = random.next();
  const twist = luck < 0.06 ? 'cancels' : luck < 0.2 && kind === 'split' ? 'answers' : undefined;
  return { index, kind, rows: random.between(1000, 8000), twist };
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

export function uploadOf(errand: Errand): Upload {
  if (errand.kind === 'split') {
    const content = xlsx([SPLIT_HEADER, ...ordersOf(errand)]);
    const column = errand.twist === 'answers' ? undefined : 'Region';
    return { route: '/splits', name: `orders-${errand.index}.xlsx`, content, options: { column } };
  }
  const lines = ['name,id_number', ...personsOf(errand).map(({ name, id_number }) => `${name},${id_number}`)];
  const content = Buffer.from(lines.join('\n'));
  return { route: '/imports', name: `persons-${errand.index}.csv`, content, options: { dataset: DATASET } };
}
