import { join } from 'node:path';
import { type JobOutcome, text } from '#contract';
import { packResult } from '../output/result-zip.js';
import { partsBySpan } from '../plan/groups.js';
import { confirmPlan, planParts } from '../plan/plan.js';
import { settleSurroundings } from '../plan/surroundings.js';
import type { CsvSplit } from './csv-split.js';
import { dealRows } from './deal.js';
import { readFrame } from './frame.js';
import { lineWriter } from './lines.js';
import { PartTexts } from './part-texts.js';
import { surveyCsv } from './survey.js';
import { Totals } from './totals.js';

/** Without it Excel takes a CSV to be in the computer's own code page. */
const BYTE_ORDER_MARK = '\ufeff';

/** Splits a CSV into CSVs, in the same three stages as a workbook: survey, plan and write. */
export async function splitCsv(split: CsvSplit): Promise<JobOutcome> {
  const { input, options, context } = split;
  const survey = await surveyCsv(split);
  const { extension, delimiter } = outputFormat(input.delimiter, context.input.name);
  const [surroundings] = settleSurroundings([survey], options, context);
  const plan = planParts({ surveys: [survey], extension }, options, context);
  const frame = await readFrame(split, survey, surroundings);
  const groupRows = partsBySpan(survey, plan.parts.length, (row) => plan.partOf(0, row));
  confirmPlan(plan, options);

  const lineOf = lineWriter(delimiter);
  const totals = new Totals([...frame.above, ...frame.below], survey, plan.parts);
  const texts = new PartTexts(join(context.workFolder, 'rows.txt'), plan.parts.length);
  try {
    await dealRows(split, {
      table: survey,
      groupRows,
      plan,
      frame,
      sums: totals.sums,
      write: (part, fields) => texts.add(part, lineOf(fields)),
    });
    for (const kind of ['summed', 'emptied'] as const) {
      const cell = totals.firstCell(kind);
      if (cell) context.warn(text(`figures_${kind}`, { cell }));
    }

    return await packResult(
      plan.files,
      function* (part) {
        const linesOf = (rows: typeof frame.above): string =>
          rows
            .filter(({ row }) => groupRows.get(row)?.includes(part) ?? true)
            .map((row) => lineOf(totals.fieldsFor(row, part)))
            .join('');
        yield Buffer.from(BYTE_ORDER_MARK + linesOf(frame.above));
        yield* texts.read(part);
        yield Buffer.from(linesOf(frame.below));
      },
      context,
    );
  } finally {
    texts.close();
  }
}

/** Excel opens a tab-separated `.csv` as one column, so tabs stay only in a file that is named for them. */
function outputFormat(delimiter: string, fileName: string): { extension: string; delimiter: string } {
  if (delimiter !== '\t') return { extension: 'csv', delimiter };
  return /\.tsv$/i.test(fileName) ? { extension: 'tsv', delimiter } : { extension: 'csv', delimiter: ',' };
}
