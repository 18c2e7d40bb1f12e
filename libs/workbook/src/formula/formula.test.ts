import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatArea } from './references.js';
import { sheetQualifier, shiftFormula } from './rewrite.js';
import { selectorArea } from './structured.js';
import { tokenize } from './tokens.js';

const textsOf = (formula, kind) =>
  tokenize(formula)
    .filter((token) => token.kind === kind)
    .map((token) => token.text);

describe('tokenize', () => {
  it.each([
    ['IF(B3="C3",0,C3*$D3*$G$1+LOG10(1))', ['B3', 'C3', '$D3', '$G$1']],
    ["SUM('It''s A1'!A1:B2,销售!C:D,2:$3)", ["'It''s A1'!A1:B2", '销售!C:D', '2:$3']],
    ['1E5+TAX2024X+XFE1+A0+Q1!B2', ['Q1!B2']],
    ['Deals[[#This Row],[A1]]*A1:INDEX(B:B,2)', ['A1', 'B:B']],
    ['A1:Data!B2', ['A1', 'Data!B2']],
    ['Data!#REF!+#N/A', []],
  ])('finds the references in %s', (formula, references) => {
    expect(textsOf(formula, 'reference')).toEqual(references);
  });

  it('tells other workbooks and runs of sheets from a sheet of this one', () => {
    const tokens = tokenize("[1]Data!A1+'[2]My data'!A1+Jan:Dec!A1+[1]!Rate+Data!A1");
    expect(tokens.flatMap((token) => token.qualifier?.foreign ?? [])).toEqual([true, true, true, true, false]);
  });

  it('loses no character of any text', () => {
    const pieces = fc.constantFrom(...'A1$:!\'"[]#( ),.e表😀');
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 20 }), (formula) => {
        expect(tokenize(formula).reduce((all, token) => all + token.text, '')).toBe(formula);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

it('shifts only the edges without a dollar sign', () => {
  expect(shiftFormula('SUM($A$1:A2)+B$1+$C2+D:D+"A1"', 3, 1)).toBe('SUM($A$1:B5)+C$1+$C5+E:E+"A1"');
  expect(shiftFormula('SUM(A2:A$4)', 5, 0)).toBe('SUM(A$4:A7)');
});

it.each(['Sales', '华东', 'C3栋', "Bo's", '_x0041_', 'bell\x07'])(
  'quotes the sheet name %s, and reads it back',
  (sheet) => {
    expect(sheetQualifier(sheet)).toMatch(/^'[^\p{Cc}]+'!$/u);
    expect(tokenize(`${sheetQualifier(sheet)}A1`)).toMatchObject([{ kind: 'reference', qualifier: { sheet } }]);
  },
);

it.each([
  ['[Price]', 'C3:C9'],
  ['[]', 'B3:D9'],
  ["[[#This Row],[No. '#]]", 'B5'],
  ['[@Price]', 'C5'],
  ['[[#Headers],[#Data],[Price]:[Tax]]', 'C2:D9'],
  ['[#Totals]', 'B10:D10'],
])('resolves the structured reference %s', (selector, cells) => {
  const area = { top: 2, left: 2, bottom: 10, right: 4 };
  const table = { area, headerRows: 1, totalsRows: 1, columns: ['No. #', 'Price', 'Tax'] };
  expect(formatArea(selectorArea(selector, table, 5))).toBe(cells);
});
