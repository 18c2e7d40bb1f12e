import { join } from 'node:path';
import { type JobOutcome, text } from '#contract';
import { destinationOf } from '../output/index.js';
import { partsBySpan } from '../plan/groups.js';
import { planParts } from '../plan/plan.js';
import { settleSurroundings } from '../plan/surroundings.js';
import type { CsvSplit } from './csv-split.js';
import { dealRows } from './deal.js';
import { formatOf } from './format.js';
import { readFrame } from './frame.js';
import { lineWriter } from './lines.js';
import { PartTexts } from './part-texts.js';
import { surveyCsv } from './survey.js';
import { Totals } from './totals.js';

/** Splits a CSV into CSVs, in the same three stages as a workbook: survey, plan and write. */
export async function splitCsv(split: CsvSplit): Promise<JobOutcome> {
  const { input, options, context } = split;
  const survey = await surveyCsv(split);
  const { extension, delimiter, start, encoded } = formatOf(input, context.input.name);
  const [surroundings] = settleSurroundings([survey], options, context);
  const plan = planParts({ surveys: [survey], extension }, options, context);
  const frame = await readFrame(split, survey, surroundings);
  const groupRows = partsBySpan(survey, plan.parts.length, (row) => plan.partOf(0, row));
  const destination = destinationOf(plan, {}, options, context);

  const lineOf = lineWriter(delimiter);
  const totals = new Totals([...frame.above, ...frame.below], survey, plan.parts);
  const texts = new PartTexts(join(context.workFolder, 'rows.txt'), plan.parts.length);
  try {
    await dealRows(split, {
      table: survey,
      groupRows,
      plan,
      destination,
      frame,
      sums: totals.sums,
      write: (part, fields) => texts.add(part, lineOf(fields)),
    });
    for (const kind of ['summed', 'emptied'] as const) {
      const cell = totals.firstCell(kind);
      if (cell) context.warn(text(`figures_${kind}`, { cell }));
    }

    return await destination.take({
      *contentOf(part) {
        const linesOf = (rows: typeof frame.above): string =>
          rows
            .filter(({ row }) => groupRows.get(row)?.includes(part) ?? true)
            .map((row) => lineOf(totals.fieldsFor(row, part)))
            .join('');
        yield encoded(Buffer.from(start + linesOf(frame.above)));
        for (const lines of texts.read(part)) yield encoded(lines);
        yield encoded(Buffer.from(linesOf(frame.below)));
      },
    });
  } finally {
    texts.close();
  }
}
