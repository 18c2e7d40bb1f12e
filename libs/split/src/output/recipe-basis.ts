import type { JudgedItem, RecipeBasis, SplitOptions } from '#contract';
import type { Input } from '#workbook';
import type { SplitOutcome } from '../plan/destination.js';
import type { Plan } from '../plan/plan.js';
import { keptSurroundings } from '../plan/surroundings.js';
import { savedTitle, visibleSheets } from '../survey/recipe-fit.js';
import type { RecipientList } from '../survey/recipient-list.js';
import type { Survey } from '../survey/survey.js';

const MOST_ITEMS = 1000;
const MOST_FINGERPRINTS = 10_000;

interface FinishedSplit {
  input: Input;
  /** The sheet that was chosen comes first. */
  surveys: readonly Survey[];
  plan: Plan;
  items: readonly JudgedItem[];
  list?: RecipientList;
}

/** What a recipe needs to know of this split. Each `keep` becomes exactly what it kept. */
async function basisOf(split: FinishedSplit, options: SplitOptions): Promise<RecipeBasis> {
  const { input, surveys, plan, items, list } = split;
  const [{ sheet, columns }, ...others] = surveys;
  const { hides } = await sheet.layout();
  const otherTitles = others.flatMap((other) => other.columns.map(({ title }) => savedTitle(title)));
  return {
    made_for: {
      sheet: sheet.name,
      sheets: visibleSheets(input),
      columns: columns.map(({ column, letter, title }) => ({
        letter,
        title: savedTitle(title),
        ...(hides(column) && { hidden: true }),
      })),
      other_titles: [...new Set(otherTitles)],
      ...(list && { recipients: true }),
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
