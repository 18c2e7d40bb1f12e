/** A pivot table's cells over one part's records, as a refresh would write them. */
import { type Area, decodeCellText, descendants, isTrue, LAST_COLUMN, LAST_ROW } from '#workbook';
import { ErrorValue, toText, Unknown, type Value, WRONG_REFERENCE } from '../../source/formulas/values.js';
import { isOn } from '../../source/pivots/pivot-cache.js';
import { FIGURE_NAMES, type Recipe } from '../../source/pivots/recipe.js';
import { grandTotalIn, isCaption } from '../../source/pivots/words.js';
import type { SurveyedPivot } from '../../survey/survey-summary.js';
import { isoOf } from './groups.js';
import { type Axis, type Line, linesOf } from './lines.js';
import { PivotLooks } from './looks.js';
import { itemKeyOf, type PartCache } from './part-cache.js';
import { type Branch, Tally } from './tally.js';

const MOST_CELLS = 2_000_000;

/** In the source's rows. */
export interface PivotCell {
  row: number;
  column: number;
  value: Value;
  style: string | undefined;
}

/** The words that a spreadsheet program puts in by itself. */
const OWN_WORDS = {
  en: {
    blank: '(blank)',
    all: '(All)',
    some: '(Multiple Items)',
    grand: 'Grand Total',
    subtotal: 'Total',
    totalOf: 'Total {}',
  },
  zh: { blank: '(空白)', all: '(全部)', some: '(多项)', grand: '总计', subtotal: '汇总', totalOf: '{}汇总' },
};

export class RebuiltPivot {
  readonly tally: Tally;
  readonly lines: Record<Axis, Line[]>;
  /** In the source's rows. */
  readonly area: Area;
  readonly figureNames: readonly string[];
  private readonly words: (typeof OWN_WORDS)['en'];

  /** Throws `Unknown` where it would be too large. */
  constructor(
    readonly source: SurveyedPivot,
    readonly recipe: Recipe,
    readonly cache: PartCache,
    readonly admits: (words: string) => boolean,
  ) {
    const tally = (this.tally = new Tally(recipe, cache));
    const [rows, columns] = [linesOf('rows', source, recipe, tally), linesOf('columns', source, recipe, tally)];
    this.lines = { rows, columns };
    const { top, left } = source.area;
    const [bottom, right] = [
      top + recipe.headerRows + rows.length - 1,
      left + recipe.labelColumns + columns.length - 1,
    ];
    if (rows.length * (right - left + 1) > MOST_CELLS || bottom > LAST_ROW || right > LAST_COLUMN) throw new Unknown();
    this.area = { top, left, bottom: Math.max(top, bottom), right: Math.max(left, right) };

    this.figureNames = recipe.figures.map(
      ({ name, field }, at) => this.said(name) ?? `${cache.fields[field].name} (${at + 1})`,
    );
    const grand =
      this.typed(source.xml.attributes.grandTotalCaption) ?? this.said(grandTotalIn(source.cells, source, recipe));
    const isChinese = source.cells.some(
      ({ value }) => typeof value === 'string' && /^(?:总计|行标签|求和项:.*|计数项:.*)$/.test(value),
    );
    this.words = { ...OWN_WORDS[isChinese ? 'zh' : 'en'], ...(grand && { grand }) };
  }

  /** The text of an attribute that somebody typed, if the part may have it. */
  typed(attribute: string | undefined): string | undefined {
    return this.said(decodeCellText(attribute ?? ''));
  }

  /** The label of an item. */
  labelOf(field: number, place: number): Value {
    if (field === FIGURE_NAMES) return this.figureNames[place];
    const { value, xml } = this.tally.listing(field).items[place];
    return this.typed(xml?.attributes.n) ?? value ?? this.words.blank;
  }

  labelTextOf(field: number, place: number): string {
    const label = this.labelOf(field, place);
    if (label instanceof ErrorValue) return label.message;
    const isDate = typeof label === 'number' && label >= 0 && this.cache.fields[field].source.holdsDates;
    return isDate ? isoOf(label + this.cache.dateShift).slice(0, 10) : toText(label);
  }

