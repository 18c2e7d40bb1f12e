/** A pivot chart has a series for each column of its pivot table, so a part's are made anew from the part's own. */
import {
  type Area,
  child,
  childrenOf,
  descendants,
  element,
  encodeCellText,
  formatArea,
  localName,
  prefixOf,
  sheetQualifier,
  textOf,
  type XmlElement,
} from '#workbook';
import type { Axis, Line } from '../../calc/pivots/lines.js';
import type { RebuiltPivot } from '../../calc/pivots/rebuild.js';
import { edit, keepChildren, remove, withChildren, withText } from '../../source/xml-edit.js';
import type { PackedSheet } from '../part.js';
import { pivotNamesOf } from '../pivots/pivot-files.js';

/** Excel's limit. */
const MOST_SERIES = 255;
const LOOKS = /^(?:spPr|invertIfNegative|marker|explosion|dLbls|smooth|shape)$/;
const AFTER_VALUES = /^(?:smooth|shape)$/;

/** The chart with nothing of its series but their looks, and without its pivot table's name. */
export const withBareSeries = (chart: XmlElement): XmlElement =>
  edit(chart, {
    pivotFmts: remove,
    pivotSource: (source) => edit(source, { name: (found) => withText(found, '') }),
    ser: (series) =>
      edit(
        keepChildren(series, ({ name }) => LOOKS.test(localName(name))),
        { dLbl: remove },
      ),
  });

/** The lines that are drawn, which are neither totals nor headings, each with its place among all. */
const drawnLines = ({ lines }: RebuiltPivot, axis: Axis): [number, Line][] =>
  [...lines[axis].entries()].filter(
    ([at, { kind, path }]) =>
      kind === 'data' &&
      !(
        lines[axis][at + 1]?.kind === 'data' &&
        lines[axis][at + 1].path.length > path.length &&
        path.every((place, depth) => lines[axis][at + 1].path[depth] === place)
      ),
  );

function seriesOf(pivot: RebuiltPivot, home: PackedSheet, prefix: string): XmlElement[][] {
  const { recipe, figureNames } = pivot;
  const { top, left } = home.rows.area(pivot.area) ?? pivot.area;
  const [firstRow, firstColumn] = [top + recipe.headerRows, left + recipe.labelColumns];
  const tag = (name: string, children: XmlElement['children'] = [], attributes = {}): XmlElement =>
    element(prefix + name, attributes, children);
  const range = (name: string, kind: 'str' | 'num', area: Area, values: readonly unknown[]): XmlElement => {
    const points = values.flatMap((value, idx) =>
      typeof value === (kind === 'str' ? 'string' : 'number')
        ? tag('pt', [tag('v', [encodeCellText(String(value))])], { idx: String(idx) })
        : [],
    );
    const cells = tag('f', [sheetQualifier(home.name) + formatArea(area).replace(/[A-Z]+|\d+/g, '$$$&')]);
    return tag(name, [
      tag(`${kind}Ref`, [cells, tag(`${kind}Cache`, [tag('ptCount', [], { val: String(values.length) }), ...points])]),
    ]);
  };
  const nameOf = ({ path }: Line, axis: Axis): string =>
    path.map((place, depth) => pivot.labelTextOf(recipe[axis][depth], place)).join(' - ') || (figureNames.at(0) ?? '');

  const rows = drawnLines(pivot, 'rows');
  const span = { top: firstRow, bottom: firstRow + (rows.at(-1)?.[0] ?? 0) };
  const categories = range(
    'cat',
    'str',
    { ...span, left, right: Math.max(left, firstColumn - 1) },
    rows.map(([, line]) => nameOf(line, 'rows')),
  );
  return drawnLines(pivot, 'columns')
    .slice(0, MOST_SERIES)
    .map(([at, line], nth) => {
      const column = { left: firstColumn + at, right: firstColumn + at };
      const header = Math.max(top, firstRow - 1);
      return [
        tag('idx', [], { val: String(nth) }),
        tag('order', [], { val: String(nth) }),
        range('tx', 'str', { ...column, top: header, bottom: header }, [nameOf(line, 'columns')]),
        categories,
        range(
          'val',
          'num',
          { ...span, ...column },
          rows.map(([, row]) => pivot.figureAt(row, line)),
        ),
      ];
    });
}

/** Takes a chart `withBareSeries`, and the source's own. Undefined if the part lacks its pivot table. */
export function withPivotSeries(
  chart: XmlElement,
  original: XmlElement,
  { formulas, part }: PackedSheet,
): XmlElement | undefined {
  const [, sheetName = '', pivotName] =
    /^(?:\[[^\]]*\])?(.*?)!(.*)$/s.exec(textOf(child(original, 'pivotSource', 'name'))) ?? [];
  const home = part.sheets.at(formulas.sheet(sheetName.replace(/^'|'$/g, ''))?.index ?? part.sheets.length);
  const pivots = home ? part.results.pivotsOn(home.index) : [];
  const at = pivots.findIndex(({ source }) => source.name === pivotName);
  if (!home || at < 0) return undefined;

  const all = seriesOf(pivots[at], home, prefixOf(chart));
  const models = descendants(chart, 'ser');
  const filled = (model: XmlElement): XmlElement[] => {
    const nth = models.indexOf(model);
    return all.slice(nth, nth === models.length - 1 ? undefined : nth + 1).map((data, more) => {
      // A further series takes the theme's next colour.
      const looks = childrenOf(model).filter(({ name }) => more === 0 || localName(name) !== 'spPr');
      const late = looks.filter(({ name }) => AFTER_VALUES.test(localName(name)));
      return withChildren(model, [
        ...data.slice(0, 3),
        ...looks.filter((look) => !late.includes(look)),
        ...data.slice(3),
        ...late,
      ]);
    });
  };
  const fill = (found: XmlElement): XmlElement =>
    withChildren(
      found,
      found.children.flatMap((node) =>
        typeof node === 'string' ? node : models.includes(node) ? filled(node) : fill(node),
      ),
    );
  // Excel puts the workbook's own name in the brackets, whatever stands there.
  const name = `[Book.xlsx]${home.name}!${pivotNamesOf(pivots)[at]}`;
  return edit(fill(chart), { pivotSource: (source) => edit(source, { name: (found) => withText(found, name) }) });
}
