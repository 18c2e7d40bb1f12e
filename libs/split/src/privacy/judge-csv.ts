/** Puts all that a CSV's parts have besides their own data through the gate. */
import type { JudgedItem } from '#contract';
import { type Row, rowOfRecord, valuesOfRecord } from '#workbook';
import { type CsvFrame, hasText } from '../plan/csv-frame.js';
import type { Plan } from '../plan/plan.js';
import type { Surroundings } from '../plan/surroundings.js';
import type { CsvSplit, CsvSurvey } from '../survey/survey-csv.js';
import { judge } from './gate.js';
import { type CellItem, cellKey, type OuterCell, OuterCells, type Surrounds } from './outer-cells.js';
import { type DataCells, tablesOf } from './tables.js';

export interface CsvJudgement {
  items: readonly JudgedItem[];
  /** The first cell that each part works out anew. */
  firstRecomputed?: string;
  /** A row's fields with the verdicts carried out. */
  fieldsFor: (row: number, fields: string[], part: number) => string[];
}

interface PlannedCsv {
  survey: CsvSurvey;
  plan: Plan;
  frame: CsvFrame;
  surroundings: Surroundings;
  groupRows: Surrounds['groupRows'];
  dropped: readonly number[];
}

const filledCellsOf = ({ number: row, cells }: Row): OuterCell[] =>
  cells.flatMap((shown, at) => (shown && hasText(String(shown.value)) ? { row, column: at + 1, shown } : []));

function dataFieldsOf({ input, context }: CsvSplit, { survey, plan, dropped }: PlannedCsv): DataCells {
  const partOf = (row: number): number => plan.partOf(0, row);
  const read: DataCells['read'] = async (readers) => {
    for await (const { records, firstRow } of input.sheets[0].records()) {
      for (const [at, fields] of records.entries()) {
        const part = partOf(firstRow + at);
        const values = part < 0 ? [] : valuesOfRecord(fields);
        for (let field = 0; field < values.length; field++)
          if (values[field] !== '') readers[field + 1]?.text(values[field], part, firstRow + at);
      }
      context.signal.throwIfAborted();
    }
  };
  return { survey, partOf, holdsData: survey.holdsData, dropped, read };
}

export async function judgeCsv(split: CsvSplit, judging: PlannedCsv): Promise<CsvJudgement> {
  const { survey, plan, frame, surroundings, groupRows, dropped } = judging;
  const framed = [...frame.above, ...frame.below].map(({ row, fields }) => rowOfRecord(fields, row));
  const inner = [...frame.inner].map(([row, fields]) => rowOfRecord(fields, row));
  const remarks = survey.remarks.filter(({ column }) => !dropped.includes(column));
  const cells = [...framed, ...inner].flatMap(filledCellsOf).concat(remarks);
  const data = dataFieldsOf(split, judging);
  const outer = await OuterCells.read(cells, data, { ...surroundings, prefix: '', groupRows });

  const items = new Map<number, CellItem>();
  const rows = new Set<number>();
  for (const cell of cells) {
    const item = outer.itemOf(cell);
    if (item) items.set(cellKey(cell.row, cell.column), item);
    rows.add(cell.row);
  }
  const verdicts = await judge([...items.values()], tablesOf([data], plan), split.options);
  const fieldsFor: CsvJudgement['fieldsFor'] = (row, fields, part) => {
    if (!rows.has(row)) return fields;
    return fields.map((field, at) => {
      const item = items.get(cellKey(row, at + 1));
      if (!item || field === '') return field;
      return verdicts.admits(item, part) ? String(item.shownIn?.(part) ?? field) : '';
    });
  };
  return {
    items: verdicts.items,
    firstRecomputed: [...items.values()].find(({ shownIn }) => shownIn)?.where,
    fieldsFor,
  };
}
