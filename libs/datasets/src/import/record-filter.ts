import { isTotalRow, type Row, shownText, totalLabelOf } from '#workbook';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import { clean } from '../values/text.js';
import type { CheckedRow } from './checked-row.js';
import type { Mapping } from './mapping.js';

const LONGEST_FOOTER = 30;
const ROWS_NAMED = 20;
/** "Prepared by: …", "注：…", "* …". */
const NOTE = /^(?:[^:：\d]{1,20}[:：](?!\/\/)|[*※])/;

const textsOf = ({ cells }: Row): string[] => cells.map((cell) => clean(shownText(cell))).filter(Boolean);

/**
 * Keeps back the rows that are no records: blank ones, repeated headers, totals, and the notes and signatures
 * that end the table. In doubt a row goes on, to be imported or to fail where a person will see it.
 */
export class RecordFilter {
  readonly leftOut = { rows: [] as number[], more: 0 };
  /** What looks like the footer, until a record follows it. */
  private held: CheckedRow[] = [];
  private previousRow = Infinity;
  /** A key that is free text would take "Total" for a value. */
  private readonly keyIsFreeText: boolean;

  constructor(
    private readonly dataset: Definition,
    private readonly mapping: Mapping,
    private readonly pass: (checked: CheckedRow) => void,
  ) {
    this.keyIsFreeText = dataset.key.every(({ type, format }) => type === 'string' && !format);
  }

  take(source: Row, checked: CheckedRow): void {
    if (isEmpty(checked)) return;
    const afterGap = source.number > this.previousRow + 1;
    this.previousRow = source.number;
    const key: (string | null)[] = keyOf(this.dataset, checked.values);
    const keyless = key.includes(null);
    if (keyless || this.keyIsFreeText) {
      if (this.repeatsHeader(source)) return this.leaveOut(checked);
      if (keyless && isTotalRow(source)) return this.leaveOut(checked);
      if (this.isFooter(source, key, afterGap) && this.held.length < LONGEST_FOOTER) {
        this.held.push(checked);
        return;
      }
    }
    for (const held of this.held.splice(0)) this.pass(held);
    this.pass(checked);
  }

  end(): void {
    for (const held of this.held.splice(0)) this.leaveOut(held);
  }

  private isFooter(source: Row, key: (string | null)[], afterGap: boolean): boolean {
    if (totalLabelOf(key[0] ?? textsOf(source).at(0) ?? '')?.group === '') return true;
    const texts = textsOf(source);
    const notes = texts.filter((shown) => NOTE.test(shown));
    // A label may have its name or date in the next cell.
    if (key.includes(null)) return notes.length > 0 && notes[0] === texts[0] && notes.length * 2 >= texts.length;
    return (afterGap || this.held.length > 0) && notes.length === texts.length;
  }

  private repeatsHeader({ cells }: Row): boolean {
    return this.mapping.columns.every(
      (found) => !found || clean(shownText(cells[found.column - 1])) === clean(found.title),
    );
  }

  private leaveOut({ row }: CheckedRow): void {
    if (this.leftOut.rows.length < ROWS_NAMED) this.leftOut.rows.push(row);
    else this.leftOut.more++;
  }
}

/** Nothing, or only the running number of a form that was numbered in advance. */
function isEmpty({ values, errors, others }: CheckedRow): boolean {
  if (errors || values.some((value) => value !== null)) return false;
  return /^\d{0,6}$/.test(Object.values(others ?? {}).join(' '));
}
