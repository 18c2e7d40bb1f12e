import { text } from '#contract';
import type { Decision } from '../decision.js';
import { partsBySpan } from '../plan/groups.js';
import { planParts } from '../plan/plan.js';
import { settleSurroundings } from '../plan/surroundings.js';
import { checkSomeColumnStays, droppedColumns } from '../privacy/dropped-columns.js';
import { judgeCsv } from './common-cells.js';
import type { CsvSplit } from './csv-split.js';
import { formatOf } from './format.js';
import { readFrame } from './frame.js';
import { surveyCsv } from './survey.js';
import { writeCsvParts } from './write.js';

/** A CSV goes through the same stages as a workbook: survey, plan and gate. Its parts are CSVs. */
export async function decideCsv(split: CsvSplit): Promise<Decision> {
  const { input, table, options, context } = split;
  const [dropped] = droppedColumns([table], options);
  checkSomeColumnStays(table, dropped);
  const survey = await surveyCsv(split);
  const format = formatOf(input, context.input.name);
  const [surroundings] = settleSurroundings([survey], options, context);
  const plan = planParts({ surveys: [survey], extension: format.extension }, options, context);
  const frame = await readFrame(split, survey, surroundings);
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
