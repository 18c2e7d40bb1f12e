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
export const NEW_STRING_INDEX = VALUE_END + ARRAY_BYTES;
export const FORMULA_GAP = NEW_STRING_INDEX + ARRAY_BYTES;

/** The address of the rows' XML, from which positions count. So many `<` follow it, which end every search. */
export const RUN = FORMULA_GAP + ARRAY_BYTES;
export const RUN_PADDING = 64;