  figureAt(row: Line, column: Line): Value {
    if (!row.hasFigures || this.recipe.figures.length === 0) return null;
    const value = this.tally.figureAt(row.branch, column.branch, row.figure + column.figure);
    const { showError, errorCaption, showMissing, missingCaption } = this.source.xml.attributes;
    if (value instanceof ErrorValue) return isTrue(showError) ? this.caption(errorCaption) : value;
    return value ?? (isOn(showMissing) ? this.caption(missingCaption) : null);
  }

  cells(): PivotCell[] {
    const { source, recipe, area, lines } = this;
    const looks = new PivotLooks(source, recipe);
    const [firstRow, firstColumn] = [area.top + recipe.headerRows, area.left + recipe.labelColumns];
    const labels = new Map<number, Value>();
    const placeOf = (row: number, column: number): number => row * (LAST_COLUMN + 1) + column;
    const columnOfField = this.labelColumns();
    lines.rows.forEach((line, nth) => {
      for (const [depth, label] of this.labelsOf(line, 'rows'))
        labels.set(placeOf(firstRow + nth, area.left + columnOfField[depth]), label);
    });
    lines.columns.forEach((line, nth) => {
      for (const [depth, label] of this.labelsOf(line, 'columns'))
        labels.set(placeOf(firstRow - recipe.columns.length + depth, firstColumn + nth), label);
    });

    const cells = this.filterCells(looks);
    const columnModels = lines.columns.map((line) => looks.modelOf(line, 'columns'));
    for (let row = area.top; row <= area.bottom; row++) {
      const down = row < firstRow ? undefined : lines.rows.at(row - firstRow);
      const rowModel = down ? looks.modelOf(down, 'rows') : row;
      for (let column = area.left; column <= area.right; column++) {
        const across = column < firstColumn ? undefined : lines.columns.at(column - firstColumn);
        const isCopied = isCaption({ row, column }, source, recipe);
        const model = looks.cellAt(rowModel, across && !isCopied ? columnModels[column - firstColumn] : column);
        const value =
          down && across
            ? this.figureAt(down, across)
            : isCopied
              ? this.captionAt(row, column, looks)
              : (labels.get(placeOf(row, column)) ?? null);
        const style = model?.attributes.s;
        if (value !== null || style) cells.push({ row, column, value, style });
      }
    }
    return cells;
  }

  /** What GETPIVOTDATA gives. */
  lookUp(figure: Value, criteria: readonly Value[]): Value {
    const { recipe, cache, tally } = this;
    const isCalled = (name: string | undefined, wanted: Value): boolean =>
      name?.trim().toLowerCase() === toText(wanted).trim().toLowerCase();
    const byName = recipe.figures.findIndex(({ name }) => isCalled(name, figure));
    const nth =
      byName < 0 ? recipe.figures.findIndex(({ field }) => isCalled(cache.fields[field].name, figure)) : byName;
    const wanted = new Map<number, Value>();
    for (let at = 0; at < criteria.length; at += 2) {
      const field = cache.fields.findIndex(
        ({ name }, each) =>
          isCalled(name, criteria[at]) || isCalled(recipe.fields[each].xml.attributes.name, criteria[at]),
      );
      // Groups are asked for by numbers and dates, and what a filter has chosen in ways of each program's own.
      if (![...recipe.rows, ...recipe.columns].includes(field) || cache.fields[field].groups?.limits)
        throw new Unknown();
      wanted.set(field, criteria[at + 1]);
    }
    const [row, column] = (['rows', 'columns'] as const).map((axis) => {
      const fields = recipe[axis].filter((field) => field !== FIGURE_NAMES);
      const count = fields.filter((field) => wanted.has(field)).length;
      if (!fields.slice(0, count).every((field) => wanted.has(field))) throw new Unknown();
      const branch = fields.slice(0, count).reduce<Branch | undefined>((parent, field) => {
        const value = wanted.get(field) ?? null;
        const isIt = (place: number): boolean =>
          itemKeyOf(this.labelOf(field, place)) === itemKeyOf(value) || isCalled(this.labelTextOf(field, place), value);
        return [...(parent?.children.values() ?? [])].find(({ place }) => isIt(place));
      }, tally[axis]);
      return this.lines[axis].find((line) => line.branch === branch && line.hasFigures)?.branch;
    });
    return nth < 0 || !row || !column ? WRONG_REFERENCE : (tally.figureAt(row, column, nth) ?? 0);
  }

