import { isFigureText } from './lines.js';

/** A CSV does not say whether `1.234` has decimals, so a column is summed both ways and its total decides. */
const DECIMAL_MARKS = ['.', ','] as const;
type DecimalMark = (typeof DECIMAL_MARKS)[number];

export interface ColumnSum {
  field: number;
  mark: DecimalMark;
  whole: number;
  byPart: Float64Array;
  /** How many of its values are not 0. */
  terms: number;
  /** The most that any of its values has. */
  decimals: number;
}

const digitsOf = (figure: string, mark: DecimalMark): string =>
  mark === '.' ? figure.replace(/[^\d.]/g, '') : figure.replace(/[^\d,]/g, '').replace(',', '.');

const valueOf = (figure: string, mark: DecimalMark): number =>
  Number(digitsOf(figure, mark)) * (/[-−(]/.test(figure) ? -1 : 1);

const decimalsOf = (figure: string, mark: DecimalMark): number => digitsOf(figure, mark).split('.').at(1)?.length ?? 0;

/** The sums of some of a CSV's columns, over the whole table and over each part. */
export class ColumnSums {
  private readonly sums: ColumnSum[];

  constructor(fields: number[], parts: number) {
    this.sums = [...new Set(fields)].flatMap((field) =>
      DECIMAL_MARKS.map((mark) => ({ field, mark, whole: 0, byPart: new Float64Array(parts), terms: 0, decimals: 0 })),
    );
  }

  add(part: number, fields: string[]): void {
    for (const sum of this.sums) {
      const figure = fields.at(sum.field) ?? '';
      if (!isFigureText(figure)) continue;
      const value = valueOf(figure, sum.mark);
      sum.whole += value;
      sum.byPart[part] += value;
      if (value !== 0) sum.terms++;
      sum.decimals = Math.max(sum.decimals, decimalsOf(figure, sum.mark));
    }
  }

  /** The sum that a figure shows: of this field, or else of any. */
  shownBy(figure: string, field?: number): ColumnSum | undefined {
    return this.sums.find(({ field: summed, mark, whole }) => {
      const rounding = 0.5 * 10 ** -decimalsOf(figure, mark);
      const isEqual = Math.abs(valueOf(figure, mark) - whole) < rounding + Math.abs(whole) * 1e-12;
      return isEqual && (field === undefined ? whole !== 0 : summed === field);
    });
  }
}

/** A part's sum, with the whole total's currency sign, separators and decimals. */
export function spelledLike(total: string, { mark, byPart, decimals }: ColumnSum, part: number): string {
  const [, before = '', number = '', after = ''] = /^(\D*)(\d.*\d|\d)(\D*)$/s.exec(total.replace(/[-−()]/g, '')) ?? [];
  const separator = /\D/.exec(number.replace(mark, ''))?.[0] ?? '';
  const digits = Math.abs(byPart[part]).toFixed(Math.min(15, Math.max(decimals, decimalsOf(total, mark))));
  const [whole, ...fraction] = digits.split('.');
  const sign = byPart[part] < 0 && Number(digits) > 0 ? '-' : '';
  return sign + before + [whole.replace(/\B(?=(\d{3})+$)/g, separator), ...fraction].join(mark) + after;
}
