import {
  ErrorValue,
  folded,
  NOT_AVAILABLE,
  orderOf,
  toBoolean,
  Unknown,
  type Value,
  WRONG_REFERENCE,
  WRONG_TYPE,
} from '../../source/formulas/values.js';
import { Grid, gridOf, isMany, type Operand, single } from '../grid.js';
import { ofRanges, type SheetFunction, type SheetFunctions, wholeNumber, withRangesAt } from './sheet-function.js';
import { hasWildcards, wildcardTest } from './wildcards.js';

const NOWHERE = -1;

function wantedIn(operand: Operand): Value {
  const wanted = single(operand);
  if (wanted instanceof ErrorValue) throw wanted;
  return wanted;
}

function lineOf(operand: Operand): Grid {
  const line = gridOf(operand);
  if (line.width > 1 && line.height > 1) throw new Unknown();
  return line;
}

function exactPlace(line: Grid, wanted: Value, { isPattern = true, fromEnd = false } = {}): number {
  if (wanted === null) return NOWHERE;
  const restFits = line.values.length < line.size && folded(line.rest) === folded(wanted);
  if (isPattern && typeof wanted === 'string' && hasWildcards(wanted)) {
    const fits = wildcardTest(wanted);
    return line.values[fromEnd ? 'findLastIndex' : 'findIndex']((value) => typeof value === 'string' && fits(value));
  }
  if (restFits && fromEnd) return line.size - 1;
  return line.placesOf(wanted).at(fromEnd ? -1 : 0) ?? (restFits ? line.values.length : NOWHERE);
}

/** The last value that is not past the wanted one. In a line that is not sorted, each program's search ends elsewhere. */
function sortedPlace(line: Grid, wanted: Value, direction = 1): number {
  if (wanted === null || typeof line.rest === typeof wanted) throw new Unknown();
  let [found, isPast] = [NOWHERE, false];
  line.values.forEach((value, at) => {
    if (typeof value !== typeof wanted) return;
    if (direction * orderOf(value, wanted) > 0) isPast = true;
    else if (isPast) throw new Unknown();
    else found = at;
  });
  return found;
}

/** XLOOKUP's and XMATCH's search. `mode` 1 also takes the next larger value, and -1 the next smaller. */
function placeByMode(line: Grid, wanted: Value, mode: number, search: number): number {
  if (wanted === null || Math.abs(search) !== 1) throw new Unknown();
  const exact = exactPlace(line, wanted, { isPattern: mode === 2, fromEnd: search < 0 });
  if (exact !== NOWHERE || Math.abs(mode) !== 1) return exact;
  let nearest: Value = null;
  for (const value of line.values) {
    if (value === null) continue;
    if (typeof value !== typeof wanted) throw new Unknown();
    if (mode * orderOf(value, wanted) > 0 && (nearest === null || mode * orderOf(value, nearest) < 0)) nearest = value;
  }
  return exactPlace(line, nearest, { isPattern: false, fromEnd: search < 0 });
}

function found(place: number): number {
  if (place === NOWHERE) throw NOT_AVAILABLE;
  return place;
}

const firstLines = { down: new WeakMap<Grid, Grid>(), across: new WeakMap<Grid, Grid>() };

const lookUp = (way: 'down' | 'across'): SheetFunction =>
  withRangesAt([1], (args) => {
    const [wanted, table, nth] = [wantedIn(args[0]), gridOf(args[1]), wholeNumber(args[2]) - 1];
    const isDown = way === 'down';
    const line = firstLines[way].get(table) ?? table.cut(0, 0, isDown ? table.height : 1, isDown ? 1 : table.width);
    firstLines[way].set(table, line);
    if (nth < 0) throw WRONG_TYPE;
    const isSorted = args.length < 4 || toBoolean(single(args[3]));
    const place = found(isSorted ? sortedPlace(line, wanted) : exactPlace(line, wanted));
    if (nth >= (isDown ? table.width : table.height)) throw WRONG_REFERENCE;
    return isDown ? table.cut(place, nth, 1, 1) : table.cut(nth, place, 1, 1);
  });

function index([range, first, second]: Operand[]): Grid {
  const table = gridOf(range);
  const isAcross = second === undefined && table.height === 1;
  const [row, column] = (isAcross ? [0, first] : [first, second]).map(wholeNumber);
  if (row < 0 || column < 0) throw WRONG_TYPE;
  if (row > table.height || column > table.width) throw WRONG_REFERENCE;
  return table.cut(Math.max(0, row - 1), Math.max(0, column - 1), row ? 1 : table.height, column ? 1 : table.width);
}

function crossLookUp([wanted, searched, returned, otherwise, mode, search = 1]: Operand[]): Operand {
  const [line, table] = [lineOf(searched), gridOf(returned)];
  const isDown = line.width === 1 && line.height === table.height;
  if (!isDown && (line.height > 1 || line.width !== table.width)) throw WRONG_TYPE;
  const place = placeByMode(line, wantedIn(wanted), wholeNumber(mode), wholeNumber(search));
  if (place === NOWHERE) return otherwise ?? NOT_AVAILABLE;
  return isDown ? table.cut(place, 0, 1, table.width) : table.cut(0, place, table.height, 1);
}

const position = (side: 'row' | 'column'): SheetFunction =>
  ofRanges(([range], setting) => {
    if (range === undefined) return setting[side];
    if (isMany(range) || !(range instanceof Grid) || !range.corner) throw new Unknown();
    return range.corner[side];
  });

export const LOOKUPS: SheetFunctions = {
  VLOOKUP: lookUp('down'),
  HLOOKUP: lookUp('across'),
  XLOOKUP: { ...withRangesAt([1, 2, 3], crossLookUp), takesArrays: true },
  LOOKUP: {
    ...withRangesAt([1, 2], ([wanted, searched, returned = searched]) => {
      const [line, results] = [lineOf(searched), lineOf(returned)];
      if (line.size !== results.size) throw new Unknown();
      return results.at(found(sortedPlace(line, wantedIn(wanted))));
    }),
    takesArrays: true,
  },
  MATCH: withRangesAt([1], (args) => {
    const [wanted, line, kind] = [wantedIn(args[0]), lineOf(args[1]), args.length < 3 ? 1 : wholeNumber(args[2])];
    return 1 + found(kind === 0 ? exactPlace(line, wanted) : sortedPlace(line, wanted, Math.sign(kind)));
  }),
  XMATCH: {
    ...withRangesAt(
      [1],
      ([wanted, line, mode, search = 1]) =>
        1 + found(placeByMode(lineOf(line), wantedIn(wanted), wholeNumber(mode), wholeNumber(search))),
    ),
    takesArrays: true,
  },
  INDEX: { ...withRangesAt([0], index), takesArrays: true },
  ROW: position('row'),
  COLUMN: position('column'),
  ROWS: ofRanges(([range]) => gridOf(range).height),
  COLUMNS: ofRanges(([range]) => gridOf(range).width),
};
