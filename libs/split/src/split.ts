/** A split, stage by stage. Each takes values and returns a read-only one, and every question comes before writing. */
import { type Job, type JobContext, JobError, type JudgedItem, type SplitOptions, text } from '#contract';
import { type CsvInput, openAsWorkbook, openInput, type WorkbookInput } from '#workbook';
import { prepareCalculation } from './calc/calculation.js';
import { writeCsvParts } from './csv/write-parts.js';
import { asForms, checkDueDate } from './forms/forms.js';
import { withRecipeBasis } from './output/recipe-basis.js';
import { resultZipOf } from './output/result-zip.js';
import { reviewOf } from './output/review.js';
import type { Destination, SplitOutcome } from './plan/destination.js';
import { type CsvPlan, planCsv } from './plan/plan-csv.js';
import { planWorkbook, type WorkbookPlan } from './plan/plan-workbook.js';
import { judgeCsv } from './privacy/judge-csv.js';
import { judgeWorkbook } from './privacy/judge-workbook.js';
import { checkKeptSheets } from './privacy/password-cells.js';
import { Passwords } from './privacy/passwords.js';
import { keyedTableOf } from './survey/keyed-table.js';
import { readRecipientList, type RecipientList, withListColumns } from './survey/recipient-list.js';
import { surveyCsv } from './survey/survey-csv.js';
import { surveyWorkbook } from './survey/survey-workbook.js';
import { Packer } from './xlsx/packer.js';
import { writeParts } from './xlsx/write-parts.js';

const ITEMS_IN_REVIEW = 500;

export const splitJob = { run: split } satisfies Job<SplitOptions>;

/** What a split knows besides its table. */
interface Extras {
  list?: RecipientList;
  passwords: Passwords;
}

/** Whether a CSV's parts must be workbooks, since a CSV cannot hold what they need. */
const needsWorkbook = (options: SplitOptions): boolean =>
  options.password_column !== undefined || options.fill_in !== undefined;

async function split(options: SplitOptions, context: JobContext): Promise<SplitOutcome> {
  if (options.column && options.rows_per_file) throw new JobError('invalid_option', text('split_two_ways'));
  if (options.recipe && !options.made_for) throw new JobError('invalid_option', text('recipe_needs_server'));
  checkDueDate(options);
  const passwords = new Passwords(options, context);
  try {
    return await splitUpload(options, passwords, passwords.guarded());
  } catch (error) {
    throw await passwords.hiddenIn(error);
  }
}

async function splitUpload(given: SplitOptions, passwords: Passwords, context: JobContext): Promise<SplitOutcome> {
  context.progress({ step: 'reading', phase: text('split_opening'), unit: 'bytes', done: 0, total: 0 });
  let input = await openInput(given, context);
  try {
    const list = await readRecipientList(input, given, context);
    const options = withListColumns(given, list);
    passwords.takeFromList(list, options);
    if (input.convertedFrom) context.warn(text('file_converted', { format: input.convertedFrom, withLooks: true }));
    if (input.wasProtected && !options.password_column) context.warn(text('password_removed'));
    if (input.format === 'csv') {
      // Its questions come before the conversion, which takes time, and after which a shifted row is not seen.
      if (options.output === 'sheets') await keyedTableOf(input, options);
      else if (needsWorkbook(options)) await surveyCsv(input, options, { ...context, progress: () => undefined });
      else return await splitCsv(input, { list, passwords }, options, context);
      input = await openAsWorkbook(input, context);
    }
    return await splitWorkbook(input, { list, passwords }, options, context);
  } catch (error) {
    await passwords.lookBehind(error, input);
    throw error;
  } finally {
    await input.close();
  }
}

async function splitWorkbook(
  input: WorkbookInput,
  { list, passwords }: Extras,
  options: SplitOptions,
  context: JobContext,
): Promise<SplitOutcome> {
  const survey = await surveyWorkbook(input, options, context); // each row's role and key
  passwords.takeFromTables(survey.split.map(({ table }) => table));
  const plan = await planWorkbook(survey, options, context, list); // who gets which rows
  const unsplit = [...survey.kept, ...survey.summaries];
  await checkKeptSheets(
    unsplit.map(({ sheet }) => sheet),
    plan,
  );
  const packer = await Packer.prepare(plan, context); // comments, drawings, rules and names, for the gate to judge
  const judgement = await judgeWorkbook(plan, packer, options, context); // what each part may see
  const calculation = prepareCalculation(judgement, context); // what each part works out anew
  const { items } = judgement.verdicts;
  const destination = asForms(destinationOf(plan, items, options, context), plan, options, context);
  const outcome = await writeParts(plan, packer, calculation, destination, context);
  const surveys = survey.split.map(({ table, log }) => ({ ...table, filled: log.remarks.filled }));
  return withRecipeBasis(outcome, { input, surveys, unsplit, plan, items, list }, options);
}

/** A CSV has no formulas, and nothing outside its cells. */
async function splitCsv(
  input: CsvInput,
  { list }: Extras,
  options: SplitOptions,
  context: JobContext,
): Promise<SplitOutcome> {
  const survey = await surveyCsv(input, options, context);
  const plan = await planCsv(survey, options, context, list);
  const judgement = await judgeCsv(plan, options, context);
  const { items } = judgement;
  const outcome = await writeCsvParts(plan, judgement, destinationOf(plan, items, options, context), context);
  return withRecipeBasis(outcome, { input, surveys: [survey], plan, items, list }, options);
}

/** By part, the passwords that a split with these options gave. */
export async function partPasswords(given: SplitOptions, context: JobContext): Promise<(string | undefined)[]> {
  let input = await openInput(given, context);
  try {
    const list = await readRecipientList(input, given, context);
    const options = withListColumns(given, list);
    if (input.format === 'csv') input = await openAsWorkbook(input, context);
    const plan = await planWorkbook(await surveyWorkbook(input, options, context), options, context, list);
    return plan.files.map(({ password }) => password);
  } finally {
    await input.close();
  }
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
