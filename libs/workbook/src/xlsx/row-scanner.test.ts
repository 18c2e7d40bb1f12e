import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JobError } from '#contract';
import { rowScannerFor } from './row-scanner.js';

function scannerOn(xml, scanner = rowScannerFor('sheet')) {
  scanner.load(Buffer.from(xml));
  expect(scanner.next()).toBe(true);
  return scanner;
}
const oneCell = (cell) => `<row r="7">${cell}</row>`;

describe('scanning', () => {
  it('reads a number as JavaScript does', () => {
    const scanner = rowScannerFor('sheet');
    const written = fc.oneof(fc.stringMatching(/^\d{1,17}(\.\d{0,17})?$/), fc.double({ noNaN: true }).map(String));
    fc.assert(
      fc.property(written, (number) => {
        scanner.row = 0;
        expect(scannerOn(oneCell(`<c r="A7"><v>${number}</v></c>`), scanner).number(0)).toBe(Number(number));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('finds the end of a text of any length and script', () => {
    for (let length = 1; length < 20; length++) {
      const text = '=;华¼'.repeat(5).slice(0, length);
      expect(scannerOn(oneCell(`<c r="A7" t="str"><v>${text}</v></c>`)).storedText(0)).toBe(text);
    }
  });

  it.each([
    ['a row', '<row r="4294967303"><c r="A4294967303"><v>1</v></c></row>'],
    ['a column', oneCell('<c r="MWLQKWW7"><v>1</v></c>')],
    ['a style', oneCell('<c r="A7" s="4294967297"><v>1</v></c>')],
    ['a string', oneCell('<c r="A7" t="s"><v>4294967297</v></c>')],
  ])('never takes %s whose number is past 32 bits for a small one', (_, xml) => {
    expect(() => scannerOn(xml)).toThrow(JobError);
  });

  it('refuses a cell that names another row', () => {
    expect(() => scannerOn(oneCell('<c r="A71"><v>1</v></c>'))).toThrow(JobError);
  });

  it('takes a run that is larger than those before it', () => {
    const scanner = scannerOn('<row r="1"/>');
    const cells = '<c><v>5</v></c>'.repeat(16_384);
    scannerOn(`<row r="2">${cells}</row>`, scanner);
    expect([scanner.cellCount, scanner.column[16_383], scanner.number(16_383)]).toEqual([16_384, 16_384, 5]);
  });

  it('does not mend a cut-off row with what an earlier run left behind', () => {
    const whole = oneCell('<c r="A7" t="inlineStr"><is><t>secret</t></is></c>');
    for (let length = 1; length < whole.length; length++) {
      const scanner = scannerOn(whole);
      scanner.row = 0;
      scanner.load(Buffer.from(whole.slice(0, length)));
      expect(() => scanner.next()).toThrow(JobError);
    }
  });
});
