import { expect, it } from 'vitest';
import { REPORT_XML, xml2003Cell, xml2003Of } from '../../../../../test/support/books/foreign.js';
import { convertedSheet, formulasOf, refusalOf, valuesOf } from '../../testing/converted.js';
import { readShown } from '../../testing/read.js';

const sheetOf = (rows, before = '') =>
  xml2003Of(`${before}<Worksheet ss:Name="Data"><Table>${rows}</Table></Worksheet>`);
const oneRow = (...cells) => sheetOf(`<Row>${cells.join('')}</Row>`);

it('reads what a template wrote, well formed or not', async () => {
  const noted =
    '<Cell><Comment><ss:Data>secret</ss:Data></Comment><ss:Data ss:Type="String">a<B>b</B>&#10;c</ss:Data></Cell>';
  const cells = [
    xml2003Cell('R&D < 5'),
    noted,
    xml2003Cell('n/a', '', 'Number'),
    xml2003Cell('', '', 'Number'),
    xml2003Cell('<![CDATA[<x>]]>'),
  ];
  expect(await valuesOf(oneRow(...cells))).toEqual([['R&D < 5', 'ab\nc', 'n/a', undefined, '<x>']]);
});

it('shows a date as one where no style does', async () => {
  const cells = ['2024-03-04T00:00:00.000', '2024-03-04T08:30:00.000'].map((moment) =>
    xml2003Cell(moment, '', 'DateTime'),
  );
  expect(await readShown(oneRow(...cells))).toEqual([['2024-03-04', '2024-03-04 8:30']]);
});

it('draws the frame of a merge around all of it', async () => {
  const style =
    '<Styles><Style ss:ID="a"><Borders><Border ss:Position="Bottom" ss:LineStyle="Double"/></Borders></Style></Styles>';
  const rows = `<Row>${xml2003Cell('a', 'ss:StyleID="a" ss:MergeAcross="1" ss:MergeDown="1"')}${xml2003Cell('c')}</Row><Row/>`;
  const sheet = await convertedSheet(sheetOf(rows, style));
  expect([sheet.model.merges, sheet.getCell('C1').value]).toEqual([['A1:B2'], 'c']);
  expect(sheet.getCell('B2').border.bottom?.style).toBe('double');
});

it.each([
  [`=R[1]C[2]+R1C1+'R C'!RC3`, `D3+$A$1+'R C'!$C2`],
  ['=SUM(C[-1],R3:R4,Rates!R1C1:R[1]C)', `SUM(A:A,$3:$4,'Rates'!$A$1:B3)`],
  ['=ROUND(Rate,0)&amp;&quot;RC&quot;', 'ROUND(Rate,0)&"RC"'],
  [`='[other.xls]Sheet1'!R1C1`, 'lost'],
  ['=OwnMacro(RC[1])', 'lost'],
])('spells %s as %s', async (formula, spelled) => {
  const file = sheetOf(`<Row ss:Index="2">${xml2003Cell(1, `ss:Index="2" ss:Formula="${formula}"`)}</Row>`);
  expect(await formulasOf(file)).toEqual({ B2: spelled });
});

it.each([
  ['a file that is cut off', REPORT_XML.slice(0, REPORT_XML.lastIndexOf('<Row>')), 'file_cut_off'],
  ['a cell without its end', oneRow('<Cell><Data ss:Type="String">a', xml2003Cell('b')), 'file_damaged'],
  ['a text that reads as a tag', oneRow(xml2003Cell('Ann <ann@example.com>')), 'file_damaged'],
  ['cells out of order', oneRow(xml2003Cell(1), xml2003Cell(2, 'ss:Index="1"')), 'file_damaged'],
  ['a vast merge', oneRow(xml2003Cell(1, 'ss:MergeAcross="900000000"')), 'limit_columns'],
])('refuses %s', async (_, file, code) => {
  expect(await refusalOf(file)).toMatchObject({ code });
});
