import { child, childrenOf } from '#workbook';
import { cellKey } from '../../privacy/outer-cells.js';
import type { Recipe } from '../../source/pivots/recipe.js';
import type { SourceCell } from '../../source/source-row.js';
import type { SurveyedPivot } from '../../survey/survey-summary.js';
import type { Axis, Line } from './lines.js';

/** A rebuilt cell looks like the source's cell that stood in a row and a column of the same kinds. */
export class PivotLooks {
  private readonly cells: Map<number, SourceCell>;
  /** By kind of line: the first such among the source's rows or columns, counted from that of its first figure. */
  private readonly lines: Record<Axis, Map<string, number>>;

  constructor(
    private readonly pivot: SurveyedPivot,
    private readonly recipe: Recipe,
  ) {
    this.cells = new Map(pivot.cells.map((cell) => [cellKey(cell.row, cell.column), cell]));
    const kindsIn = (list: string): Map<string, number> => {
      const kinds = childrenOf(child(pivot.xml, list)).map((line, at) => {
        const { t = 'data', r = 0, i = 0 } = line.attributes;
        return [`${t} ${Number(r) + childrenOf(line).length} ${i}`, at] as const;
      });
      return new Map(kinds.reverse());
    };
    this.lines = { rows: kindsIn('rowItems'), columns: kindsIn('colItems') };
  }

  cellAt(row: number, column: number): SourceCell | undefined {
    return this.cells.get(cellKey(row, column));
  }

  /** The source's row or column that a line looks like. */
  modelOf({ kind, path, figure }: Line, axis: Axis): number {
    const { area } = this.pivot;
    const { headerRows, labelColumns } = this.recipe;
    const [first, last] =
      axis === 'rows' ? [area.top + headerRows, area.bottom] : [area.left + labelColumns, area.right];
    const known = this.lines[axis].get(`${kind} ${path.length} ${figure}`);
    return known === undefined ? (kind === 'grand' ? last : first + figure) : first + known;
  }
}
