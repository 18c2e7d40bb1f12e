import { expect, it } from 'vitest';
import { tokenize } from '#workbook';
import { ErrorValue } from '../source/formulas/values.js';
import { evaluate } from './evaluate.js';
import { Grid } from './grid.js';

const CELLS = {
  'A1:A5': ['North', 'south', 'North', null, 'South'],
  'B1:B5': [1, 2, '4', null, 8.5],
  'C1:C5': [0.1, 0.2, 0.3, 0.4, 0.5],
  'D1:D2': [1, new ErrorValue('#N/A')],
  'F1:F3': [30, 10, 20],
  'G1:G2': ['2026-01', '2026-02'],
  E1: [null],
};
const read = ({ text }) => {
  const corner = { row: 1, column: 1 };
  // A whole column lists only the rows that are in use.
  return text === 'A:A'
    ? new Grid(CELLS['A1:A5'], 1, 2 ** 20, null, corner)
    : new Grid(CELLS[text], 1, undefined, null, corner);
};
const result = (formula, { isArray = false, dateShift = 0 } = {}) => {
  const value = evaluate(
    tokenize(formula),
    { read, meaningOf: () => undefined, dateShift, row: 7, column: 1 },
    isArray,
  );
  return value instanceof ErrorValue ? value.message : value;
};

it.each([
  ['SUM(B1:B5,10)', 21.5],
  ['AVERAGE(B1:B5)*3', 11.5],
  ['COUNT(B1:B5)&"/"&COUNTA(B1:B5)', '3/4'],
  ['MAX(B1:B5)-MIN(B1:B5)', 7.5],
  ['SUBTOTAL(109,C1:C5)', 1.5],
  ['-2^2+50%*(1+1)-2*3', -1],
  ['ROUND(1.005,2)+ROUND(-2.5,0)', -1.99],
  ['SUMIF(A1:A5,"SOUTH",B1:B5)', 10.5],
  ['COUNTIFS(A1:A5,"North",C1:C5,">0.2")', 1],
  ['SUMPRODUCT((A1:A5="North")*C1:C5)', 0.4],
  ['IF(E1=0,"none",1/E1)', 'none'],
  ['"Sum: "&TEXT(SUM(B1:B5)*1000,"#,##0.00")', 'Sum: 11,500.00'],
  ['1/E1', '#DIV/0!'],
  ['SUM(D1:D2)', '#N/A'],
  ['IFERROR(AVERAGE(E1),0)', 0],
  ['E1', 0],
  ['COUNTIF(A1:A5,"N*")+COUNTIF(A1:A5,"?OUTH")', 4],
  ['COUNTIF(A:A,"<>North")', 2 ** 20 - 2],
  ['COUNTIF(A:A,"")-SUMPRODUCT(--(A:A=""))', 0],
  ['COUNTIF(B1:B5,4)&COUNTIF(B1:B5,">3")', '11'],
  ['COUNTIF(G1:G2,"2026-02")', 1],
  ['SUMIFS(C1:C5,F1:F3,1)', '#VALUE!'],
  ['VLOOKUP("West",A1:A5,1,FALSE)', '#N/A'],
  ['XLOOKUP("south",A1:A5,C1:C5,,0,-1)', 0.5],
  ['XLOOKUP(15,F1:F3,F1:F3,,1)', 20],
  ['INDEX(C1:C5,MATCH(1,INDEX((A1:A5="North")*(C1:C5>0.2),0),0))', 0.3],
  ['SUM({1,2;3,4})+"1"', 11],
  ['IFERROR(""+1,"none")', 'none'],
  ['0.3-0.1-0.2=0', true],
  ['ROUND(1250,-2)&" "&ROUNDUP(0.1+0.2,1)', '1300 0.3'],
  ['TEXT(EDATE(DATE(2028,1,31),1),"yyyy年m月d日")', '2028年2月29日'],
  ['ROW()', 7],
  ['LEN(REPT("ab",20000))', '#VALUE!'],
])('works out %s', (formula, expected) => {
  expect(result(formula)).toBe(expected);
});

it.each([
  'KURT(B1:B5)',
  'SUM(C1:C5*2)',
  'SUMPRODUCT(IF(A1:A5="North",C1:C5))',
  'MATCH(25,F1:F3)',
  'COUNTIF(F1:F3,">1/2/2026")',
  '"1,5"+1',
  '"é"<"f"',
  'TEXT(46000,"aaaa")',
  'SUM(1',
  '(1,2)3',
  'SUM(B1:B5 C1:C5)',
])('does not guess at %s', (formula) => {
  expect(result(formula)).toBeUndefined();
});

it('goes cell by cell in an array formula', () => {
  expect(result('MAX(IF(A1:A5="North",C1:C5))', { isArray: true })).toBe(0.3);
});

it('counts dates from 1904 where the workbook does', () => {
  expect(result('DATE(1904,1,2)&"/"&YEAR(366)', { dateShift: 1462 })).toBe('1/1905');
});
