/** Puts all that a CSV's parts have besides their own data through the gate. */
import { type JobContext, type JudgedItem, type SplitOptions, text } from '#contract';
import { type Row, rowOfRecord, valuesOfRecord } from '#workbook';
import { type CsvPlan, hasText } from '../plan/plan-csv.js';
import { judge } from './gate.js';
import { type CellItem, cellKey, type OuterCell, OuterCells } from './outer-cells.js';
import { reportDoubts } from './report.js';
import { type DataCells, tablesOf } from './tables.js';

export interface CsvJudgement {
  readonly items: readonly JudgedItem[];
  /** A row's fields with the verdicts carried out. */
  readonly fieldsFor: (row: number, fields: string[], part: number) => string[];
}

const filledCellsOf = ({ number: row, cells }: Row): OuterCell[] =>
  cells.flatMap((shown, at) => (shown && hasText(String(shown.value)) ? { row, column: at + 1, shown } : []));

function dataFieldsOf(plan: CsvPlan, context: JobContext): DataCells {
  const { survey } = plan;
  const { input, dropped } = survey;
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

export async function judgeCsv(plan: CsvPlan, options: SplitOptions, context: JobContext): Promise<CsvJudgement> {
  const { survey, frame, surroundings, groupRows } = plan;
  const framed = [...frame.above, ...frame.below].map(({ row, fields }) => rowOfRecord(fields, row));
  const inner = [...frame.inner].map(([row, fields]) => rowOfRecord(fields, row));
  const remarks = survey.remarks.filter(({ column }) => !survey.dropped.includes(column));
  const cells = [...framed, ...inner].flatMap(filledCellsOf).concat(remarks);
  const data = dataFieldsOf(plan, context);
  const outer = await OuterCells.read(cells, data, { ...surroundings, prefix: '', groupRows });

  const items = new Map<number, CellItem>();
  const rows = new Set<number>();
  for (const cell of cells) {
    const item = outer.itemOf(cell);
    if (item) items.set(cellKey(cell.row, cell.column), item);
    rows.add(cell.row);
  }
  const verdicts = await judge([...items.values()], tablesOf([data], plan), options);
  const fieldsFor: CsvJudgement['fieldsFor'] = (row, fields, part) => {
    if (!rows.has(row)) return fields;
    return fields.map((field, at) => {
      const item = items.get(cellKey(row, at + 1));
      if (!item || field === '') return field;
      return verdicts.admits(item, part) ? String(item.shownIn?.(part) ?? field) : '';
    });
  };
  const recomputed = [...items.values()].find(({ shownIn }) => shownIn);
  if (recomputed) context.warn(text('figures_summed', { cell: recomputed.where }));
  reportDoubts(verdicts.items, context.warn);
  return { items: verdicts.items, fieldsFor };
}
