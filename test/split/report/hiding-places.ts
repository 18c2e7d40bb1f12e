/** Places that can hold every group's data at once. Each is listed with the warning that leaving it out must give. */
import { addTable, column, extension, formulaFormat, listRule, nameOf } from './cells.js';
import { type Draft, DraftFile, type Feature, HEADER, MICROSOFT, PACKAGE, SPREADSHEET, TYPES } from './draft.js';
import { cached, draw, drawChart, frame, series } from './drawings.js';

const markersOf = ({ sales }: Draft): string[] => sales.map(({ marker }) => marker);
const each = (draft: Draft, xml: (marker: string) => string): string => markersOf(draft).map(xml).join('');

/** A file whose content only has to be searched for, never read. */
function hoard(draft: Draft, path: string): DraftFile {
  return new DraftFile(path, 'application/xml', `<all>${markersOf(draft).join(' ')}</all>`);
}

const linkedFrom =
  (owner: 'root' | 'book' | 'sheet', type: string, path: string): Feature =>
  (draft) =>
    void draft[owner].link(type, hoard(draft, path));

const otherSheet = (draft: Draft, name: string): unknown =>
  draft.addSheet(
    name,
    draft.sales.map(({ marker, price }) => [marker, price]),
  );

const pivotCache: Feature = (draft) => {
  const cache = hoard(draft, 'xl/pivotCache/pivotCacheDefinition1.xml');
  cache.link('pivotCacheRecords', hoard(draft, 'xl/pivotCache/pivotCacheRecords1.xml'));
  draft.book.add('pivotCaches', `<pivotCache cacheId="1" r:id="${draft.book.link('pivotCacheDefinition', cache)}"/>`);
};

const slicer: Feature = (draft) => {
  const link = draft.sheet.link(`${MICROSOFT}/2007/relationships/slicer`, hoard(draft, 'xl/slicers/slicer1.xml'));
  const list = `<x14:slicerList><x14:slicer r:id="${link}"/></x14:slicerList>`;
  draft.sheet.add('extLst', extension('A8765BA9-456A-4dab-B4F3-ACF838C121DE', list));
  draw(
    draft,
    [1, 20],
    [9, 22],
    frame(
      6,
      `${MICROSOFT}/drawing/2010/slicer`,
      each(draft, (marker) => `<a:t>${marker}</a:t>`),
    ),
  );
};

const externalLink: Feature = (draft) => {
  const link = draft.book.link('externalLink', hoard(draft, 'xl/externalLinks/externalLink1.xml'));
  draft.book.add('externalReferences', `<externalReference r:id="${link}"/>`);
  draft.book.add('definedNames', nameOf('Elsewhere', `[1]${markersOf(draft)[0]}!$A$1`));
};

const queryTable: Feature = (draft) => {
  const columns = HEADER.map(
    (name, at) => `<tableColumn id="${at + 1}" uniqueName="${at + 1}" name="${name}" queryTableFieldId="${at + 1}"/>`,
  );
  const table = addTable(
    draft,
    `ref="A2:E${draft.last}" tableType="queryTable"`,
    `<tableColumns>${columns.join('')}</tableColumns>`,
  );
  table.link('queryTable', hoard(draft, 'xl/queryTables/queryTable1.xml'));
  draft.book.link('connections', hoard(draft, 'xl/connections.xml'));
};

const ticked = (draft: Draft): string =>
  `<autoFilter ref="A2:E${draft.last}"><filterColumn colId="1"><filters>${each(draft, (marker) => `<filter val="${marker}"/>`)}</filters></filterColumn></autoFilter>`;

const customView: Feature = (draft) => {
  const guid = 'guid="{00000000-0000-4000-8000-000000000001}"';
  draft.sheet.add('customSheetViews', `<customSheetView ${guid}>${ticked(draft)}</customSheetView>`);
  draft.book.add(
    'customWorkbookViews',
    `<customWorkbookView name="${markersOf(draft).join()}" ${guid} activeSheetId="1"/>`,
  );
};

const properties: Feature = (draft) => {
  const namespaces = (kind: string): string =>
    `xmlns="http://schemas.openxmlformats.org/officeDocument/2006/${kind}-properties" xmlns:vt="http://schemas.openxmlformats.org/officeDocument/2006/docPropsVTypes"`;
  const add = (kind: string, xml: string): unknown =>
    draft.root.link(
      `${kind}-properties`,
      new DraftFile(
        `docProps/${kind}.xml`,
        `${TYPES}.${kind}-properties+xml`,
        `<Properties ${namespaces(kind)}>${xml}</Properties>`,
      ),
    );
  const property = (pid: number, name: string, value: string): string =>
    `<property fmtid="{D5CDD505-2E9C-101B-9397-08002B2CF9AE}" pid="${pid}" name="${name}"><vt:lpwstr>${value}</vt:lpwstr></property>`;
  const titles = each(draft, (marker) => `<vt:lpstr>${marker}</vt:lpstr>`);
  add(
    'extended',
    `<TitlesOfParts><vt:vector size="${draft.sales.length}" baseType="lpstr">${titles}</vt:vector></TitlesOfParts><Company>Acme</Company>`,
  );
  add('custom', property(2, 'Clients', markersOf(draft).join()) + property(3, 'MSIP_Label_1_Name', 'Confidential'));
};

