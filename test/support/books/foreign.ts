/** One small report in each format that is converted, with looks, frozen panes, a page setup and formulas. */
import { zipOf } from './build.js';
import {
  bytesOf,
  f64,
  u16,
  u32,
  xlsbCell,
  xlsbFormula,
  xlsbOf,
  xlsbRecord,
  xlsbRow,
  xlsbText,
  xlsbTokens,
  xlsCell,
  xlsFormula,
  xlsRecord,
  xlsStream,
  xlsText,
} from './records.js';

// The header is bold red Georgia 14 on yellow, centred, framed and 33 points high, and stays in view. Column A is some
// 30 digits wide. Column C is B times 2, and row 5 sums it. The page is landscape, one wide, and names Bob at its top.
const TITLES = ['Team', 'Hours', 'Twice', 'Name'];
const RECORDS: [string, number, string][] = [
  ['red', 21, 'Ann'],
  ['blue', 35, 'Bob'],
  ['red', 47, 'Cy'],
];
const TOTAL = 206;
const PAGE_HEADER = '&LHours&RBob is leaving';

const TIMES_TWO = bytesOf(0x1e, u16(2), 0x05);
const SUM = bytesOf(0x19, 0x10, u16(0));
/** In a reference's column: it has no `$` at all. */
const FREE = 0xc000;

const xlsFont = (twips: number, color: number, weight: number, name: string): Buffer =>
  xlsRecord(0x31, u16(twips, 0, color, weight, 0), u32(0), xlsText(name, 1));

export const REPORT_XLS_STREAM = xlsStream(
  {
    Data: [
      xlsRecord(0x81, u16(0x1c1)),
      xlsRecord(0x14, xlsText(PAGE_HEADER)),
      xlsRecord(0xa1, u16(9, 100, 1, 1, 0, 0, 300, 300), f64(0.3, 0.3), u16(1)),
      xlsRecord(0x7d, u16(0, 0, 30 * 256, 0, 0, 0)),
      xlsRecord(0x208, u16(0, 0, 4, 660, 0, 0, 0x140, 0)),
      TITLES.map((title, column) => xlsCell(0, column, title, 1)),
      RECORDS.map(([team, hours, name], at) => [
        xlsCell(at + 1, 0, team),
        xlsCell(at + 1, 1, hours),
        xlsFormula(at + 1, 2, 2 * hours, 0x01, u16(1, 2)),
        at > 0 ? [] : xlsRecord(0x4bc, u16(1, 3), 2, 2, 0, 3, u16(9), 0x4c, u16(0, FREE | 0xff), TIMES_TWO),
        xlsCell(at + 1, 3, name),
      ]),
      xlsCell(4, 0, 'Total'),
      xlsFormula(4, 2, TOTAL, 0x25, u16(1, 3, FREE | 2, FREE | 2), SUM),
      xlsRecord(0x23e, u16(0x7be, 0, 0, 64, 0, 0, 0, 0, 0)),
      xlsRecord(0x41, u16(0, 1, 1, 0, 2)),
    ],
  },
  [
    xlsFont(220, 0x7fff, 400, 'Calibri'),
    xlsFont(280, 10, 700, 'Georgia'),
    xlsRecord(0xe0, u16(0, 0, 1), 0x20, 0, 0, 0, u32(0, 0), u16(0x20c0)),
    xlsRecord(0xe0, u16(1, 0, 1), 0x22, 0, 0, 0xfc, u32(0x1111, 1 << 26), u16(13 | (65 << 7))),
  ],
);

const rgb = (red: number, green: number, blue: number): Buffer => bytesOf(5, 0xff, u16(0), red, green, blue, 0xff);
const NO_COLOR = Buffer.alloc(8);
const listOf = (begin: number, ...records: Buffer[]): Buffer =>
  bytesOf(xlsbRecord(begin, u32(records.length)), records, xlsbRecord(begin + 1));
const xlsbFont = (twips: number, weight: number, color: Buffer, name: string): Buffer =>
  xlsbRecord(43, u16(twips, 0, weight, 0), u32(0), color, 0, xlsbText(name));
const xlsbFill = (pattern: number, color = NO_COLOR): Buffer => xlsbRecord(45, u32(pattern), color, Buffer.alloc(56));
const xlsbFrame = (line: number): Buffer =>
  xlsbRecord(
    46,
    0,
    [line, line, line, line, 0].map((side) => [side, 0, NO_COLOR]),
  );
const NO_TEXT = u32(0xffffffff);

