/** Features that cover cells. Each writes what an author would for whichever sales the report has. */
import { amountOf, type Draft, DraftFile, type Feature, HEADER, MICROSOFT, SPREADSHEET, sum, TYPES } from './draft.js';

const X14 = `xmlns:x14="${MICROSOFT}/spreadsheetml/2009/9/main" xmlns:xm="${MICROSOFT}/excel/2006/main"`;

export const extension = (uri: string, xml: string): string => `<ext uri="{${uri}}" ${X14}>${xml}</ext>`;

/** `C3:C6`, or `C3` in a report of one sale. */
export const column = ({ last }: Draft, from: string, to = from): string =>
  last === 3 && from === to ? `${from}3` : `${from}3:${to}${last}`;

export const nameOf = (name: string, formula: string, local = false): string =>
  `<definedName name="${name}"${local ? ' localSheetId="0"' : ''}>${formula}</definedName>`;

export const listRule = (cells: string, formula: string): string =>
  `<dataValidation type="list" sqref="${cells}"><formula1>${formula}</formula1></dataValidation>`;

export const formulaFormat = (cells: string, formula: string, priority: number): string =>
  `<conditionalFormatting sqref="${cells}"><cfRule type="expression" dxfId="0" priority="${priority}"><formula>${formula}</formula></cfRule></conditionalFormatting>`;

export const layout: Feature = ({ sheet, book, sales, last, attributes }) => {
  book.add('workbookPr', '<workbookPr date1904="1"/>');
  sheet.add('sheetPr', '<sheetPr><tabColor rgb="FF00B050"/><pageSetUpPr fitToPage="1"/></sheetPr>');
  const pane = '<pane xSplit="1" ySplit="2" topLeftCell="B3" activePane="bottomRight" state="frozen"/>';
  sheet.add('sheetViews', `<sheetView tabSelected="1" zoomScale="120" workbookViewId="0">${pane}</sheetView>`);
  sheet.add('cols', '<col min="2" max="2" width="24" customWidth="1"/><col min="9" max="9" width="0" hidden="1"/>');
  sheet.add('mergeCells', '<mergeCell ref="A1:E1"/>');
  for (const { id, row } of sales) {
    attributes.set(
      String(row),
      ` ht="${20 + (id % 9)}" customHeight="1"${id === 4 ? ' hidden="1" outlineLevel="1"' : ''}`,
    );
  }
  sheet.add('ignoredErrors', `<ignoredError sqref="A3:B${last}" numberStoredAsText="1"/>`);
};

export const filter: Feature = ({ sheet, book, last }) => {
  sheet.add('autoFilter', `<autoFilter ref="A2:E${last}"><filterColumn colId="0" hiddenButton="1"/></autoFilter>`);
  sheet.add('sortState', `<sortState ref="A3:E${last}"><sortCondition descending="1" ref="D2:D${last}"/></sortState>`);
  book.add('definedNames', nameOf('_xlnm._FilterDatabase', `Sales!$A$2:$E$${last}`, true));
};

export const printing: Feature = ({ sheet, book, sales, last }) => {
  const settings = new DraftFile('xl/printerSettings/printer.bin', `${TYPES}.spreadsheetml.printerSettings`, 'duplex');
  sheet.add('pageSetup', `<pageSetup orientation="landscape" r:id="${sheet.link('printerSettings', settings)}"/>`);
  sheet.add('headerFooter', '<headerFooter><oddHeader>&amp;L&amp;G&amp;RPage &amp;P</oddHeader></headerFooter>');
  const breaks = sales.filter(({ id }) => id % 4 === 0).map(({ row }) => `<brk id="${row}" max="16383" man="1"/>`);
  const counts = `count="${breaks.length}" manualBreakCount="${breaks.length}"`;
  if (breaks.length > 0) sheet.add('rowBreaks', `<rowBreaks ${counts}>${breaks.join('')}</rowBreaks>`);
  book.add('definedNames', nameOf('_xlnm.Print_Area', `Sales!$A$1:$H$${last}`, true));
  book.add('definedNames', nameOf('_xlnm.Print_Titles', 'Sales!$A:$A,Sales!$1:$2', true));
};

