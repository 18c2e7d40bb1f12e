import type { JudgedItem, MadeFor, RecipeBasis, SplitOptions } from '#contract';
import type { Input } from '#workbook';
import type { SplitOutcome } from '../plan/destination.js';
import type { Plan } from '../plan/plan.js';
import { keptSurroundings } from '../plan/surroundings.js';
import { savedColumns, visibleSheets } from '../survey/recipe-fit.js';
import { headerBeside, withUntitled } from '../survey/recipe-header.js';
import type { RecipientList } from '../survey/recipient-list.js';
import type { WholeSheet } from '../survey/survey-workbook.js';
import type { Survey } from '../survey/survey.js';

const MOST_ITEMS = 1000;
const MOST_FINGERPRINTS = 10_000;

/** With the columns that have any cell below its header. */
type SplitTable = Survey & { filled: readonly number[] };

interface FinishedSplit {
  input: Input;
  /** The sheet that was chosen comes first. */
  surveys: readonly SplitTable[];
  /** The sheets that every part got whole, or recomputed. */
  unsplit?: readonly WholeSheet[];
  plan: Plan;
  items: readonly JudgedItem[];
  list?: RecipientList;
}

/** What a recipe needs to know of this split. Each `keep` becomes exactly what it kept. */
async function basisOf(split: FinishedSplit, options: SplitOptions): Promise<RecipeBasis> {
  const { input, surveys, unsplit = [], plan, items, list } = split;
  const [chosen, ...alike] = surveys;
  // The column of passwords is left out by its option, and must be missed if it goes.
  const columnsOf = (survey: SplitTable): Promise<MadeFor['columns']> =>
    savedColumns(
      withUntitled(survey, survey.filled),
      survey.withheld.filter((column) => column !== survey.contacts.password?.source.column),
    );
  const others: MadeFor['others'] = [];
  for (const survey of alike) others.push({ sheet: survey.sheet.name, columns: await columnsOf(survey) });
  for (const { sheet, filled } of unsplit)
    others.push({ sheet: sheet.name, kept: true, columns: await savedColumns(await headerBeside(sheet, filled)) });
  return {
    made_for: {
      sheet: chosen.sheet.name,
      sheets: visibleSheets(input),
      columns: await columnsOf(chosen),
      others,
      ...(list && { recipients: (['email', 'password', 'group'] as const).filter((role) => list[role]) }),
      surroundings: keptSurroundings(surveys, options).slice(0, MOST_FINGERPRINTS),
      namesakes: plan.keptNamesakes.slice(0, MOST_FINGERPRINTS),
    },
    keep_items: items.flatMap(({ id, verdict }) => (verdict === 'kept' ? id : [])).slice(0, MOST_ITEMS),
  };
}

export async function withRecipeBasis(
  outcome: SplitOutcome,
  split: FinishedSplit,
  options: SplitOptions,
): Promise<SplitOutcome> {
  return { ...outcome, lists: { ...outcome.lists, basis: [await basisOf(split, options)] } };
}
