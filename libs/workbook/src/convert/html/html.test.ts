import { expect, it } from 'vitest';
import { convertedSheet, formulasOf } from '../../testing/converted.js';

it('takes a cell’s looks from its tags, its classes and its style, in that order', async () => {
  const sheet =
    await convertedSheet(`<style>.a { color: blue; text-align: right } td { color: #0f0 } #b { font-style: italic }</style>
    <h1>Sales</h1><table border=1><tr><td class=a align=center>a<td class=a style="color: rgb(1, 2, 3)" id=b>b
    <td><b><font color=red>c</font></b><td><b>d</b> and e<td bgcolor="#cccccc">f<br>g</table>`);
  const [a, b, c, d, f] = ['A2', 'B2', 'C2', 'D2', 'E2'].map((cell) => sheet.getCell(cell));
  expect(sheet.getCell('A1').font).toMatchObject({ bold: true, size: 24 });
  expect([a.font.color, a.alignment.horizontal, a.border.left?.style]).toEqual([{ argb: 'FF0000FF' }, 'right', 'thin']);
  expect(b.font).toMatchObject({ color: { argb: 'FF010203' }, italic: true });
  expect(c.font).toMatchObject({ color: { argb: 'FFFF0000' }, bold: true });
  expect([d.font.bold, d.font.color]).toEqual([undefined, { argb: 'FF00FF00' }]);
  expect([f.fill, f.alignment.wrapText]).toMatchObject([{ fgColor: { argb: 'FFCCCCCC' } }, true]);
});

it('fits a column to its texts where the page gives it no width', async () => {
  const sheet = await convertedSheet(
    '<table><tr><td colspan=2>A title that spans both the columns<tr><td>a<td>长期合作的中介机构</table>',
  );
  expect([1, 2].map((column) => sheet.getColumn(column).width ?? 9)).toEqual([9, 20]);
});

it('takes all of a figure’s digits where the page gives them', async () => {
  const sheet = await convertedSheet(
    '<table><tr><td x:num="1234.567">1,234.57<td x:num="98765432.1">#####<td x:num="123456789012">1.23457E+11<td x:num>7</table>',
  );
  expect(sheet.getRow(1).values.slice(1)).toEqual([1234.567, 98_765_432.1, 123_456_789_012, 7]);
  expect(sheet.getCell('A1').numFmt).toBe('#,##0.00');
});

it('keeps as text what the page marks as text', async () => {
  const sheet = await convertedSheet(`<style>.code { mso-number-format: "\\@" }</style>
    <table><tr><td x:str>1.10<td x:str="'4711">4711<td x:str="A long remark">####<td class=code>12<td>12</table>
    <table x:str><tr><td>1001<td x:num>1001</table>`);
  expect([1, 2].map((row) => sheet.getRow(row).values.slice(1))).toEqual([
    ['1.10', '4711', 'A long remark', '12', 12],
    ['1001', 1001],
  ]);
});

it.each([
  ['exact numbers', '', '<td x:num="1.5">1.50', 'A1*2'],
  ['a figure that is shown rounded', '', '<td x:num="1.504">1.50', 'A1*2'],
  ['a figure that stays text', '', '<td>$1.50', 'lost'],
  ['rows that a heading has moved', '<h1>Sales</h1>', '<td>1.50', 'lost'],
])('keeps a formula only over what Excel would read: %s', async (_, before, cell, formula) => {
  const page = `<html>${before}<table><tr>${cell}<td x:fmla="=A1*2">3</table>`;
  expect(Object.values(await formulasOf(page))).toEqual([formula]);
});
