import { child, childrenOf, textOf, type XmlElement } from '../../xml/tree.js';
import { USUAL_PALETTE } from '../binary/codes.js';
import type { SheetSetup } from '../target/content.js';
import type { LooseAttributes } from './loose-xml.js';

/** A sheet's window and pages, which Excel 2003's XML and Excel's web pages spell alike. */
export function readWorksheetOptions(options: XmlElement, setup: SheetSetup): void {
  const has = (...path: string[]): boolean => child(options, ...path) !== undefined;
  const numberAt = (...path: string[]): number | undefined =>
    has(...path) ? Number(textOf(child(options, ...path))) : undefined;
  const visibility = textOf(child(options, 'visible'));
  if (/Hidden/i.test(visibility)) setup.state = /Very/i.test(visibility) ? 'veryHidden' : 'hidden';
  if (has('freezepanes')) {
    const [top, left] = [(numberAt('toprowvisible') ?? 0) + 1, (numberAt('leftcolumnvisible') ?? 0) + 1];
    setup.frozen = { rows: numberAt('splithorizontal') ?? 0, columns: numberAt('splitvertical') ?? 0, top, left };
  }
  setup.hidesGrid = has('donotdisplaygridlines');
  setup.hidesHeadings = has('donotdisplayheadings');
  setup.hidesZeros = has('donotdisplayzeros');
  setup.rightToLeft ||= has('displayrighttoleft');
  setup.zoom = numberAt('zoom');
  setup.tabColor = USUAL_PALETTE[numberAt('tabcolorindex') ?? -1];

  const { page } = setup;
  page.fits = has('fittopage');
  page.pagesWide = numberAt('print', 'fitwidth');
  page.pagesTall = numberAt('print', 'fitheight');
  page.paper = numberAt('print', 'papersizeindex');
  page.scale = numberAt('print', 'scale');
  page.gridLines = has('print', 'gridlines');
  page.headings = has('print', 'rowcolheadings');
  page.blackAndWhite = has('print', 'blackandwhite');
  page.acrossFirst = has('print', 'lefttoright');
  for (const { name, attributes } of childrenOf(child(options, 'pagesetup'))) {
    const given: LooseAttributes = attributes;
    if (name === 'layout') {
      page.orientation = given.orientation === 'Landscape' ? 'landscape' : 'portrait';
      [page.centeredAcross, page.centeredDown] = [given.centerhorizontal === '1', given.centervertical === '1'];
      page.firstNumber = Number(given.startpagenumber);
    } else if (name === 'header' || name === 'footer') {
      page.margins[name] = Number(given.margin);
      page.lines[name === 'header' ? 'oddHeader' : 'oddFooter'] = given.data;
    } else if (name === 'pagemargins') {
      for (const side of ['left', 'right', 'top', 'bottom'] as const) page.margins[side] = Number(given[side]);
    }
  }
}
