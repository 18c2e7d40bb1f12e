import { type Area, child, childrenOf, descendants, element, localName, prefixOf, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import { canCarry, canCarryAll, hasFile, type Link, linkOfKind, type Links, readLinks } from '../../source/links.js';
import { edit, type Editors, keepChildren, present, remove, withAttributes } from '../../source/xml-edit.js';
import type { ReferenceToken } from '../formula-scope.js';
import type { PackageFile } from '../part-package.js';
import type { PackedSheet, Part } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { ChartData } from './chart-data.js';
import { prepareChartText } from './chart-text.js';
import { fingerprintOf } from './pictures.js';
import { withBareSeries, withPivotSeries } from './pivot-chart.js';
import { paragraphsOf } from './typed-text.js';

export interface Chart {
  /** The cells that its series take their figures from. */
  figures: ReferenceToken[];
  /** Gives how to add it under a drawing of one part, or undefined if it would have no series there. */
  rewrite: (sheet: PackedSheet) => ((drawing: PackageFile) => void) | undefined;
}

const LOST: Chart = { figures: [], rewrite: () => undefined };

const RANGES = ['numRef', 'strRef', 'multiLvlStrRef', 'datalabelsRange'];
/** A picture's fill is linked from the chart's XML. These apply to the whole chart, and are only linked from its file. */
const STYLE_KINDS = new Set(['chartStyle', 'chartColorStyle', 'themeOverride']);

const contains = (root: XmlElement, ...names: string[]): boolean =>
  descendants(root).some(({ name }) => names.includes(localName(name)));

const valuesOfSeries = (series: XmlElement): XmlElement | undefined =>
  child(series, 'val', 'numRef') ?? child(series, 'yVal', 'numRef');

/** Extensions remember the series, categories and labels that were filtered out, with copies of their cells. */
function withoutHiddenData(chart: XmlElement): XmlElement {
  const editors: Editors = {
    ext: (found) => {
      const isLabelRange = child(found, 'datalabelsRange') !== undefined;
      const hidesData = contains(found, 'f', 'sqref', 'pt', 'categoryFilterExceptions');
      return isLabelRange || !hidesData ? found : undefined;
    },
    externalData: remove,
  };
  return edit(chart, editors);
}

interface Overlay {
  item: CommonItem;
  attach: (chart: PackageFile) => void;
}

/** Text boxes and pictures that were drawn on the chart. */
async function readOverlay(links: Links, layout: SheetLayout, source: SourceBook): Promise<Overlay | undefined> {
  const link = linkOfKind(links, 'chartUserShapes');
  if (!link) return undefined;
  const xml = await source.workbook.package.xml(link.path);
  const inner = await readLinks(source.workbook.package, link.path);
  if (descendants(xml).some(({ attributes }) => attributes.textlink) || !canCarryAll(xml, inner)) {
    return source.omissions.note('objects_left_out');
  }
  const item = source.common.addOn(layout, [], {
    place: 'chart_text',
    text: paragraphsOf(xml),
    settings: descendants(xml, 'cNvPr')
      .flatMap(({ attributes }) => [attributes.name, attributes.descr])
      .join('\n'),
    doubt: contains(xml, 'blip') ? 'picture' : undefined,
    fingerprint: fingerprintOf(xml, inner, source),
  });
  return { item, attach: (chart) => chart.add('xl/drawings/drawing#.xml', link).write(xml, inner) };
}

export async function prepareChart(link: Link, layout: SheetLayout, source: SourceBook): Promise<Chart> {
  if (!hasFile(link)) return LOST;
  const original = await source.workbook.package.xml(link.path);
  const isOfPivot = !!child(original, 'pivotSource');
  const links = await readLinks(source.workbook.package, link.path);
  const overlay = await readOverlay(links, layout, source);
  const xml = withoutHiddenData(isOfPivot ? withBareSeries(original) : original);
  const ranges = descendants(xml).filter(({ name }) => RANGES.includes(localName(name)));
  const data = new Map(ranges.map((range) => [range, new ChartData(range, prefixOf(xml), source)]));
  const looks = [...links.values()].filter((look) => STYLE_KINDS.has(look.kind) && canCarry(look));
  const cellsOf = (series: XmlElement): Area | undefined => {
    const [only, more] = data.get(valuesOfSeries(series) ?? series)?.references ?? [];
    return only?.qualifier?.sheet === layout.sheet.name && !more ? only.reference : undefined;
  };
  const withAdmittedText = prepareChartText(xml, cellsOf, layout, source);
  const fills = source.common.addOn(layout, [], {
    place: 'picture',
    text: '',
    doubt: contains(xml, 'blipFill') ? 'picture' : undefined,
    fingerprint: fingerprintOf(element('', {}, descendants(xml, 'blipFill')), links, source),
  });
  const overlayIn = (part: Part): Overlay | undefined => (part.admits(overlay?.item) ? overlay : undefined);

  const rewrite: Chart['rewrite'] = (sheet) => {
    const { part } = sheet;
    const admitted = edit(withAdmittedText(chartIn(xml, data, sheet, isOfPivot), part), {
      ...(!overlayIn(part) && { userShapes: remove }),
      ...(!part.admits(fills) && { blipFill: remove }),
    });
    const filled = isOfPivot ? withPivotSeries(admitted, original, sheet) : admitted;
    const chart = filled && edit(filled, { plotArea: withoutEmptyPlots });
    if (!chart || !contains(chart, 'ser')) return undefined;
    return (drawing) => {
      const file = drawing.add('xl/charts/chart#.xml', link);
      for (const look of looks) file.carry(look);
      overlayIn(part)?.attach(file);
      file.write(chart, links);
    };
  };
  const values = present(descendants(xml, 'ser').map(valuesOfSeries));
  return { figures: values.flatMap((range) => data.get(range)?.references ?? []), rewrite };
}

function chartIn(
  xml: XmlElement,
  data: Map<XmlElement, ChartData>,
  sheet: PackedSheet,
  isOfPivot: boolean,
): XmlElement {
  const { omissions } = sheet.part.source;
  const rewriteRange = (range: XmlElement): XmlElement | undefined => data.get(range)?.rewrite(sheet);
  const ranges: Editors = Object.fromEntries(RANGES.map((name) => [name, rewriteRange]));
  /** A title, a label or error bars go when the cells that they show do. */
  const whole = (found: XmlElement): XmlElement | undefined => {
    const rewritten = edit(found, ranges);
    return countRanges(rewritten) === countRanges(found) ? rewritten : undefined;
  };

  const series = (found: XmlElement): XmlElement | undefined => {
    const axes = childrenOf(found).filter(({ name }) => /^(?:cat|val|xVal|yVal|bubbleSize)$/.test(localName(name)));
    const values = valuesOfSeries(found);
    // Figures that were typed into the chart belong to nobody's rows.
    const isTyped = axes.some((axis) => contains(axis, 'strLit', 'numLit'));
    if (!values || isTyped || !axes.every(whole)) return omissions.note('charts_left_out');

    const places = new Map(
      data
        .get(values)
        ?.pointsIn(sheet)
        ?.map((was, place) => [String(was), place]),
    );
    const ofPoint = (setting: XmlElement): XmlElement | undefined => {
      const val = places.get(child(setting, 'idx')?.attributes.val ?? '');
      const kept = val === undefined ? undefined : whole(setting);
      return kept && edit(kept, { idx: (index) => withAttributes(index, { val }) });
    };
    return edit(found, { ...ranges, tx: whole, errBars: whole, ext: whole, dPt: ofPoint, dLbl: ofPoint });
  };
  return edit(xml, { ...ranges, tx: whole, ...(!isOfPivot && { ser: series }) });
}

/** Excel refuses a chart type that has too few series, and an axis that no chart type uses. */
function withoutEmptyPlots(area: XmlElement): XmlElement {
  const isPlot = ({ name }: XmlElement): boolean => name.endsWith('Chart');
  const axesOf = (found: XmlElement): string[] => childrenOf(found, 'axId').map(({ attributes }) => attributes.val);
  const plots = childrenOf(area).filter(
    (found) => isPlot(found) && childrenOf(found, 'ser').length >= (localName(found.name) === 'stockChart' ? 3 : 1),
  );
  const used = new Set(plots.flatMap(axesOf));
  return keepChildren(area, (found) =>
    isPlot(found) ? plots.includes(found) : axesOf(found).every((axis) => used.has(axis)),
  );
}

const countRanges = (root: XmlElement): number => descendants(root, 'f').length;
