import { formatCellRef, isFigureText } from '#workbook';
import type { FrameRow } from './frame.js';

/** A CSV does not say whether `1.234` has decimals, so a column is summed both ways and its total decides. */
const DECIMAL_MARKS = ['.', ','] as const;
type DecimalMark = (typeof DECIMAL_MARKS)[number];

interface ColumnSum {
  field: number;
  mark: DecimalMark;
  whole: number;
  byPart: Float64Array;
  /** The most that any of its values has. */
  decimals: number;
}

const digitsOf = (figure: string, mark: DecimalMark): string =>
  mark === '.' ? figure.replace(/[^\d.]/g, '') : figure.replace(/[^\d,]/g, '').replace(',', '.');

const valueOf = (figure: string, mark: DecimalMark): number =>
  Number(digitsOf(figure, mark)) * (/[-−(]/.test(figure) ? -1 : 1);

const decimalsOf = (figure: string, mark: DecimalMark): number => digitsOf(figure, mark).split('.').at(1)?.length ?? 0;

/** The figures in the rows that sum up the table: summed anew where they are their column's sum, else emptied. */
export class Totals {
  private readonly sums: ColumnSum[];
  private readonly figures: { row: FrameRow; field: number }[];

  constructor(frame: FrameRow[], parts: number) {
    this.figures = frame
      .filter(({ sumsUp }) => sumsUp)
      .flatMap((row) => row.fields.flatMap((figure, field) => (isFigureText(figure) ? { row, field } : [])));
    this.sums = [...new Set(this.figures.map(({ field }) => field))].flatMap((field) =>
      DECIMAL_MARKS.map((mark) => ({ field, mark, whole: 0, byPart: new Float64Array(parts), decimals: 0 })),
    );
  }

  /** Takes every data row, before anything below is used. */
  add(part: number, fields: string[]): void {
    for (const sum of this.sums) {
      const figure = fields.at(sum.field) ?? '';
      if (!isFigureText(figure)) continue;
      const value = valueOf(figure, sum.mark);
      sum.whole += value;
      sum.byPart[part] += value;
      sum.decimals = Math.max(sum.decimals, decimalsOf(figure, sum.mark));
    }
  }

  get firstSummed(): string | undefined {
    return this.firstCell(true);
  }

  get firstEmptied(): string | undefined {
    return this.firstCell(false);
  }

  fieldsFor({ fields, sumsUp }: FrameRow, part: number): string[] {
    if (!sumsUp) return fields;
    return fields.map((figure, field) => {
      if (!isFigureText(figure)) return figure;
      const sum = this.sumShownBy(figure, field);
      return sum ? spelledLike(figure, sum, part) : '';
    });
  }

  private sumShownBy(figure: string, field: number): ColumnSum | undefined {
    return this.sums.find(({ field: summed, mark, whole }) => {
      const rounding = 0.5 * 10 ** -decimalsOf(figure, mark);
      return summed === field && Math.abs(valueOf(figure, mark) - whole) < rounding + Math.abs(whole) * 1e-12;
    });
  }

  private firstCell(isSum: boolean): string | undefined {
    const first = this.figures.find(({ row, field }) => !!this.sumShownBy(row.fields[field], field) === isSum);
    return first && formatCellRef(first.row.row, first.field + 1);
  }
}

/** A part's sum, with the whole total's currency sign, separators and decimals. */
function spelledLike(total: string, { mark, byPart, decimals }: ColumnSum, part: number): string {
  const [, before = '', number = '', after = ''] = /^(\D*)(\d.*\d|\d)(\D*)$/s.exec(total.replace(/[-−()]/g, '')) ?? [];
  const separator = /\D/.exec(number.replace(mark, ''))?.[0] ?? '';
  const digits = Math.abs(byPart[part]).toFixed(Math.min(15, Math.max(decimals, decimalsOf(total, mark))));
  const [whole, ...fraction] = digits.split('.');
  const sign = byPart[part] < 0 && Number(digits) > 0 ? '-' : '';
  return sign + before + [whole.replace(/\B(?=(\d{3})+$)/g, separator), ...fraction].join(mark) + after;
}
