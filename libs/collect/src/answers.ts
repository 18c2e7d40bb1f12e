/** What a checked return leaves for the merge. It holds values only: no formula, style or link of the returned file. */
import type { Text } from '#contract';

/** Null clears the cell. A date is a serial of the 1900 system. */
export type AnswerValue = string | number | boolean | null;

export type Answer = [row: number, column: number, value: AnswerValue, isDate?: true];

/** Some answers for one sheet, by their places in the source. */
export interface AnswerBatch {
  sheet: string;
  cells: Answer[];
}

export interface AddedRow {
  sheet: string;
  /** The source row that it would follow, and the rows of that table. */
  after: number;
  body: { top: number; bottom: number };
  /** Their rows count for nothing. */
  cells: Answer[];
  shown: string[];
}

/** Its place is in the returned file. */
export interface StoredFinding {
  sheet?: string;
  row?: number;
  column?: number;
  title?: string;
  text: Text;
  problem: boolean;
}
