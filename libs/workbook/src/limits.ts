import { LAST_COLUMN, LAST_ROW } from './formula/references.js';

/** Excel's own limits. */
export const MAX_ROWS = LAST_ROW;
export const MAX_COLUMNS = LAST_COLUMN;
export const MAX_CELL_CHARACTERS = 32_767;

export const MAX_ZIP_ENTRIES = 50_000;
export const MAX_XML_DEPTH = 100;

const MEBIBYTE = 2 ** 20;

/** What is held in memory at once. */
export const MAX_ROW_BYTES = 16 * MEBIBYTE;
export const MAX_ENTRY_BYTES = 256 * MEBIBYTE;
export const MAX_STRINGS_BYTES = 512 * MEBIBYTE;
export const MAX_MERGES = 2_000_000;
export const MAX_XML_ELEMENTS = 2_000_000;

/** Real sheets deflate 5 to 50 times. A large entry that deflates far better than that is a zip bomb. */
export const isZipBomb = (size: number, packedSize: number): boolean => size > 64 * MEBIBYTE && size > 200 * packedSize;

/** More than a sheet holds, since a CSV that is too long for Excel is a common reason to split one. */
export const MAX_CSV_ROWS = 20_000_000;

/** For the formats that are converted to xlsx. Only an xls is held in memory whole. */
export const MAX_XLS_BYTES = 256 * MEBIBYTE;
/** Decrypting one takes some fifty times its size. */
export const MAX_ENCRYPTED_XLS_BYTES = 20 * MEBIBYTE;
export const MAX_CONVERTED_CELLS = 20_000_000;
export const MAX_CONVERTED_SHEETS = 10_000;
