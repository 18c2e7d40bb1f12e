import type { Table } from '#table';
import { formatCellRef } from '#workbook';
import { cutTo, mayHoldSum, namesCount, RECOUNTED, type Rewording, rewordingOf } from '../figures-in-text.js';
import { type ColumnSum, ColumnSums, spelledLike } from './column-sums.js';
import type { FrameRow } from './frame.js';
import { isFigureText, isFilled } from './lines.js';

/** A figure of the whole table: the column that it is the sum of, or else what is left of its text. */
type Change = ColumnSum | Rewording;

const kindOf = (change: Change): 'summed' | 'emptied' =>
  'forPart' in change && change.losesFigure ? 'emptied' : 'summed';

/** The figures around the table: summed anew where they are a column's sum, else emptied. */
export class Totals {
  /** Takes every data row, before anything below is used. */
  readonly sums: ColumnSums;
  private readonly rows: number;
  private settled?: Map<FrameRow, (Change | undefined)[]>;

  constructor(
    private readonly frame: FrameRow[],
    { left, right }: Table,
    private readonly parts: readonly { rows: number }[],
  ) {
    const everyField = Array.from({ length: right - left + 1 }, (_, at) => left - 1 + at);
    const wanted = frame.flatMap(({ fields, role }) =>
      fields.flatMap((content, field) => {
        if (role === 'total' && isFigureText(content)) return everyField.includes(field) ? field : everyField;
        return role !== 'fixed' && mayHoldSum(content) ? everyField : [];
      }),
    );
    this.rows = parts.reduce((sum, { rows }) => sum + rows, 0);
    this.sums = new ColumnSums(wanted, parts.length);
  }

  firstCell(kind: 'summed' | 'emptied'): string | undefined {
    for (const [{ row }, changes] of this.changes) {
      const field = changes.findIndex((change) => change && kindOf(change) === kind);
      if (field >= 0) return formatCellRef(row, field + 1);
    }
    return undefined;
  }

  fieldsFor(row: FrameRow, part: number): string[] {
    return row.fields.map((content, field) => {
      const change = this.changes.get(row)?.[field];
      if (!change) return content;
      return 'forPart' in change ? change.forPart(this.parts[part].rows) : spelledLike(content, change, part);
    });
  }

  private get changes(): Map<FrameRow, (Change | undefined)[]> {
    return (this.settled ??= new Map(
      this.frame
        .filter(({ role }) => role !== 'fixed')
        .map((row) => [row, row.fields.map((_, field) => this.changeOf(row, field))]),
    ));
  }

  private changeOf({ fields, role }: FrameRow, field: number): Change | undefined {
    const { rows } = this;
    const content = fields[field];
    if (!isFigureText(content))
      return rewordingOf(content, { rows, isSum: (amount) => !!this.sums.shownBy(String(amount)) });
    if (Number(content) === rows && namesCount(fields.slice(0, field).findLast(isFilled) ?? '')) return RECOUNTED;
    if (role === 'total')
      return (
        this.sums.shownBy(content, field) ?? (mayHoldSum(content) ? this.sums.shownBy(content) : undefined) ?? cutTo('')
      );
    return mayHoldSum(content) ? this.sums.shownBy(content) : undefined;
  }
}
