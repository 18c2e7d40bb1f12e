/** Where things lie in the memory that `deflate-piece.ts` shares with the kernel. Both compilers read this file. */

/** The most bytes that are deflated in one go. */
export const PIECE_BYTES = 1 << 18;

/** Deflate has one alphabet for bytes and lengths, and one for distances. Here the second follows the first. */
export const LITERAL_SYMBOLS = 286;
export const DISTANCE_SYMBOLS = 30;
export const HASH_BITS = 13;

/** The addresses of arrays of 32-bit integers. By symbol: how often it occurs, its code's length, and its code. */
const SYMBOLS_BYTES = 4 * 320;
export const COUNTS = 0;
export const CODE_LENGTHS = COUNTS + SYMBOLS_BYTES;
export const CODES = CODE_LENGTHS + SYMBOLS_BYTES;
/** While a code is made: the symbols from rarest to commonest, each node's weight and parent, and each length's next code. */
export const RANKED = CODES + SYMBOLS_BYTES;
export const WEIGHTS = RANKED + SYMBOLS_BYTES;
export const PARENTS = WEIGHTS + 2 * SYMBOLS_BYTES;
export const NEXT_CODES = PARENTS + 2 * SYMBOLS_BYTES;
/** By a token's byte or length, and by its distance's symbol: the bits to write. */
export const LITERAL_BITS = NEXT_CODES + 4 * 32;
export const DISTANCE_BITS = LITERAL_BITS + 4 * 512;
/** By hash: where such bytes were seen last. */
export const LAST_SEEN = DISTANCE_BITS + 4 * 32;
export const TOKENS = LAST_SEEN + (4 << HASH_BITS);

/** The addresses of bytes. Both are read or written eight at a time, and so past their ends. */
export const INPUT = TOKENS + 4 * (PIECE_BYTES + 1);
export const OUTPUT = INPUT + PIECE_BYTES + 512;
export const END = OUTPUT + 2 * PIECE_BYTES + 512;
