/** The sums of a table's columns over the rows that a total stands for: all of them, and each part's share. */
import { type Amount, amountIn, type Span, type TableMap } from '#table';
import { significant } from '../source/formulas/values.js';
import { countUpTo } from '../source/row-map.js';
import type { DataCells } from './tables.js';
import type { ColumnReader } from './value-owners.js';

export type DecimalMark = keyof Amount;
export const DECIMAL_MARKS: readonly DecimalMark[] = ['point', 'comma'];

export interface Shares {
  whole: number;
  byPart: ReadonlyMap<number, number>;
}

/** For each column and decimal mark: a sum, and the rounding error that it has lost so far. */
type Lanes = Float64Array;

function addTo(lanes: Lanes, at: number, value: number): void {
  const next = lanes[at] + value;
  lanes[at + 1] += Math.abs(lanes[at]) >= Math.abs(value) ? lanes[at] - next + value : value - next + lanes[at];
  lanes[at] = next;
}

export class Sums {
  private readonly columns: number[];
  /** The rows at which a span begins or has ended. Between two of them, each part's rows are summed together. */
  private readonly edges: number[];
  private readonly stretches: (Map<number, Lanes> | undefined)[] = [];
  /** The cells of one row ask one after another. */
  private last?: { span: Span; byMark: Partial<Record<DecimalMark, [number, Shares][]>> };

  constructor(private readonly cells: DataCells) {
    const { survey, dropped } = cells;
    const summed = [...survey.facts].filter(([column, { terms }]) => terms > 0 && !dropped.includes(column));
    this.columns = summed.map(([column]) => column);
    const edges = [...survey.spans.values()].flatMap(({ top, bottom }) => [top, bottom + 1]);
    this.edges = [...new Set(edges)].sort((one, other) => one - other);
  }

  /** It takes a pass over the table. Without it no column has a sum. */
  async read(): Promise<void> {
    const readers: ColumnReader[] = [];
    for (const [nth, column] of this.columns.entries()) {
      const add = (point: number, comma: number, part: number, row: number): void => {
        const byPart = (this.stretches[countUpTo(this.edges, row)] ??= new Map<number, Lanes>());
        let lanes = byPart.get(part);
        if (!lanes) byPart.set(part, (lanes = new Float64Array(4 * this.columns.length)));
        addTo(lanes, 4 * nth, point || 0);
        addTo(lanes, 4 * nth + 2, comma || 0);
      };
      readers[column] = {
        number: (value, part, row) => add(value, value, part, row),
        text: (value, part, row) => {
          const amount = amountIn(value.trim());
          if (amount) add(amount.point, amount.comma, part, row);
        },
      };
    }
    await this.cells.read(readers, true);
  }

  /** Each column's, with the column. */
  over(span: Span, mark: DecimalMark): [number, Shares][] {
    if (this.last?.span !== span) this.last = { span, byMark: {} };
    return (this.last.byMark[mark] ??= this.summed(span, mark));
  }

  private summed(span: Span, mark: DecimalMark): [number, Shares][] {
    const stretches = this.stretches.slice(countUpTo(this.edges, span.top), countUpTo(this.edges, span.bottom) + 1);
    if (this.stretches.length === 0) return [];
    return this.columns.map((column, nth) => {
      const at = 4 * nth + 2 * DECIMAL_MARKS.indexOf(mark);
      const byPart = new Map<number, number>();
      for (const stretch of stretches) {
        for (const [part, lanes] of stretch ?? [])
          byPart.set(part, significant((byPart.get(part) ?? 0) + lanes[at] + lanes[at + 1]));
      }
      return [column, { whole: [...byPart.values()].reduce((whole, own) => whole + own, 0), byPart }];
    });
  }

  rowsIn({ top, bottom }: Span): Shares {
    const byPart = new Map<number, number>();
    let whole = 0;
    for (let row = top; row <= bottom; row++) {
      const part = this.cells.partOf(row);
      if (part < 0) continue;
      byPart.set(part, (byPart.get(part) ?? 0) + 1);
      whole++;
    }
    return { whole, byPart };
  }
}

/** The data rows that a row outside them stands for. */
export const spanOf = (row: number, { spans, body }: TableMap): Span => spans.get(row) ?? body;
