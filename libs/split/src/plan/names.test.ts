import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FILE_NAMES, SHEET_NAMES } from '#contract';
import { distinctNames } from './names.js';

it('makes awkward keys legal, and lets a legal one keep its name', () => {
  const wishes = ['x:y', 'x_y', 'ab', 'AB', 'NUL', 'con.txt', 'z.', '../up', 'a\nb', '~$temp', '\u202egpj.exe', ' '];
  expect(distinctNames(wishes, FILE_NAMES).join('|')).toBe(
    'x_y (2)|x_y|ab|AB (2)|NUL_|con_.txt|z_|_._up|a b|_$temp|gpj.exe|_',
  );
  expect(distinctNames(['History', "'a[1]'", 'Rates'], SHEET_NAMES, ['rates'])).toEqual([
    'History_',
    '_a_1__',
    'Rates (2)',
  ]);
});

it('never gives two names that a file system or Excel would take for one', () => {
  const piece = fc.constantFrom('a', 'A', '/', '.', ' ', "'", ' (2)', '😀', '长'.repeat(40));
  fc.assert(
    fc.property(fc.array(fc.string({ unit: piece, maxLength: 5 })), (wishes) => {
      const files = distinctNames(wishes, FILE_NAMES);
      const sheets = distinctNames(wishes, SHEET_NAMES);
      for (const names of [files, sheets])
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(wishes.length);
      for (const name of files)
        expect(Buffer.byteLength(`${name}.xlsx`) <= 255 && /^[^/. ]([^/]*[^/. ])?$/u.test(name)).toBe(true);
      for (const name of sheets) expect(name.length <= 31 && name.isWellFormed() && !/^'|'$|\//.test(name)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});
