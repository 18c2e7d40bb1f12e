import { childrenOf, element, localName, serializeXml, XML_DECLARATION, type XmlElement } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { canCarryAll } from '../../source/links.js';
import { groupBy, listOf, withAttributes, withChildren } from '../../source/xml-edit.js';
import { prepareComments } from '../comments/comments.js';
import { headerPictures, legacyDrawing } from '../comments/legacy-drawing.js';
import { drawing } from '../drawings/drawing.js';
import { fingerprintOf } from '../drawings/pictures.js';
import type { Omission } from '../omissions.js';
import type { Feature, PackedSheet, Rewrite } from '../part.js';
import { conditionalFormats } from '../rules/conditional-formats.js';
import { validations } from '../rules/validations.js';
import type { SourceBook } from '../source-book.js';
import { autoFilterIn, sortStateIn } from './filters.js';
import { hyperlinks } from './hyperlinks.js';
import { pageHeaders } from './page-headers.js';
import { dimension, merges, protectedRanges, rangeList, rowBreaks } from './ranges.js';
import { sparklines } from './sparklines.js';
import { tables } from './tables.js';
import { columns, sheetProperties, sheetViews } from './views.js';

/** A sheet's XML before `<sheetData>` and after `</sheetData>`. */
export interface SheetText {
  path: string;
  head: string;
  tail: string;
}

export type SheetWriter = (sheet: PackedSheet) => SheetText;

const unchanged: Feature = (found) => () => found;
const dropped: Feature = () => () => undefined;

const leftOut =
  (code: Omission): Feature =>
  (found, layout, source) => {
    source.omissions.note(code);
    return dropped(found, layout, source);
  };

/** Unchanged, with the file that it links to. Where that file is missing, the link goes. */
const withItsFile: Feature = (found, { links }) => {
  if (!canCarryAll(found, links)) {
    const settings = Object.entries(found.attributes).filter(([name]) => !name.includes(':'));
    return () => (settings.length > 0 ? element(found.name, Object.fromEntries(settings)) : undefined);
  }
  return ({ file }) => {
    file.carryUsed(found, links);
    return found;
  };
};

/** A picture behind the cells. */
const background: Feature = async (found, layout, source) => {
  const fingerprint = fingerprintOf(found, layout.links, source);
  const item = source.common.addOn(layout, [], { place: 'picture', text: '', doubt: 'picture', fingerprint });
  const rewrite = await withItsFile(found, layout, source);
  return (sheet) => (sheet.part.admits(item) ? rewrite(sheet) : undefined);
};

/** An element that is only a wrapper stays as long as something is left in it. */
const wrapper: Feature = async (found, layout, source) => {
  const rewrite = await prepareChildren(found, layout, source);
  return (sheet) => listOf(found, rewrite(sheet));
};

/** Every element of a worksheet and of its extensions that is known, by local name. */
const FEATURES: Record<string, Feature> = {
  sheetPr: sheetProperties,
  dimension,
  sheetViews,
  sheetFormatPr: unchanged,
  cols: columns,
  sheetData: unchanged,
  sheetCalcPr: unchanged,
  sheetProtection: unchanged,
  protectedRanges,
  scenarios: leftOut('saved_views_left_out'),
  autoFilter: (found) => (sheet) => autoFilterIn(found, sheet),
  sortState: (found) => (sheet) => sortStateIn(found, sheet),
  customSheetViews: leftOut('saved_views_left_out'),
  mergeCells: merges,
  phoneticPr: unchanged,
  conditionalFormatting: conditionalFormats,
  conditionalFormattings: wrapper,
  dataValidations: validations,
  hyperlinks,
  printOptions: unchanged,
  pageMargins: unchanged,
  pageSetup: withItsFile,
  headerFooter: pageHeaders,
  rowBreaks,
  colBreaks: unchanged,
  ignoredErrors: rangeList,
  drawing,
  legacyDrawing,
  legacyDrawingHF: headerPictures,
  picture: background,
  tableParts: tables,
  extLst: wrapper,
  ext: wrapper,
  sparklineGroups: sparklines,
  // Form controls live on in the legacy drawing. The files behind the rest are reported by their kinds.
  AlternateContent: dropped,
  controls: dropped,
  oleObjects: dropped,
  customProperties: dropped,
  slicerList: dropped,
  timelineRefs: dropped,
  // What a dialog or window last showed.
  dataConsolidate: dropped,
  cellWatches: dropped,
  PLV: dropped,
};

async function prepareChildren(
  parent: XmlElement,
  layout: SheetLayout,
  source: SourceBook,
): Promise<(sheet: PackedSheet) => XmlElement[]> {
  const rewrites: Rewrite[] = [];
  for (const [name, elements] of groupBy(childrenOf(parent), (found) => localName(found.name))) {
    // Conditional formats alone have no list around them, and there can be one for every row.
    const all = name === 'conditionalFormatting' ? [element('', {}, elements)] : elements;
    if (!Object.hasOwn(FEATURES, name)) source.omissions.noteUnknown(name);
    else for (const found of all) rewrites.push(await FEATURES[name](found, layout, source));
  }
  return (sheet) => rewrites.flatMap((rewrite) => rewrite(sheet) ?? []);
}

export async function prepareSheet(layout: SheetLayout, source: SourceBook): Promise<SheetWriter> {
  source.omissions.noteLinks(layout.links);
  const rewrite = await prepareChildren(layout.xml, layout, source);
  const attachComments = await prepareComments(layout, source);
  return (sheet) => {
    attachComments(sheet);
    const root = withAttributes(layout.xml, sheet.copy > 0 ? { 'xr:uid': undefined } : {});
    const [head, tail] = serializeXml(withChildren(root, rewrite(sheet))).split('<sheetData/>');
    return { path: sheet.file.path, head: XML_DECLARATION + head, tail };
  };
}