const chartOfOtherSheet: Feature = (draft) => {
  otherSheet(draft, 'Charted');
  const prices = cached(
    'num',
    `Charted!$B$1:$B$${draft.sales.length}`,
    draft.sales.map(({ price }) => price),
  );
  drawChart(draft, 7, [1, 24], series(0, `<c:val>${prices}</c:val>`));
};

/** Its cache is from before the rows were sorted, and it remembers a series that was filtered out. */
const staleChart: Feature = (draft) => {
  const names = `<c:cat>${cached('str', `Sales!$B$3:$B$${draft.last}`, markersOf(draft).reverse())}</c:cat>`;
  const prices = cached('num', `Sales!$D$3:$D$${draft.last}`, draft.sales.map(({ price }) => price).reverse());
  const hidden = `<c15:filteredBarSeries><c15:ser><c:idx val="1"/><c:order val="1"/>${names}</c15:ser></c15:filteredBarSeries>`;
  const extensions = `<c:extLst><c:ext uri="{02D57815-91ED-43cb-92C2-25804820EDAC}" xmlns:c15="${MICROSOFT}/drawing/2012/chart">${hidden}</c:ext></c:extLst>`;
  drawChart(draft, 8, [1, 32], series(0, `${names}<c:val>${prices}</c:val>`), extensions);
};

export const HIDING_PLACES: Record<string, [warning: string | undefined, Feature]> = {
  'a pivot cache': ['pivot_tables_left_out', pivotCache],
  'a slicer': ['slicers_left_out', slicer],
  'an external link': ['external_links_left_out', externalLink],
  'a query table': ['connections_left_out', queryTable],
  'a custom view': ['saved_views_left_out', customView],
  'document properties': ['custom_data_left_out', properties],
  'a chart of another sheet': ['charts_left_out', chartOfOtherSheet],
  'a stale chart': [undefined, staleChart],
  'a thumbnail': [
    'thumbnail_left_out',
    linkedFrom('root', `${PACKAGE}/relationships/metadata/thumbnail`, 'docProps/thumbnail.xml'),
  ],
  'custom XML': ['custom_data_left_out', linkedFrom('book', 'customXml', 'customXml/item1.xml')],
  'tracked changes': ['revisions_left_out', linkedFrom('book', 'revisionHeaders', 'xl/revisions/revisionHeaders.xml')],
  'the calculation chain': [undefined, linkedFrom('book', 'calcChain', 'xl/calcChain.xml')],
  'a file of an unknown kind': [
    'unknown_content_left_out',
    linkedFrom('sheet', 'https://example.com/ledger', 'xl/ledger.xml'),
  ],
  'filter criteria': [undefined, (draft) => draft.sheet.add('autoFilter', ticked(draft))],
  'number formats': [
    undefined,
    (draft) => {
      for (const { row, marker, quantity } of draft.sales)
        draft.set(`C${row}`, { value: quantity, format: `"${marker} "0` });
    },
  ],
  'another sheet': ['sheets_dropped', (draft) => void otherSheet(draft, 'Archive')],
  'a custom sort': [
    'sort_lists_left_out',
    (draft) => {
      const condition = `<sortCondition ref="${column(draft, 'B')}" customList="${markersOf(draft).join()}"/>`;
      draft.sheet.add('sortState', `<sortState ref="A3:E${draft.last}">${condition}</sortState>`);
    },
  ],
  'a scenario': [
    'saved_views_left_out',
    (draft) => {
      const cells = draft.sales.map(({ row, marker }) => `<inputCells r="B${row}" val="${marker}"/>`);
      draft.sheet.add('scenarios', `<scenario name="Best">${cells.join('')}</scenario>`);
    },
  ],
  'an embedded file': [
    'objects_left_out',
    (draft) => {
      const link = draft.sheet.link('package', hoard(draft, 'xl/embeddings/list.xml'));
      draft.sheet.add('oleObjects', `<oleObject progId="Worksheet" shapeId="1030" r:id="${link}"/>`);
    },
  ],
  'an extension of an unknown kind': [
    'unknown_content_left_out',
    (draft) => {
      const xml = `<ext uri="ledger"><ledger ${SPREADSHEET}>${markersOf(draft).join()}</ledger></ext>`;
      draft.sheet.add('extLst', xml);
      draft.book.add('extLst', xml);
    },
  ],
  'a list on another sheet': [
    'doubtful_left_out',
    (draft) => {
      otherSheet(draft, 'Clients');
      draft.sheet.add('dataValidations', listRule(column(draft, 'Q'), 'Clients!$A:$A'));
    },
  ],
  'links to other rows': [
    'links_left_out',
    (draft) => {
      const toRows = draft.sales.map(
        ({ row, marker }, at) => `<hyperlink ref="D2" location="Sales!B${row}" tooltip="${at} ${marker}"/>`,
      );
      draft.sheet.add('hyperlinks', ...toRows);
    },
  ],
};

/** Rules whose author typed customers' names. They can be told from other words only where there are several groups of several. */
export const TYPED_NAMES: typeof HIDING_PLACES = {
  'a typed list': [
    'doubtful_left_out',
    (draft) => draft.sheet.add('dataValidations', listRule(column(draft, 'B'), `"${markersOf(draft).join()}"`)),
  ],
  'a conditional format': [
    'doubtful_left_out',
    (draft) => {
      const formats = draft.sales.map(({ id, marker }) =>
        formulaFormat(column(draft, 'A', 'E'), `$B3="${marker}"`, 500 + id),
      );
      draft.sheet.add('conditionalFormatting', ...formats);
    },
  ],
};