export const REPORT_XLSB = xlsbOf({
  styles: [
    listOf(611, xlsbFont(220, 400, NO_COLOR, 'Calibri'), xlsbFont(280, 700, rgb(255, 0, 0), 'Georgia')),
    listOf(603, xlsbFill(0), xlsbFill(0x11), xlsbFill(1, rgb(255, 255, 0))),
    listOf(613, xlsbFrame(0), xlsbFrame(1)),
    listOf(626, xlsbRecord(47, u16(0xffff, 0, 0, 0, 0, 0, 0x1010, 0))),
    listOf(617, xlsbRecord(47, u16(0, 0, 0, 0, 0, 0, 0x1010, 0)), xlsbRecord(47, u16(0, 0, 1, 2, 1, 0, 0x1012, 0x3f))),
  ],
  before: [
    xlsbRecord(147, 0xc9, 0x05, 0, NO_COLOR, u32(0xffffffff, 0xffffffff), xlsbText('')),
    xlsbRecord(133),
    xlsbRecord(137, u16(0x3dc), u32(0, 0, 0), u16(64, 0, 100, 0, 0, 0), u32(0)),
    xlsbRecord(151, f64(0, 1), u32(1, 0, 2), 3),
    [138, 134, 390].map((id) => xlsbRecord(id)),
    xlsbRecord(60, u32(0, 0, 30 * 256, 0), u16(2)),
    xlsbRecord(391),
  ],
  rows: [
    xlsbRow(0, 660),
    TITLES.map((title, column) => xlsbCell(column, title, 1)),
    RECORDS.map(([team, hours, name], at) => [
      xlsbRow(at + 1),
      xlsbCell(0, team),
      xlsbCell(1, hours),
      xlsbFormula(2, 2 * hours, [0x01, u32(1)], u32(2)),
      at > 0 ? [] : xlsbRecord(427, u32(1, 3, 2, 2), xlsbTokens([0x4c, u32(0), u16(FREE | 0x3fff), TIMES_TWO])),
      xlsbCell(3, name),
    ]),
    xlsbRow(4),
    xlsbCell(0, 'Total'),
    xlsbFormula(2, TOTAL, [0x25, u32(1, 3), u16(FREE | 2, FREE | 2), SUM]),
  ],
  after: [
    xlsbRecord(478, u32(9, 100, 300, 300, 1, 1, 1, 0), u16(2), NO_TEXT),
    xlsbRecord(479, u16(12), xlsbText(PAGE_HEADER), Array<Buffer>(5).fill(NO_TEXT)),
    xlsbRecord(480),
  ],
});

const OPEN_DOCUMENT = 'urn:oasis:names:tc:opendocument:xmlns';
const NAMESPACES = Object.entries({ fo: 'xsl-fo-compatible', number: 'datastyle' })
  .concat(['office', 'table', 'text', 'style', 'config', 'draw'].map((prefix) => [prefix, prefix]))
  .map(([prefix, name]) => ` xmlns:${prefix}="${OPEN_DOCUMENT}:${name}:1.0"`)
  .join('');

/** An ods from the content of its spreadsheet, and the sections around that. */
export function odsOf(spreadsheet: string, { styles = '', pages = '', settings = '' } = {}): Buffer {
  const entry = (root: string, xml: string): string =>
    `<office:document-${root}${NAMESPACES}>${xml}</office:document-${root}>`;
  const body = `<office:body><office:spreadsheet>${spreadsheet}</office:spreadsheet></office:body>`;
  return zipOf({
    mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
    'content.xml': entry('content', `<office:automatic-styles>${styles}</office:automatic-styles>${body}`),
    'styles.xml': entry('styles', pages),
    'settings.xml': entry('settings', `<office:settings>${settings}</office:settings>`),
  });
}

export const odsCell = (value: string | number, attributes = ''): string =>
  typeof value === 'string'
    ? `<table:table-cell office:value-type="string" ${attributes}><text:p>${value}</text:p></table:table-cell>`
    : `<table:table-cell office:value-type="float" office:value="${value}" ${attributes}/>`;

export const odsRow = (cells: string[], attributes = ''): string =>
  `<table:table-row ${attributes}>${cells.join('')}</table:table-row>`;

export const odsTable = (content: string[], attributes = 'table:name="Data"'): string =>
  `<table:table ${attributes}>${content.join('')}</table:table>`;

const odsStyle = (name: string, family: string, content: string, attributes = ''): string =>
  `<style:style style:name="${name}" style:family="${family}" ${attributes}>${content}</style:style>`;
const odsSetting = (name: string, value: number): string =>
  `<config:config-item config:name="${name}">${value}</config:config-item>`;

