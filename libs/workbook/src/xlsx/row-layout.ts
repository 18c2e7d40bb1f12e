/** Where things lie in the memory that `RowScanner` shares with its kernel. Both compilers read this file. */

/** Kinds of value. */
export const BLANK = 0;
export const NUMBER = 1;
export const SHARED_STRING = 2;
export const INLINE_STRING = 3;
export const FORMULA_STRING = 4;
export const BOOLEAN = 5;
export const ERROR = 6;
export const ISO_DATE = 7;

/** In place of a position: the bytes are not in the usual form. */
export const UNUSUAL = -1;

/** The addresses of what is known of the row, each a 32-bit integer. */
export const ROW = 0;
export const ROW_REF_END = 4;
export const ROW_TAG_END = 8;
export const CELL_COUNT = 12;
export const FILLED_COUNT = 16;
export const FORMULA_COUNT = 20;

/** The addresses of arrays with a 32-bit integer for each cell. The gap keeps them in different lines of a cache. */
export const CELLS = 16384;
const ARRAY_BYTES = 4 * CELLS + 320;
export const COLUMN = 64;
export const STYLE = COLUMN + ARRAY_BYTES;
export const TYPE = STYLE + ARRAY_BYTES;
export const STRING_INDEX = TYPE + ARRAY_BYTES;
export const CELL_START = STRING_INDEX + ARRAY_BYTES;
export const REF_DIGITS = CELL_START + ARRAY_BYTES;
export const REF_END = REF_DIGITS + ARRAY_BYTES;
export const TAG_END = REF_END + ARRAY_BYTES;
export const CELL_END = TAG_END + ARRAY_BYTES;
export const FORMULA_START = CELL_END + ARRAY_BYTES;
export const FORMULA_END = FORMULA_START + ARRAY_BYTES;
export const VALUE_START = FORMULA_END + ARRAY_BYTES;
export const VALUE_END = VALUE_START + ARRAY_BYTES;

/** While a run is indexed: by hash, the address of the last way that had it. */
export const WAYS_BY_HASH = VALUE_END + ARRAY_BYTES;
export const WAY_HASH_BITS = 12;

/** The address of the rows' XML, from which positions count. So many `<` follow it, which end every search. */
export const RUN = WAYS_BY_HASH + (4 << WAY_HASH_BITS);
export const RUN_PADDING = 64;

/*
 * A run's *index* is 32-bit integers. For each row it has:
 * - the row's number, its way, and its end. Ways count up from 0, and rows of one way are stored alike;
 * - each cell's value. For a shared string that is its index. For a number it is twice its hundredths, or else twice
 *   its position plus 1. For a Boolean of one digit it is the character, negated. For the rest it is 0;
 * - each formula's start and end.
 *
 * A *deal list* is 32-bit integers too. The first points to its last ones, which point to each target's first step.
 * A step has the place of the target's next step or 0, the position of a row, and the row's new number. Then come the
 * position of its new formulas and, cell by cell, each formula's length and each shared string's new index. Positions
 * past the run lie in the list's texts. The result begins with where each target's rows end in it.
 */

/** In place of a new number: the step copies XML as it is, and its last field is the length. */
export const AS_WRITTEN = 0;
