import { text } from '#contract';
import { formatOf } from './csv/format.js';
import { writeCsvParts } from './csv/write.js';
import type { Decision } from './decision.js';
import { checkSomeColumnStays, droppedColumns } from './plan/columns.js';
import { readCsvFrame } from './plan/csv-frame.js';
import { partsBySpan } from './plan/groups.js';
import { planParts } from './plan/plan.js';
import { settleSurroundings } from './plan/surroundings.js';
import { judgeCsv } from './privacy/judge-csv.js';
import { type CsvSplit, surveyCsv } from './survey/survey-csv.js';

/** A CSV goes through the same stages as a workbook: survey, plan and gate. Its parts are CSVs. */
export async function decideCsv(split: CsvSplit): Promise<Decision> {
  const { input, table, options, context } = split;
  const [dropped] = droppedColumns([table], options);
  checkSomeColumnStays(table, dropped);
  const survey = await surveyCsv(split);
  const format = formatOf(input, context.input.name);
  const [surroundings] = settleSurroundings([survey], options, context);
  const plan = planParts({ surveys: [survey], extension: format.extension }, options, context);
  const frame = await readCsvFrame(split, survey, surroundings);
  const groupRows = partsBySpan(survey, plan.parts.length, (row) => plan.partOf(0, row));
  const common = await judgeCsv(split, { survey, plan, frame, surroundings, groupRows, dropped });
  if (common.firstRecomputed) context.warn(text('figures_summed', { cell: common.firstRecomputed }));
  const writing = { table: survey, plan, frame, groupRows, common, dropped, format };
  return {
    plan,
    items: common.items,
    hiddenColumns: [],
    write: (destination) => writeCsvParts(split, writing, destination),
  };
}