export const protection: Feature = ({ sheet, book, sales }) => {
  book.add('workbookProtection', '<workbookProtection workbookPassword="CC1A" lockStructure="1"/>');
  sheet.add('sheetProtection', '<sheetProtection password="CC1A" sheet="1"/>');
  sheet.add('protectedRanges', ...sales.map(({ row, marker }) => `<protectedRange sqref="C${row}" name="${marker}"/>`));
};

export const rowMerges: Feature = ({ sheet, sales, last }) => {
  sheet.add('mergeCells', ...sales.map(({ row }) => `<mergeCell ref="J${row}:K${row}"/>`));
  if (last > 3) sheet.add('mergeCells', `<mergeCell ref="L3:L${last}"/>`);
};

export const names: Feature = ({ book, sales, last }) => {
  book.add('definedNames', nameOf('Amounts', `Sales!$E$3:$E$${last}`), nameOf('Rate', '0.13'));
  book.add('definedNames', nameOf('Tax', 'SUM(Amounts)*Rate'));
  for (const { row, marker } of sales) {
    book.add('definedNames', nameOf(marker, `Sales!$E$${row}`), nameOf(`${marker}_tax`, `${marker}*Rate`));
  }
};

export const conditionalFormats: Feature = (draft) => {
  const { sheet, sales, last } = draft;
  const scale = `<cfvo type="min"/><cfvo type="formula" val="MAX($D$3:$D$${last})"/><color rgb="FFFFFFFF"/><color rgb="FF63BE7B"/>`;
  sheet.add(
    'conditionalFormatting',
    formulaFormat(column(draft, 'E'), `$E3&gt;AVERAGE($E$3:$E$${last})`, 1),
    formulaFormat(column(draft, 'C'), 'AND(C3&gt;C2,COUNTIF($C$3:$C3,$C3)=1)', 2),
    formulaFormat('A1:A1048576', '$A1="Overdue"', 3),
    `<conditionalFormatting sqref="${column(draft, 'D')}"><cfRule type="colorScale" priority="4"><colorScale>${scale}</colorScale></cfRule></conditionalFormatting>`,
    ...sales.map(({ id, row, marker }) => formulaFormat(`B${row}`, `AND(B${row}="${marker}",A1="")`, 10 + id)),
  );
  const rule = `<x14:cfRule type="expression" priority="5" id="{00000000-0000-4000-8000-000000000005}"><xm:f>$C3=MAX($C$3:$C$${last})</xm:f><x14:dxf><font><b/></font></x14:dxf></x14:cfRule>`;
  const formats = `<x14:conditionalFormatting>${rule}<xm:sqref>${column(draft, 'A', 'B')}</xm:sqref></x14:conditionalFormatting>`;
  sheet.add(
    'extLst',
    extension(
      '78C0D931-6437-407d-A8EE-F0AAD7539E65',
      `<x14:conditionalFormattings>${formats}</x14:conditionalFormattings>`,
    ),
  );
};

export const validations: Feature = (draft) => {
  const { sheet, sales, last } = draft;
  const own = sales.map(
    ({ row, marker }) =>
      `<dataValidation type="whole" prompt="For ${marker}" sqref="C${row}"><formula1>1</formula1><formula2>$D$${row}</formula2></dataValidation>`,
  );
  sheet.add('dataValidations', listRule('M3:M1048576', '"Open,Closed"'), ...own);
  const rule = `<x14:dataValidation type="custom"><x14:formula1><xm:f>COUNTIF($B$3:$B$${last},B3)=1</xm:f></x14:formula1><xm:sqref>${column(draft, 'B')}</xm:sqref></x14:dataValidation>`;
  sheet.add(
    'extLst',
    extension('CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF', `<x14:dataValidations count="1">${rule}</x14:dataValidations>`),
  );
};