  /** For each field on the rows: the column of its labels, counted from 0. Compact fields share one. */
  labelColumns(): number[] {
    const { rows, fields, labelColumns } = this.recipe;
    const { compactData, outlineData } = this.source.xml.attributes;
    const isCompact = (field: number): boolean =>
      field === FIGURE_NAMES
        ? isOn(compactData) && isTrue(outlineData)
        : isOn(fields[field].xml.attributes.compact) && fields[field].isOutline;
    return rows.map((_, depth) =>
      labelColumns >= rows.length
        ? depth
        : Math.min(labelColumns - 1, rows.slice(0, depth).filter((field) => !isCompact(field)).length),
    );
  }

  private said(words: string | undefined): string | undefined {
    return words && this.admits(words) ? words : undefined;
  }

  private caption(attribute: string | undefined): Value {
    const words = this.typed(attribute);
    return words === '0' ? 0 : (words ?? null);
  }

  /** The source's own. A table that was never refreshed has no cells, and gets the names of its fields. */
  private captionAt(row: number, column: number, looks: PivotLooks): Value {
    const { area, recipe, source } = this;
    const value = looks.cellAt(row, column)?.value;
    if (source.cells.some((cell) => cell.value !== null))
      return (typeof value === 'string' ? this.said(value) : null) ?? null;
    if (row !== area.top + recipe.headerRows - 1) return null;
    if (column >= area.left + recipe.labelColumns) return this.figureNames.at(0) ?? null;
    const field = recipe.rows[this.labelColumns().indexOf(column - area.left)];
    return field >= 0 ? this.nameOf(field) : null;
  }

  private nameOf(field: number): string {
    return this.typed(this.recipe.fields[field].xml.attributes.name) ?? this.cache.fields[field].name;
  }

  /** Each with its field's depth on the axis. */
  private labelsOf({ kind, path, repeated, figure }: Line, axis: Axis): [number, Value][] {
    const fields = this.recipe[axis];
    const [depth, namesAt] = [path.length - 1, fields.indexOf(FIGURE_NAMES)];
    if (kind === 'blank') return [];
    if (kind === 'grand')
      return [[0, namesAt < 0 ? this.words.grand : this.words.totalOf.replace('{}', () => this.figureNames[figure])]];
    const isRepeated = (field: number): boolean =>
      descendants(this.recipe.fields[field]?.xml).some(({ attributes }) => isTrue(attributes.fillDownLabels));
    return path.flatMap((place, at): [number, Value][] => {
      if (at < repeated && !isRepeated(fields[at])) return [];
      if (kind === 'data' || at < depth) return [[at, this.labelOf(fields[at], place)]];
      return [
        [
          at,
          `${this.labelTextOf(fields[at], place)} ${namesAt > depth ? this.figureNames[figure] : this.words.subtotal}`,
        ],
      ];
    });
  }

  private filterCells(looks: PivotLooks): PivotCell[] {
    if (this.source.filterCells.length < this.recipe.filters.length) return [];
    return this.recipe.filters.flatMap(({ field }, nth) => {
      const { top: row, left } = this.source.filterCells[nth];
      const { items, chosen } = this.tally.listing(field);
      const shown = [...items.keys()].filter((place) => !items[place].isHidden);
      const only = chosen ?? (shown.length === 1 && items.length > 1 ? shown[0] : undefined);
      const choice =
        only === undefined ? this.words[shown.length < items.length ? 'some' : 'all'] : this.labelTextOf(field, only);
      return [this.nameOf(field), choice].map((value, at) => ({
        row,
        column: left + at,
        value,
        style: looks.cellAt(row, left + at)?.attributes.s,
      }));
    });
  }
}
