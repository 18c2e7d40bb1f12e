/** The rows or the columns that a pivot table shows, in their order. */
import { isTrue } from '#workbook';
import { isOn } from '../../source/pivots/pivot-cache.js';
import type { PivotTable } from '../../source/pivots/pivot-tables.js';
import { FIGURE_NAMES, type Recipe } from '../../source/pivots/recipe.js';
import type { Branch, Tally } from './tally.js';

export type Axis = 'rows' | 'columns';

export interface Line {
  /** As the file calls them. `default` is a subtotal. */
  readonly kind: 'data' | 'default' | 'grand' | 'blank';
  /** For each field so far along the axis, its item's place. */
  readonly path: readonly number[];
  /** How many of those it shares with the line before, and so does not show. */
  readonly repeated: number;
  readonly branch: Branch;
  /** Which figure, where their names are on this axis. */
  readonly figure: number;
  readonly hasFigures: boolean;
}

/** An item can be collapsed only where no figures' names are under it. */
export function canCollapse(axis: readonly number[], field: number): boolean {
  const depth = axis.indexOf(field);
  return depth >= 0 && depth < axis.length - 1 && axis.indexOf(FIGURE_NAMES) < depth;
}

export function linesOf(axis: Axis, { xml }: PivotTable, recipe: Recipe, tally: Tally): Line[] {
  const fields = recipe[axis];
  const namesAt = fields.indexOf(FIGURE_NAMES);
  const allFigures = [...recipe.figures.keys()];
  const lines: Line[] = [];
  const add = (
    kind: Line['kind'],
    path: readonly number[],
    branch: Branch,
    figure: number,
    hasFigures = true,
  ): void => {
    const before = lines.at(-1)?.path ?? [];
    const differs = kind === 'data' ? path.findIndex((place, depth) => place !== before[depth]) : -1;
    lines.push({
      kind,
      path,
      repeated: differs < 0 ? Math.max(0, path.length - 1) : differs,
      branch,
      figure,
      hasFigures,
    });
  };

  const sorted = ({ children }: Branch, field: number): Branch[] => {
    const { sortedBy, order } = recipe.fields[field];
    const all = [...children.values()].sort((one, other) => one.place - other.place);
    if (sortedBy === undefined || order === 0 || allFigures.length === 0) return all;
    const sizes = new Map(all.map((branch) => [branch, tally.sizeOf(branch, axis, sortedBy)]));
    return all.sort((one, other) => order * ((sizes.get(one) ?? 0) - (sizes.get(other) ?? 0)));
  };

  const walk = (parent: Branch, above: readonly number[], figure: number): void => {
    const depth = above.length;
    const field = fields[depth];
    const isLast = depth === fields.length - 1;
    if (field === FIGURE_NAMES) {
      for (const each of allFigures) {
        if (isLast || (axis === 'rows' && isTrue(xml.attributes.outlineData)))
          add('data', [...above, each], parent, each, isLast);
        if (!isLast) walk(parent, [...above, each], each);
      }
      return;
    }
    const { xml: settings, hasSubtotals, isOutline } = recipe.fields[field];
    const hasOwnRow = axis === 'rows' && isOutline;
    const isTotalled = hasSubtotals && fields.slice(depth + 1).some((below) => below !== FIGURE_NAMES);
    const isOnTop = hasOwnRow && isOn(settings.attributes.subtotalTop) && namesAt < depth;
    for (const branch of sorted(parent, field)) {
      const path = [...above, branch.place];
      const isCollapsed =
        canCollapse(fields, field) && !isOn(tally.listing(field).items[branch.place].xml?.attributes.sd);
      if (isLast || isCollapsed) add('data', path, branch, figure);
      else {
        if (hasOwnRow) add('data', path, branch, figure, isTotalled && isOnTop);
        walk(branch, path, figure);
        for (const each of !isTotalled || isOnTop ? [] : namesAt > depth ? allFigures : [figure])
          add('default', path, branch, each);
      }
      if (!isLast && axis === 'rows' && isTrue(settings.attributes.insertBlankRow) && lines.at(-1)?.kind !== 'blank')
        add('blank', path, branch, figure, false);
    }
  };

  if (fields.length > 0) walk(tally[axis], [], 0);
  else if (allFigures.length > 0) add('data', [], tally[axis], 0);
  const hasTotal = isOn(xml.attributes[axis === 'rows' ? 'rowGrandTotals' : 'colGrandTotals']);
  if (hasTotal && fields.some((field) => field !== FIGURE_NAMES))
    for (const figure of namesAt < 0 ? [0] : allFigures) add('grand', [0], tally[axis], figure);
  return lines;
}
