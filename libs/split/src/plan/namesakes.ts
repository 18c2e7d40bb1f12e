import { ask, type SplitOptions, text } from '#contract';
import { namesPeople, namesPersonalIds } from '#table';
import type { KeyColumn } from '../survey/key-column.js';
import type { Survey } from '../survey/survey.js';
import { fingerprintOf } from '../survey/wording.js';
import { distinctValues, type Grouping, groupRows } from './groups.js';

const NAMESAKES_SHOWN = 100;

const idsIn = ({ personalIds }: Survey, name: string): KeyColumn | undefined =>
  personalIds.find((column) => column.name === name);

/** A column that only counts the rows, 1, 2, 3, gives one person as many ids as they have rows. */
const countsRows = ({ texts }: KeyColumn, { rows }: Survey): boolean =>
  texts.slice(1, rows + 1).every((value, at) => value === String(at + 1)) && texts.length > rows;

/** Keeps two people of one name from sharing a part unasked: most names have one personal id, and a few have several. */
export function withNamesakesSettled(
  grouping: Grouping,
  surveys: readonly Survey[],
  options: SplitOptions,
): Grouping & { keptNamesakes?: string[] } {
  const { groups, groupOf } = grouping;
  const keptNamesakes: string[] = [];
  for (const column of surveys[0].personalIds.filter((each) => !countsRows(each, surveys[0]))) {
    const idsOf = distinctValues(grouping, surveys, (survey) => idsIn(survey, column.name));
    const isShared = (group: number): boolean => idsOf[group].size > 1 && groups[group].key.some(Boolean);
    const shared = [...groups.keys()].filter(isShared);
    if (shared.length === 0 || idsOf.filter(({ size }) => size === 1).length < shared.length) continue;
    // Where no title says that it is a person's, only an id that comes again is: an order's number does not.
    const isTitled =
      namesPersonalIds(column.source.title) && surveys[0].keys.some(({ source }) => namesPeople(source.title));
    const repeated = idsOf.filter((ids) => ids.size === 1 && [...ids.values()][0] > 1);
    if (!isTitled && (2 * repeated.length < groups.length || 4 * shared.length > groups.length)) continue;

    if (options.namesakes === 'separate') {
      return groupRows(surveys, (survey, sheet) => {
        const ids = idsIn(survey, column.name);
        const idAt = (row: number): string[] => (isShared(groupOf(sheet, row)) ? [ids?.textAt(row) ?? ''] : []);
        return {
          idOf: (row) => [groupOf(sheet, row), ...idAt(row)].join(),
          keyOf: (row) => [...groups[groupOf(sheet, row)].key, ...idAt(row)],
        };
      });
    }
    const fingerprints = shared.map((group) => fingerprintOf([groups[group].key, [...idsOf[group].keys()].sort()]));
    const known = new Set(options.made_for?.namesakes);
    const unsettled = options.namesakes ? [] : shared.filter((_, at) => !known.has(fingerprints[at]));
    keptNamesakes.push(...fingerprints);
    if (unsettled.length === 0) continue;
    const shown = unsettled
      .slice(0, NAMESAKES_SHOWN)
      .map((group) => ({ name: groups[group].key.join(' - '), ids: idsOf[group] }));
    ask({
      option: 'namesakes',
      prompt: text('ask_namesakes', { names: shown.map(({ name }) => name), column: column.name }),
      choices: [
        { value: 'separate', label: text('choice_separate_people') },
        { value: 'keep', label: text('choice_keep_namesakes') },
      ],
      similar: shown.map(({ name, ids }) =>
        [...ids].slice(0, NAMESAKES_SHOWN).map(([id, rows]) => ({ key: `${name} - ${id}`, rows })),
      ),
    });
  }
  return { ...grouping, keptNamesakes };
}
