/** A split, stage by stage. Each takes values and returns a read-only one, and every question comes before writing. */
import { type Job, type JobContext, JobError, type JudgedItem, type SplitOptions, text } from '#contract';
import { type CsvInput, openAsWorkbook, openInput, type WorkbookInput } from '#workbook';
import { prepareCalculation } from './calc/calculation.js';
import { writeCsvParts } from './csv/write-parts.js';
import { resultZipOf } from './output/result-zip.js';
import { reviewOf } from './output/review.js';
import type { Destination, SplitOutcome } from './plan/destination.js';
import { type CsvPlan, planCsv } from './plan/plan-csv.js';
import { planWorkbook, type WorkbookPlan } from './plan/plan-workbook.js';
import { judgeCsv } from './privacy/judge-csv.js';
import { judgeWorkbook } from './privacy/judge-workbook.js';
import { keyedTableOf } from './survey/keyed-table.js';
import { surveyCsv } from './survey/survey-csv.js';
import { surveyWorkbook } from './survey/survey-workbook.js';
import { Packer } from './xlsx/packer.js';
import { writeParts } from './xlsx/write-parts.js';

const ITEMS_IN_REVIEW = 500;

export const splitJob = { run: split } satisfies Job<SplitOptions>;

async function split(options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
  if (options.column && options.rows_per_file) throw new JobError('invalid_option', text('split_two_ways'));
  context.progress({ step: 'reading', phase: text('split_opening'), unit: 'bytes', done: 0, total: 0 });
  let input = await openInput(options, context);
  try {
    if (input.convertedFrom) context.warn(text('file_converted', { format: input.convertedFrom }));
    if (input.wasProtected) context.warn(text('password_removed'));
    if (input.format === 'csv') {
      if (options.output !== 'sheets') return await splitCsv(input, options, context);
      // Its questions come before the conversion, which takes time.
      await keyedTableOf(input, options);
      input = await openAsWorkbook(input, context);
    }
    return await splitWorkbook(input, options, context);
  } finally {
    await input.close();
  }
}

async function splitWorkbook(input: WorkbookInput, options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
  const survey = await surveyWorkbook(input, options, context); // each row's role and key
  const plan = await planWorkbook(survey, options, context); // who gets which rows
  const packer = await Packer.prepare(plan, context); // comments, drawings, rules and names, for the gate to judge
  const judgement = await judgeWorkbook(plan, packer, options, context); // what each part may see
  const calculation = prepareCalculation(judgement, context); // what each part works out anew
  const destination = destinationOf(plan, judgement.verdicts.items, options, context);
  return writeParts(plan, packer, calculation, destination, context);
}

/** A CSV has no formulas, and nothing outside its cells. */
async function splitCsv(input: CsvInput, options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
  const survey = await surveyCsv(input, options, context);
  const plan = await planCsv(survey, options, context);
  const judgement = await judgeCsv(plan, options, context);
  return writeCsvParts(plan, judgement, destinationOf(plan, judgement.items, options, context), context);
}

function destinationOf(
  plan: WorkbookPlan | CsvPlan,
  items: readonly JudgedItem[],
  options: SplitOptions,
  context: JobContext,
): Destination {
  if (!options.review || options.confirm) return resultZipOf(plan, context);
  const hidden = 'hiddenColumns' in plan ? plan.hiddenColumns : [];
  return reviewOf(plan, { items: items.slice(0, ITEMS_IN_REVIEW), hidden_columns: hidden }, options, context);
}
