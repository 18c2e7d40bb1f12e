import { expect, it } from 'vitest';
import { tokenize } from '#workbook';
import { evaluate } from './evaluate.js';
import { ErrorValue } from '../source/formulas/values.js';

const CELLS = {
  'A1:A5': ['North', 'south', 'North', null, 'South'],
  'B1:B5': [1, 2, '4', null, 8.5],
  'C1:C5': [0.1, 0.2, 0.3, 0.4, 0.5],
  'D1:D2': [1, new ErrorValue('#N/A')],
  E1: [null],
};
const result = (formula) => {
  const value = evaluate(tokenize(formula), (token) => CELLS[token.text]);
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
])('works out %s', (formula, expected) => {
  expect(result(formula)).toBe(expected);
});

it.each([
  'MEDIAN(B1:B5)',
  'SUM(C1:C5*2)',
  'COUNTIF(A1:A5,"N*")',
  '"1"+1',
  'SUM({1,2})',
  'SUM(1',
  '(1,2)3',
  'SUM(B1:B5 C1:C5)',
])('does not guess at %s', (formula) => {
  expect(result(formula)).toBeUndefined();
});
