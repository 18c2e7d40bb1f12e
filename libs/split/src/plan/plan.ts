import { parse } from 'node:path';
import { ask, type JobContext, JobError, type Question, render, type SplitOptions, text } from '#contract';
import type { Body } from '../survey/body.js';
import { type Group, groupByKey, groupBySize } from './groups.js';
import { distinctNames, FILE_NAMES, fillTemplate, SHEET_NAMES } from './names.js';
import { bySpelling, merged } from './similar-keys.js';

const DEFAULT_MAX_FILES = 500;
const SHOWN_IN_QUESTION = 100;
/** Merging similar keys, or finding the table's end, may still bring this many times the limit down to it. */
export const KEYS_PER_PART = 4;

export interface Part extends Group {
  /** From the template: not yet legal or distinct. */
  name: string;
}

export interface PlannedFile extends Group {
  file: string;
}

export interface Plan {
  /** Data rows, in all. */
  rows: number;
  parts: Part[];
  /** Each part is a sheet of one workbook. */
  asSheets: boolean;
  /** One for each part; with `output=sheets`, one for all. */
  files: PlannedFile[];
  /** The part that a row of the nth sheet goes to, or -1 if it is no data row. */
  partOf: (sheet: number, row: number) => number;
}

export interface PlanSource {
  /** The sheet that was chosen comes first. */
  bodies: readonly Body[];
  sheet: string;
  extension: string;
}

export const tooManyParts = (limit: number, options: SplitOptions): JobError =>
  new JobError('limit_exceeded', text(options.rows_per_file ? 'limit_parts_by_size' : 'limit_parts', { limit }));

/** Deals the data rows out to parts, and names them. Asks about similar keys and about very many files. */
export function planParts(source: PlanSource, options: SplitOptions, context: JobContext): Plan {
  const limit = context.limits.parts;
  const { groups, groupOfRow } = options.rows_per_file
    ? groupBySize(source.bodies[0], options.rows_per_file)
    : groupByKey(source.bodies, KEYS_PER_PART * limit);
  if (groups.length === 0) throw new JobError('no_data_rows', text('split_no_rows', { sheet: source.sheet }));

  const sets = options.similar_keys === 'keep' ? groups.map((group) => [group]) : bySpelling(groups);
  if (sets.length > limit || groups.length > KEYS_PER_PART * limit) throw tooManyParts(limit, options);
  if (sets.length < groups.length && !options.similar_keys) askAboutSimilarKeys(sets);

  const partOfSet = new Map(sets.flatMap((set, part) => set.map((group) => [group, part] as const)));
  const partOfGroup = Int32Array.from([-1, ...groups.map((group) => partOfSet.get(group) ?? -1)]);
  const parts = named(sets.map(merged), source, options, context);
  const asSheets = options.output === 'sheets';
  const plan: Plan = {
    rows: parts.reduce((sum, part) => sum + part.rows, 0),
    parts,
    asSheets,
    files: filesOf(parts, source, options, context),
    partOf: (sheet, row) => partOfGroup[groupOfRow[sheet].at(row)],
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

/** With `review`, the last question before anything is written. */
export function confirmPlan(plan: Plan, options: SplitOptions): void {
  if (!options.review || options.confirm) return;
  const shown = outline(plan);
  ask({
    option: 'confirm',
    prompt: text('ask_confirm_split', {
      rows: shown.rows,
      count: plan.parts.length,
      asSheets: plan.asSheets,
    }),
    choices: [{ value: true, label: text('choice_split_now') }],
    plan: shown,
  });
}

function askAboutSimilarKeys(sets: readonly Group[][]): never {
  const similar = sets
    .filter((set) => set.length > 1)
    .map((set) => set.map(({ key, rows }) => ({ key: key.join(' - '), rows })));
  ask({
    option: 'similar_keys',
    prompt: text('ask_similar_keys', { spellings: similar[0].slice(0, 2).map(({ key }) => key) }),
    choices: [
      { value: 'merge', label: text('choice_merge_keys') },
      { value: 'keep', label: text('choice_keep_keys') },
    ],
    similar: similar.slice(0, SHOWN_IN_QUESTION),
  });
}

function named(groups: Group[], { sheet }: PlanSource, options: SplitOptions, context: JobContext): Part[] {
  const blank = render(text('blank_key_name'), context.language);
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const file = parse(context.input.name).name;
  const template = (options.name_template ?? '{key}').replace(/\.(xlsx|xlsm|csv)$/i, '');
  return groups.map((group, at) => {
    const key = group.key.map((value) => value || blank).join(' - ');
    const index = String(at + 1).padStart(String(groups.length).length, '0');
    return { ...group, name: fillTemplate(template, { key, file, sheet, date, index }) };
  });
}

function filesOf(parts: Part[], { extension }: PlanSource, options: SplitOptions, context: JobContext): PlannedFile[] {
  const whole = {
    key: [],
    rows: parts.reduce((sum, part) => sum + part.rows, 0),
    name: parse(context.input.name).name,
  };
  const files = options.output === 'sheets' ? [whole] : parts;
  const names = distinctNames(
    files.map((file) => file.name),
    FILE_NAMES,
  );
  return files.map(({ key, rows }, index) => ({ key, rows, file: `${names[index]}.${extension}` }));
}

function outline({ rows, parts, files, asSheets }: Plan): NonNullable<Question['plan']> {
  const shown = parts.slice(0, SHOWN_IN_QUESTION);
  const names = asSheets
    ? distinctNames(
        shown.map((part) => part.name),
        SHEET_NAMES,
      )
    : undefined;
  return {
    rows,
    files: files.length,
    parts: shown.map((part, index) => ({ key: part.key, rows: part.rows, file: names?.[index] ?? files[index].file })),
  };
}
