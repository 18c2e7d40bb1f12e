import { JobError, text, type Text } from '#contract';
import { MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_XML_DEPTH } from './limits.js';

export const unreadable = (why: Text): JobError => new JobError('unreadable_file', why);

export const overLimit = (which: Text): JobError => new JobError('limit_exceeded', which);

/** `place` is an entry's path or a cell's reference. */
export const damaged = (place: string): JobError => unreadable(text('file_damaged', { place }));

export const entryTooLarge = (place: string): JobError => overLimit(text('limit_part', { place }));

export const nestedTooDeep = (place: string): JobError =>
  overLimit(text('limit_depth', { place, depth: MAX_XML_DEPTH }));

export const tooManyRows = (rows: number): JobError => overLimit(text('limit_rows', { rows }));

export const tooManyColumns = (row: number): JobError =>
  overLimit(text('limit_columns', { row, columns: MAX_COLUMNS }));

export const cellTooLong = (place: string): JobError =>
  overLimit(text('limit_cell', { place, characters: MAX_CELL_CHARACTERS }));