export const sparklines: Feature = ({ sheet, sales, last }) => {
  const line = (range: string, cell: string): string =>
    `<x14:sparkline><xm:f>Sales!${range}</xm:f><xm:sqref>${cell}</xm:sqref></x14:sparkline>`;
  const group = (lines: string[]): string =>
    `<x14:sparklineGroup><x14:colorSeries rgb="FF376092"/><x14:sparklines>${lines.join('')}</x14:sparklines></x14:sparklineGroup>`;
  const groups = group(sales.map(({ row }) => line(`C${row}:E${row}`, `N${row}`))) + group([line(`E3:E${last}`, 'N1')]);
  sheet.add(
    'extLst',
    extension('05C60535-1F16-4fd2-B633-F4F36F0B64E0', `<x14:sparklineGroups>${groups}</x14:sparklineGroups>`),
  );
};

export const links: Feature = ({ sheet, sales, last }) => {
  sheet.add('hyperlinks', `<hyperlink ref="A1" location="Sales!A${last + 1}"/>`);
  for (const { row, marker } of sales) {
    const id = sheet.link('hyperlink', `https://example.com/${marker}?a=1&amp;b=2`);
    sheet.add('hyperlinks', `<hyperlink ref="B${row}" r:id="${id}" tooltip="${marker}"/>`);
    sheet.add('hyperlinks', `<hyperlink ref="C${row}" location="Sales!E${row}" display="${marker}"/>`);
  }
};

export const rowFormulas: Feature = (draft) => {
  for (const sale of draft.sales) {
    draft.set(`E${sale.row}`, { formula: `C${sale.row}*$D${sale.row}+LOG10(1)`, value: amountOf(sale) });
  }
};

export const totalRow: Feature = (draft) => {
  const { sales, last } = draft;
  draft.set(`A${last + 1}`, 'Total');
  draft.set(`E${last + 1}`, { formula: `SUM(E3:E${last})`, value: sum(sales.map(amountOf)) });
  draft.set(`A${last + 3}`, 'Prices exclude tax.');
  draft.sheet.add('mergeCells', `<mergeCell ref="A${last + 3}:E${last + 3}"/>`);
};

export function addTable({ sheet }: Draft, attributes: string, content: string): DraftFile {
  const xml = `<table ${SPREADSHEET} id="1" name="Deals" displayName="Deals" ${attributes}>${content}</table>`;
  const file = new DraftFile('xl/tables/table1.xml', `${TYPES}.spreadsheetml.table+xml`, xml);
  sheet.add('tableParts', `<tablePart r:id="${sheet.link('table', file)}"/>`);
  return file;
}

export const table: Feature = (draft) => {
  const { sales, last } = draft;
  const product = 'Deals[[#This Row],[Quantity]]*Deals[[#This Row],[Price]]';
  for (const sale of sales) draft.set(`E${sale.row}`, { formula: product, value: amountOf(sale) });
  draft.set(`A${last + 1}`, 'Total');
  draft.set(`E${last + 1}`, { formula: 'SUBTOTAL(9,Deals[Amount])', value: sum(sales.map(amountOf)) });
  const columns = [
    '<tableColumn id="1" name="Region" totalsRowLabel="Total"/>',
    ...HEADER.slice(1, 4).map((name, at) => `<tableColumn id="${at + 2}" name="${name}"/>`),
    `<tableColumn id="5" name="Amount" totalsRowFunction="custom"><calculatedColumnFormula>${product}</calculatedColumnFormula><totalsRowFormula>SUBTOTAL(9,Deals[Amount])</totalsRowFormula></tableColumn>`,
  ];
  const content = `<autoFilter ref="A2:E${last}"/><tableColumns count="5">${columns.join('')}</tableColumns><tableStyleInfo name="TableStyleMedium2" showRowStripes="1"/>`;
  addTable(draft, `ref="A2:E${last + 1}" totalsRowCount="1"`, content);
};
