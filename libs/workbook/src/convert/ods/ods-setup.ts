/** The window and the pages of an OpenDocument sheet. */
import { attribute, child, childrenOf, localName, textOf, type XmlElement, type XmlNode } from '../../xml/tree.js';
import { colorIn, inchesOf, pointsOf } from '../markup/css-values.js';
import type { PageSetup, SheetSetup } from '../target/content.js';
import { type OdsStyles, type Properties, propertiesOf } from './ods-styles.js';

/** Excel's number for a paper, and its sides in points. */
const PAPERS = [
  [1, 612, 792],
  [3, 792, 1224],
  [5, 612, 1008],
  [7, 522, 756],
  [8, 842, 1191],
  [9, 595, 842],
  [11, 420, 595],
  [12, 729, 1032],
  [13, 516, 729],
  [33, 709, 1001],
  [34, 499, 709],
];
const PAPER_SLACK = 6;
/** Two centimetres. */
const USUAL_MARGIN = 0.787;
const FROZEN = '2';
const FIELD_CODES = new Map(
  Object.entries({
    'page-number': '&P',
    'page-count': '&N',
    date: '&D',
    time: '&T',
    'sheet-name': '&A',
    'file-name': '&F',
    title: '&F',
    s: ' ',
    tab: ' ',
  }),
);

function codesOf(node: XmlNode): string {
  if (typeof node === 'string') return node.replaceAll('&', '&&');
  return (
    FIELD_CODES.get(localName(node.name)) ?? (node.name.startsWith('text:') ? node.children.map(codesOf).join('') : '')
  );
}

function pageLineOf(line: XmlElement | undefined): string | undefined {
  if (!line || attribute(line, 'display') === 'false') return undefined;
  const regions = {
    L: child(line, 'region-left'),
    C: child(line, 'region-center') ?? line,
    R: child(line, 'region-right'),
  };
  return Object.entries(regions)
    .map(([code, region]) => [code, childrenOf(region, 'p').map(codesOf).join('\n')])
    .map(([code, words]) => (words.trim() ? `&${code}${words}` : ''))
    .join('');
}

function readScale(given: Properties, page: PageSetup): void {
  const [wide, tall, pages] = [given['scale-to-X'], given['scale-to-Y'], given['scale-to-pages']];
  page.scale = parseInt(given['scale-to'] ?? '');
  page.fits = (wide ?? tall ?? pages) !== undefined;
  if (page.fits) [page.pagesWide, page.pagesTall] = pages ? [1, Number(pages)] : [Number(wide ?? 0), Number(tall ?? 0)];
}

function readMasterPage(master: XmlElement | undefined, styles: OdsStyles, page: PageSetup): void {
  const layout = styles.find('page-layout', attribute(master, 'page-layout-name'));
  if (!layout) return;
  const given = propertiesOf(layout);
  const [width, height] = [given['page-width'], given['page-height']].map((side) => pointsOf(side) ?? NaN);
  const isNear = (side: number, wanted: number): boolean => Math.abs(side - wanted) < PAPER_SLACK;
  page.paper = PAPERS.find(
    ([, short, long]) => isNear(Math.min(width, height), short) && isNear(Math.max(width, height), long),
  )?.[0];
  page.orientation = given['print-orientation'] === 'landscape' || width > height ? 'landscape' : 'portrait';
  readScale(given, page);
  page.firstNumber = Number(given['first-page-number']);
  page.acrossFirst = given['print-page-order'] === 'ltr';
  page.centeredAcross = /both|horizontal/.test(given['table-centering'] ?? '');
  page.centeredDown = /both|vertical/.test(given['table-centering'] ?? '');
  [page.gridLines, page.headings] = ['grid', 'headers'].map((word) => given.print?.split(' ').includes(word));

  const marginAt = (side: string): number => inchesOf(given[`margin-${side}`] ?? given.margin) ?? USUAL_MARGIN;
  [page.margins.left, page.margins.right] = [marginAt('left'), marginAt('right')];
  // Here a header lies inside the margin, and for Excel in it.
  for (const [side, name, line] of [
    ['top', 'header', 'oddHeader'],
    ['bottom', 'footer', 'oddFooter'],
  ] as const) {
    page.lines[line] = pageLineOf(child(master, name));
    const room = propertiesOf(child(layout, `${name}-style`));
    const isShown = page.lines[line] !== undefined;
    page.margins[side] = marginAt(side) + (isShown ? (inchesOf(room.height ?? room['min-height']) ?? 0.3) : 0);
    if (isShown) page.margins[name] = marginAt(side);
  }
}

function readWindow(window: XmlElement | undefined, setup: SheetSetup): void {
  const items = new Map(childrenOf(window).map((item) => [attribute(item, 'name'), textOf(item).trim()]));
  const numberOf = (name: string): number => Number(items.get(name) ?? 0);
  const [[left, columns], [top, rows]] = [
    ['Horizontal', 'Left'],
    ['Vertical', 'Top'],
  ].map(([way, side]) => {
    const start = numberOf(`Position${side}`);
    return items.get(`${way}SplitMode`) === FROZEN ? [start + 1, numberOf(`${way}SplitPosition`) - start] : [1, 0];
  });
  setup.frozen = { rows, columns, top, left };
  setup.hidesGrid = items.get('ShowGrid') === 'false';
  setup.zoom = numberOf('ZoomValue');
}

export function readSheetSetup(name: string, style: string | undefined, styles: OdsStyles, setup: SheetSetup): void {
  const given = styles.properties('table', style);
  if (given.display === 'false') setup.state = 'hidden';
  setup.rightToLeft = given['writing-mode'] === 'rl-tb';
  setup.tabColor = colorIn(given['tab-color']);
  const master = attribute(styles.find('table', style), 'master-page-name') ?? 'Default';
  readMasterPage(styles.find('master-page', master), styles, setup.page);
  readWindow(styles.find('window', name), setup);
}