export const REPORT_ODS = odsOf(
  odsTable(
    [
      '<table:table-column table:style-name="wide"/><table:table-column table:number-columns-repeated="3"/>',
      odsRow(
        TITLES.map((title) => odsCell(title, 'table:style-name="title"')),
        'table:style-name="tall"',
      ),
      ...RECORDS.map(([team, hours, name], at) =>
        odsRow([
          odsCell(team),
          odsCell(hours),
          odsCell(2 * hours, `table:formula="of:=[.B${at + 2}]*2"`),
          odsCell(name),
        ]),
      ),
      odsRow([odsCell('Total'), '<table:table-cell/>', odsCell(TOTAL, 'table:formula="of:=SUM([.C2:.C4])"')]),
    ],
    'table:name="Data" table:style-name="sheet"',
  ),
  {
    styles: [
      odsStyle('wide', 'table-column', '<style:table-column-properties style:column-width="5.556cm"/>'),
      odsStyle('tall', 'table-row', '<style:table-row-properties style:row-height="33pt"/>'),
      odsStyle('sheet', 'table', '', 'style:master-page-name="report"'),
      odsStyle(
        'title',
        'table-cell',
        `<style:table-cell-properties fo:background-color="#ffff00" fo:border="0.74pt solid #000000"/>
        <style:paragraph-properties fo:text-align="center"/>
        <style:text-properties fo:font-family="Georgia" fo:font-size="14pt" fo:font-weight="bold" fo:color="#ff0000"/>`,
      ),
    ].join(''),
    pages: `<office:automatic-styles><style:page-layout style:name="across"><style:page-layout-properties
      fo:page-width="29.7cm" fo:page-height="21cm" style:print-orientation="landscape" style:scale-to-X="1"/>
      </style:page-layout></office:automatic-styles>
      <office:master-styles><style:master-page style:name="report" style:page-layout-name="across"><style:header>
      <style:region-left><text:p>Hours</text:p></style:region-left>
      <style:region-right><text:p>Bob is leaving</text:p></style:region-right>
      </style:header></style:master-page></office:master-styles>`,
    settings: `<config:config-item-map-named config:name="Tables"><config:config-item-map-entry config:name="Data">
      ${odsSetting('VerticalSplitMode', 2)}${odsSetting('VerticalSplitPosition', 1)}
      </config:config-item-map-entry></config:config-item-map-named>`,
  },
);

export const xml2003Cell = (
  value: string | number,
  attributes = '',
  type = typeof value === 'string' ? 'String' : 'Number',
): string => `<Cell ${attributes}><Data ss:Type="${type}">${value}</Data></Cell>`;

/** Excel 2003's XML from the content of its workbook. */
export const xml2003Of = (content: string): string =>
  `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
    xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet" xmlns:x="urn:schemas-microsoft-com:office:excel">${content}</Workbook>`;

const OPTIONS = `<x:FitToPage/><x:Print><x:FitHeight>0</x:FitHeight><x:PaperSizeIndex>9</x:PaperSizeIndex></x:Print>
  <x:FreezePanes/><x:SplitHorizontal>1</x:SplitHorizontal>`;

export const REPORT_XML = xml2003Of(`<Styles><Style ss:ID="title"><Alignment ss:Horizontal="Center"/><Borders>
  ${['Left', 'Right', 'Top', 'Bottom'].map((side) => `<Border ss:Position="${side}" ss:LineStyle="Continuous" ss:Weight="1"/>`).join('')}
  </Borders><Font ss:FontName="Georgia" ss:Size="14" ss:Bold="1" ss:Color="#FF0000"/>
  <Interior ss:Color="#FFFF00" ss:Pattern="Solid"/></Style></Styles>
  <Worksheet ss:Name="Data"><Table><Column ss:Width="157.5"/>
  <Row ss:Height="33">${TITLES.map((title) => xml2003Cell(title, 'ss:StyleID="title"')).join('')}</Row>
  ${RECORDS.map(
    ([team, hours, name]) =>
      `<Row>${xml2003Cell(team)}${xml2003Cell(hours)}${xml2003Cell(2 * hours, 'ss:Formula="=RC[-1]*2"')}${xml2003Cell(name)}</Row>`,
  ).join('')}
  <Row>${xml2003Cell('Total')}${xml2003Cell(TOTAL, 'ss:Index="3" ss:Formula="=SUM(R[-3]C:R[-1]C)"')}</Row></Table>
  <x:WorksheetOptions><x:PageSetup><x:Layout x:Orientation="Landscape"/>
  <x:Header x:Data="${PAGE_HEADER.replaceAll('&', '&amp;')}"/></x:PageSetup>${OPTIONS}</x:WorksheetOptions></Worksheet>`);

export const REPORT_HTML = `<html><head><!--[if gte mso 9]><xml><x:ExcelWorkbook><x:ExcelWorksheets><x:ExcelWorksheet>
  <x:WorksheetOptions>${OPTIONS}</x:WorksheetOptions></x:ExcelWorksheet></x:ExcelWorksheets></x:ExcelWorkbook></xml><![endif]-->
  <style>@page { mso-page-orientation: landscape; mso-header-data: "&LHours&RBob is leaving" }
  th { font: bold 14pt Georgia, serif; border: .5pt solid black } .head th { color: red }</style></head>
  <body><table><col width=210><tr class=head bgcolor=yellow style="height: 33pt">${TITLES.map((title) => `<th>${title}`).join('')}
  ${RECORDS.map(([team, hours, name], at) => `<tr><td>${team}<td>${hours}<td x:fmla="=B${at + 2}*2">${2 * hours}<td>${name}`).join('')}
  <tr><td>Total<td><td x:fmla="=SUM(C2:C4)">${TOTAL}</table></body></html>`;
