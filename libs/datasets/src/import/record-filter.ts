import { JobError, text } from '#contract';
import { type Column, isTotalRow, type Row, shownText, totalLabelOf } from '#workbook';
import { keyOf } from '../records/read-records.js';
import type { Definition } from '../schema/definition.js';
import { clean } from '../values/text.js';
import type { CheckedRow } from './checked-row.js';
import type { Mapping } from './mapping.js';

const LONGEST_FOOTER = 30;
const ROWS_NAMED = 20;
/** "Prepared by: …", "注：…", "* …". */
const NOTE = /^(?:[^:：\d]{1,20}[:：](?!\/\/)|[*※])/;
/** "Total" and "Sum" may be names. "Subtotal" and "合计" are not. */
const MAY_BE_NAME = /^(?:tot|sum)[a-z]*$/i;

const textsOf = ({ cells }: Row): string[] => cells.map((cell) => clean(shownText(cell))).filter(Boolean);

/**
 * Keeps back the rows that are no records: blank ones, repeated headers, totals, and the notes and signatures
 * that end the table. In doubt a row goes on, to be imported or to fail where a person will see it.
 */
export class RecordFilter {
  readonly leftOut = { rows: [] as number[], more: 0 };
  /** What looks like the footer, until a record follows it. */
  private held: CheckedRow[] = [];
  /** Where the next row must be to go straight on from the records. A blank row or a total breaks the run. */
  private nextRow: number | undefined;
  /** A key that is free text would take "Total" for a value. */
  private readonly keyIsFreeText: boolean;
  private readonly columns: Column[];
  private readonly keyColumn: Column | undefined;

  constructor(
    private readonly dataset: Definition,
    { columns }: Mapping,
    private readonly pass: (checked: CheckedRow) => void,
  ) {
    this.keyIsFreeText = dataset.key.every(({ type, format }) => type === 'string' && !format);
    this.columns = columns.filter((found) => found !== undefined);
    this.keyColumn = columns[dataset.fields.indexOf(dataset.key[0])];
  }

  take(source: Row, checked: CheckedRow): void {
    if (isEmpty(checked)) return;
    const afterGap = source.number > (this.nextRow ??= source.number);
    const key: (string | null)[] = keyOf(this.dataset, checked.values);
    const keyless = key.includes(null);
    if ((keyless || namesTotal(key[0])) && isTotalRow(source)) return this.leaveOut(checked);
    this.nextRow = source.number + 1;
    if (keyless || this.keyIsFreeText) {
      if (this.repeatsHeader(source)) return this.leaveOut(checked);
      if (this.reordersHeader(source))
        throw new JobError('unreadable_file', text('import_other_header', { row: source.number }));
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
    return this.columns.every(({ column, title }) => clean(shownText(cells[column - 1])) === clean(title));
  }

  /** Two lists pasted together. Read by the first header, the second would put its values in the wrong fields. */
  private reordersHeader({ cells }: Row): boolean {
    const isAt = (index: number, title: string): boolean =>
      cells[index]?.type === 'text' && cells[index].value.trim() === title;
    const isInRow = ({ title }: Column): boolean => cells.some((_, index) => isAt(index, title));
    if (!this.keyColumn || !isInRow(this.keyColumn)) return false;
    const repeated = this.columns.filter(isInRow);
    return repeated.length * 2 > this.columns.length && repeated.some(({ column, title }) => !isAt(column - 1, title));
  }

  private leaveOut({ row }: CheckedRow): void {
    if (this.leftOut.rows.length < ROWS_NAMED) this.leftOut.rows.push(row);
    else this.leftOut.more++;
  }
}

const namesTotal = (key: string | null): boolean =>
  key !== null && totalLabelOf(key)?.group === '' && !MAY_BE_NAME.test(key);

/** Nothing, or only the running number of a form that was numbered in advance. */
function isEmpty({ values, errors, others }: CheckedRow): boolean {
  if (errors || values.some((value) => value !== null)) return false;
  return /^\d{0,6}$/.test(Object.values(others ?? {}).join(' '));
}
