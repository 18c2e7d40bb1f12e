import { describe, expect, it } from 'vitest';
import { rowsOf, sheetNamesOf } from '../support/books/index.js';
import { schemaErrorsOf } from '../support/office.js';
import { contentOf, everyByteOf, split, xmlOf } from './parts.js';
import { column, extension, listRule, nameOf, report } from './report/index.js';

const TERMS = ['Cash', 'Card', '30 days, net'];

/** A list for column G, and a sheet that holds its entries beside something private. */
const withList =
  (formula, entries, ...names) =>
  (draft) => {
    draft.addSheet('Lists', [['Terms', 'Margin'], ...entries.map((entry) => [entry, 'private'])]);
    draft.sheet.add('dataValidations', listRule(column(draft, 'G'), formula));
    draft.book.add('definedNames', ...names);
  };

async function north(...features) {
  const { parts, warnings } = await split(report(features), { sheet: 'Sales' });
  const part = parts['North.xlsx'];
  expect(everyByteOf(part)).not.toContain('private');
  contentOf(part);
  return { part, parts, warnings, formula: /<(?:formula1|xm:f)>([^<]*)/.exec(xmlOf(part))?.[1] };
}

describe('a drop-down list on a sheet that is dropped', () => {
  it.each([
    ['a range', 'Lists!$A$2:$A$3', []],
    ['a range with room to grow', 'Lists!$A$2:$A$99', []],
    ['a name', 'Terms', [nameOf('Terms', 'Lists!$A$2:$A$3')]],
    ['a text', 'INDIRECT("Lists!$A$2:$A$3")', []],
  ])('is typed into its rule where it is short and given by %s', async (_, formula, names) => {
    const found = await north(withList(formula, ['Cash', 'Card'], ...names));
    expect(found.formula).toBe('"Cash,Card"');
    expect(sheetNamesOf(found.part)).toEqual(['Sales']);
  });

  it('also in the 2010 extension', async () => {
    const { formula } = await north((draft) => {
      draft.addSheet('Lists', [['Cash'], ['Card']]);
      const rule = `<x14:dataValidation type="list"><x14:formula1><xm:f>Lists!$A$1:$A$2</xm:f></x14:formula1><xm:sqref>G3:G14</xm:sqref></x14:dataValidation>`;
      draft.sheet.add(
        'extLst',
        extension('CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF', `<x14:dataValidations>${rule}</x14:dataValidations>`),
      );
    });
    expect(formula).toBe('"Cash,Card"');
  });

  it.each([
    ['a comma', TERMS],
    ['leading zeros', ['007', '008']],
    ['too many characters', Array.from({ length: 60 }, (_, at) => `Term ${at}`)],
  ])('moves to a hidden sheet with nothing else where it has %s', async (_, entries) => {
    const range = `'Lists'!$A$2:$A$${entries.length + 1}`;
    const { part, formula, warnings } = await north(withList(range, entries));
    expect(formula).toBe(range);
    expect(rowsOf(part, 'Lists')).toEqual([[], ...entries.map((entry) => [entry])]);
    expect(xmlOf(part, 'xl/workbook.xml')).toMatch(/<sheet name="Lists"[^>]* state="hidden"/);
    expect(warnings).toContain('list_sheets_added');
  });

  it('still grows by OFFSET, in a valid workbook', async () => {
    const growing = "OFFSET('Lists'!$A$2,0,0,COUNTA('Lists'!$A:$A)-1)";
    const { part, formula } = await north(withList('Terms', TERMS, nameOf('Terms', growing)));
    expect(formula).toBe(growing);
    expect(rowsOf(part, 'Lists').flat()).toEqual(['Terms', ...TERMS]);
    expect(await schemaErrorsOf(part)).toEqual([]);
  });

  it('still depends on the choice in another list', async () => {
    const { part } = await north(
      ({ sheet, book }) => {
        sheet.add('dataValidations', listRule('G3:G14', 'Lists!$A$1:$A$2'), listRule('H3:H14', 'INDIRECT($G3)'));
        book.add(
          'definedNames',
          nameOf('Fruit', 'Lists!$B$1:$B$2'),
          nameOf('Nuts', 'Lists!$C$1'),
          nameOf('Margin', 'Lists!$D$1'),
        );
      },
      (draft) =>
        draft.addSheet('Lists', [
          ['Fruit', 'Fig', 'Pecan', 'private'],
          ['Nuts', 'Lime'],
        ]),
    );
    expect(xmlOf(part)).toContain('sqref="H3:H6"><formula1>INDIRECT($G3)<');
    expect(xmlOf(part, 'xl/workbook.xml')).toContain(nameOf('Fruit', 'Lists!$B$1:$B$2') + nameOf('Nuts', 'Lists!$C$1'));
    expect(rowsOf(part, 'Lists')).toEqual([
      [null, 'Fig', 'Pecan'],
      [null, 'Lime'],
    ]);
  });

  it('goes from just the parts where it names a value found only in the others', async () => {
    const { parts, warnings } = await north(withList('Lists!$A$2:$A$3', ['Cash', 'Card']), (draft) => {
      draft.set('F2', 'Paid by');
      draft.set('F4', 'Card');
    });
    const withRule = Object.keys(parts).filter((name) => xmlOf(parts[name]).includes('<dataValidation'));
    expect(withRule).toEqual(['South.xlsx']);
    expect(warnings).toContain('doubtful_left_out');
  });

  it('stays although a quantity in another part equals one of its numbers', async () => {
    expect((await north(withList('Lists!$A$2:$A$4', [1, 2, 5]))).formula).toBe('"1,2,5"');
  });
});

it('leaves a list on a sheet that is kept where it is', async () => {
  const { parts } = await split(report([withList('Lists!$A$2:$A$4', TERMS)]), { sheet: 'Sales', other_sheets: 'keep' });
  expect(xmlOf(parts['North.xlsx'])).toContain(listRule('G3:G6', 'Lists!$A$2:$A$4'));
});

it('keeps a typed list of words that the groups share, also where a part uses only some', async () => {
  const { formula } = await north((draft) => {
    draft.set('F2', 'Status');
    for (const { row, id } of draft.sales) draft.set(`F${row}`, id === 1 ? 'Late' : 'Paid');
    draft.sheet.add('dataValidations', listRule(column(draft, 'F'), '"Paid,Late"'));
  });
  expect(formula).toBe('"Paid,Late"');
});
