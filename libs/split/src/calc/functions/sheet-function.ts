import { toNumber, type Value } from '../../source/formulas/values.js';
import { type Operand, single } from '../grid.js';

/** What a function may need to know besides its arguments. */
export interface Setting {
  /** Added to the workbook's dates, it gives those of the 1900 system. */
  readonly dateShift: number;
  /** The formula's cell in the part. */
  readonly row: number;
  readonly column: number;
}

export interface SheetFunction {
  /** Whether an argument is a whole range. Given many cells in any other, the function is worked out for each. */
  readonly takesRange: (at: number) => boolean;
  /** Operators in its ranges work cell by cell, even outside an array formula. */
  readonly takesArrays?: true;
  readonly run: (args: Operand[], setting: Setting) => Operand;
}
export type SheetFunctions = Record<string, SheetFunction>;

export const ofRanges = (run: SheetFunction['run']): SheetFunction => ({ takesRange: () => true, run });

export const withRangesAt = (places: readonly number[], run: SheetFunction['run']): SheetFunction => ({
  takesRange: (at) => places.includes(at),
  run,
});

/** An argument that was left empty is blank, and only one that is not there at all is undefined. */
export const ofValues = (run: (values: Value[], setting: Setting) => Value): SheetFunction =>
  withRangesAt([], (args, setting) => run(args.map(single), setting));

export const ofNumbers = (run: (...numbers: number[]) => Value): SheetFunction =>
  ofValues((values) => run(...values.map(toNumber)));

export const wholeNumber = (operand: Operand): number => Math.trunc(toNumber(single(operand)));
