import { parse } from 'node:path';
import { ask, type JobContext, JobError, type Question, SHEET_NAMES, type SplitOptions, text } from '#contract';
import { KEYS_PER_PART, type Survey, tooManyParts } from '../survey/survey.js';
import type { RecipientList } from '../survey/recipient-list.js';
import { type Addressing, addressingOf, checkPasswordsUnnamed } from './addressees.js';
import { withBlanksSettled } from './blank-keys.js';
import { type Group, groupByKey, groupBySize } from './groups.js';
import { listedParts } from './listed-parts.js';
import { distinctNames, distinctPaths } from './names.js';
import { withNamesakesSettled } from './namesakes.js';
import { named, type PlannedPart } from './part-names.js';
import { withSimilarKeysSettled } from './similar-keys.js';

const DEFAULT_MAX_FILES = 500;
const PARTS_SHOWN = DEFAULT_MAX_FILES;

export interface PlannedFile extends Group, Addressing {
  file: string;
}

export interface Plan {
  /** Data rows, in all. */
  readonly rows: number;
  readonly parts: readonly PlannedPart[];
  /** Each part is a sheet of one workbook. */
  readonly asSheets: boolean;
  /** One for each part; with `output=sheets`, one for all. */
  readonly files: readonly PlannedFile[];
  /** The part that a row of the nth sheet goes to, or -1 if it is no data row. */
  readonly partOf: (sheet: number, row: number) => number;
  /** Stand for the people of one name who share a part. */
  readonly keptNamesakes: readonly string[];
}

export interface PlanSource {
  /** The sheet that was chosen comes first. */
  surveys: readonly Survey[];
  extension: string;
  list?: RecipientList;
}

function partsOf(
  surveys: readonly Survey[],
  options: SplitOptions,
  limit: number,
): ReturnType<typeof withNamesakesSettled> {
  if (options.rows_per_file) return groupBySize(surveys[0], options.rows_per_file);
  const filled = surveys.map((survey) => withBlanksSettled(survey, options));
  const byKey = groupByKey(filled, KEYS_PER_PART * limit);
  if (byKey.groups.length > KEYS_PER_PART * limit) throw tooManyParts(limit, options);
  return withNamesakesSettled(withSimilarKeysSettled(byKey, options, limit), filled, options);
}

/** Deals the data rows out to parts, and names them. Asks wherever it is not clear whose a row is, and about very many files. */
export function planParts({ surveys, extension, list }: PlanSource, options: SplitOptions, context: JobContext): Plan {
  const limit = context.limits.parts;
  const byKey = partsOf(surveys, options, limit);
  const listed = list && listedParts(byKey, surveys[0], list, options, context);
  const grouping = listed?.grouping ?? byKey;
  if (grouping.groups.length === 0)
    throw new JobError('no_data_rows', text('split_no_rows', { sheet: surveys[0].sheet.name }));
  if (grouping.groups.length > limit) throw tooManyParts(limit, options);

  const addressing = addressingOf({ grouping, surveys, listed }, options, context);
  const parts = named(grouping, surveys, options, context);
  checkPasswordsUnnamed(parts, addressing);
  const asSheets = options.output === 'sheets';
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  const files = asSheets ? [{ key: [], rows, folders: [], name: parse(context.input.name).name }] : parts;
  const paths = distinctPaths(files);
  const plan: Plan = {
    rows,
    parts,
    asSheets,
    files: files.map((file, at) => ({
      key: file.key,
      rows: file.rows,
      file: `${paths[at]}.${extension}`,
      ...(!asSheets && addressing[at]),
    })),
    partOf: grouping.groupOf,
    keptNamesakes: byKey.keptNamesakes ?? [],
  };

  const count = parts.length;
  if (count > (options.max_files ?? DEFAULT_MAX_FILES)) {
    ask({
      option: 'max_files',
      prompt: text('ask_max_files', { count, asSheets }),
      choices: [{ value: count, label: text('choice_make_all', { count, asSheets }) }],
      plan: outline(plan),
    });
  }
  return plan;
}

export function outline({ rows, parts, files, asSheets }: Plan): NonNullable<Question['plan']> {
  const shown = parts.slice(0, PARTS_SHOWN);
  const names = asSheets
    ? distinctNames(
        shown.map((part) => part.name),
        SHEET_NAMES,
      )
    : undefined;
  return {
    rows,
    files: files.length,
    parts: shown.map((part, index) => ({
      key: part.key,
      rows: part.rows,
      file: names?.[index] ?? files[index].file,
      email: files.at(index)?.recipient?.email,
    })),
  };
}
