import { type Area, childrenOf, descendants, localName, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { SheetLayout } from '../../source/layout.js';
import { canCarry, linkIdsIn, type Links } from '../../source/links.js';
import type { Omission } from '../omissions.js';
import type { PackedSheet, Part } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { bottomOf, cellOf, followsCells } from './anchor.js';
import { type Chart, prepareChart } from './chart.js';
import { prepareLinkedText } from './linked-text.js';
import { Pictures } from './pictures.js';
import { prepareLabels, typedTextIn } from './typed-text.js';

/** A picture, shape, chart or group of them, with its anchor. */
export interface Drawn {
  order: number;
  /** The row that it stands in. */
  row: number;
  /** The cells that it goes with. A chart that does not stand beside its figures has none, and floats. */
  home?: Area;
  /** The rows in which it may show something of each, where it cannot be told whose that is. */
  covers?: Area;
  xml: XmlElement;
  charts: Chart[];
  /** Its text and its pictures. It goes only where all of them may. */
  items: (CommonItem | undefined)[];
  withLabels: (xml: XmlElement, part: Part) => XmlElement;
  /** Its XML with the text that its shapes take from cells. */
  withLinkedText: (sheet: PackedSheet) => XmlElement | undefined;
}

/** Why an object cannot travel, if it cannot. */
function obstacleIn(anchor: XmlElement, links: Links): Omission | undefined {
  const inside = descendants(anchor);
  const frames = inside.filter(({ name }) => localName(name) === 'graphicData').map(({ attributes }) => attributes.uri);
  if (frames.some((uri) => /slicer$/i.test(uri))) return 'slicers_left_out';
  const showsCells = inside.some(({ name }) => localName(name) === 'cameraTool');
  const isKnown = (id: string): boolean => canCarry(links.get(id)) || links.get(id)?.kind === 'chart';
  const isPlain = frames.every((uri) => /\/chart$/.test(uri)) && !showsCells && linkIdsIn(anchor).every(isKnown);
  return isPlain ? undefined : 'objects_left_out';
}

/** The rows of a chart's figures, if they are all on its own sheet and it stands beside them. */
function figuresBeside(charts: Chart[], cell: Area, sheet: string): Area | undefined {
  const figures = charts.flatMap((chart) => chart.figures);
  if (figures.length === 0 || figures.some(({ qualifier }) => qualifier?.sheet !== sheet)) return undefined;
  const top = figures.reduce((row, { reference }) => Math.min(row, reference.top), Infinity);
  const bottom = figures.reduce((row, { reference }) => Math.max(row, reference.bottom), 0);
  const { left, right } = figures[0].reference;
  return top <= cell.top && cell.top <= bottom ? { top, left, bottom, right } : undefined;
}

function whereaboutsOf(xml: XmlElement, charts: Chart[], sheet: string): Pick<Drawn, 'row' | 'home' | 'covers'> {
  const cell = cellOf(xml);
  if (charts.length > 0) return { row: cell.top, home: figuresBeside(charts, cell, sheet) };
  // One that is placed by its distance from the sheet's corner is in this row only if the rows above are of usual height.
  if (!followsCells(xml)) return { row: cell.top, covers: { ...cell, top: 1 } };
  const groupsPictures = descendants(xml, 'grpSp').some((group) => descendants(group, 'pic').length > 1);
  const covers = groupsPictures ? { ...cell, bottom: Math.max(cell.top, bottomOf(xml)) } : undefined;
  return { row: cell.top, home: cell, covers };
}

export async function readDrawn(
  root: XmlElement,
  links: Links,
  layout: SheetLayout,
  source: SourceBook,
): Promise<Drawn[]> {
  const all: Drawn[] = [];
  const pictures = new Pictures(layout, links, source);
  for (const [order, xml] of childrenOf(root).entries()) {
    // The hidden twin of a form control, which the legacy drawing holds.
    if (descendants(xml, 'compatExt').length > 0) continue;
    const obstacle = obstacleIn(xml, links);
    if (obstacle) {
      source.omissions.note(obstacle);
      continue;
    }
    const charts: Chart[] = [];
    for (const link of new Set(linkIdsIn(xml).map((id) => links.get(id)))) {
      if (link?.kind === 'chart') charts.push(await prepareChart(link, layout, source));
    }
    const withLinkedText = prepareLinkedText(xml, layout, source);
    const whereabouts = whereaboutsOf(xml, charts, layout.sheet.name);
    const { home } = whereabouts;
    const items = [typedTextIn(xml, home, layout, source), await pictures.itemOf(xml, home)];
    const withLabels = prepareLabels(xml, home, links, layout, source);
    all.push({ order, xml, charts, items, withLabels, withLinkedText, ...whereabouts });
  }
  return all;
}
