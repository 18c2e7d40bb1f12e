import type { JobContext, SplitOptions } from '#contract';
import type { CsvInput, Sheet } from '#workbook';
import type { KeyedTable } from '../key-columns.js';

export interface CsvSplit extends KeyedTable<Sheet> {
  input: CsvInput;
  options: SplitOptions;
  context: JobContext;
}
