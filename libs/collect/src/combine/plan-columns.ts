/** Lines the files' columns up by their titles: the first file's in its order, then each new one. */
import { ask, type CombineOptions, JobError, type SimilarColumn, text } from '#contract';
import { comparableTitle } from '#table';
import { LAST_COLUMN } from '#workbook';
import type { FileColumn, SurveyedFile } from './survey-file.js';

const CANDIDATES_SHOWN = 20;
const COLUMNS_ASKED = 100;

export interface CombinedColumn {
  title: string;
  /** By file, the column that fills it. */
  sources: Map<SurveyedFile, FileColumn>;
}

interface Keyed {
  key: string;
  title: string;
  column: FileColumn;
}

/** A title that a file has twice is told apart by its group's title, and else by its turn. */
function keyedColumnsOf({ columns }: SurveyedFile): Keyed[] {
  const uses = new Map<string, number>();
  for (const { title } of columns) uses.set(comparableTitle(title), (uses.get(comparableTitle(title)) ?? 0) + 1);
  const turns = new Map<string, number>();
  return columns.map((column) => {
    const isShared = uses.get(comparableTitle(column.title)) !== 1;
    const title = isShared && column.parent ? `${column.parent} ${column.title}` : column.title;
    const plain = comparableTitle(title);
    turns.set(plain, (turns.get(plain) ?? 0) + 1);
    return { key: turns.get(plain) === 1 ? plain : `${plain}\n${turns.get(plain)}`, title, column };
  });
}

/** The share of their pairs of letters that two titles have in common. */
function resemblance(one: string, other: string): number {
  const pairsOf = (title: string): Set<string> =>
    new Set([...` ${comparableTitle(title)} `].map((letter, at, all) => letter + all[at + 1]));
  const [ours, theirs] = [pairsOf(one), pairsOf(other)];
  return [...ours].filter((pair) => theirs.has(pair)).length / Math.min(ours.size, theirs.size);
}

export function planColumns(files: readonly SurveyedFile[], options: CombineOptions): CombinedColumn[] {
  const keyed = new Map(files.map((file) => [file, keyedColumnsOf(file)]));
  const keysByFile = [...keyed.values()].map((own) => new Set(own.map(({ key }) => key)));
  const told = new Map<string, string | null>();
  for (const [title, same] of Object.entries(options.same_columns ?? {})) {
    const unknown = [title, same ?? title].find((each) => !keysByFile.some((keys) => keys.has(comparableTitle(each))));
    if (unknown !== undefined) throw new JobError('invalid_option', text('same_column_unknown', { title: unknown }));
    told.set(comparableTitle(title), same && comparableTitle(same));
  }

  const columns: CombinedColumn[] = [];
  const byKey = new Map<string, CombinedColumn>();
  const doubts: SimilarColumn[] = [];

  /** The earlier columns that this file lacks, and that no file has beside the new one. */
  const candidatesFor = (
    file: SurveyedFile,
    { key, title, column }: Keyed,
    at: number,
    earlier: CombinedColumn[],
  ): CombinedColumn[] => {
    const isAlike = ({ kind }: FileColumn): boolean => kind === column.kind || [kind, column.kind].includes('empty');
    const mayBe = (other: CombinedColumn): boolean =>
      !other.sources.has(file) &&
      !keysByFile.some((keys) => keys.has(key) && keys.has(comparableTitle(other.title))) &&
      ([...other.sources.values()].some(isAlike) || resemblance(title, other.title) > 0.5 || earlier[at] === other);
    const score = (other: CombinedColumn): number =>
      resemblance(title, other.title) + (earlier[at] === other ? 0.4 : 0);
    return earlier.filter(mayBe).sort((one, other) => score(other) - score(one));
  };

  for (const [file, own] of keyed) {
    const earlier = [...columns];
    const isPlaced = ({ key, column }: Keyed, at: number): boolean => {
      const same = file.hasHeader ? (byKey.get(told.get(key) ?? key) ?? byKey.get(key)) : earlier[at];
      return !!same && !same.sources.has(file) && !!same.sources.set(file, column);
    };
    const proposed = new Set<CombinedColumn>();
    for (const [at, each] of [...own.entries()].filter(([at, each]) => !isPlaced(each, at))) {
      const isOpen = each.title !== '' && !told.has(each.key) && options.similar_columns !== 'keep';
      const candidates = isOpen && doubts.length < COLUMNS_ASKED ? candidatesFor(file, each, at, earlier) : [];
      const likeliest = candidates.find((candidate) => !proposed.has(candidate));
      if (likeliest) proposed.add(likeliest);
      if (likeliest && !options.similar_columns) {
        const titles = [...new Set([likeliest, ...candidates])].slice(0, CANDIDATES_SHOWN).map(({ title }) => title);
        doubts.push({ title: each.title, file: file.file.name, sample: each.column.sample, candidates: titles });
      }
      const target = likeliest ?? columns[columns.push({ title: each.title, sources: new Map() }) - 1];
      target.sources.set(file, each.column);
      for (const key of [each.key, told.get(each.key) ?? each.key]) if (!byKey.has(key)) byKey.set(key, target);
    }
    if (columns.length >= LAST_COLUMN)
      throw new JobError('limit_exceeded', text('combine_too_many_columns', { columns: LAST_COLUMN - 1 }));
  }

  if (doubts.length === 0) return columns;
  return ask({
    option: 'similar_columns',
    prompt: text('ask_similar_columns', {
      pairs: doubts.map(({ title, candidates }) => `${title} = ${candidates[0]}`),
    }),
    choices: [
      { value: 'merge', label: text('choice_merge_keys') },
      { value: 'keep', label: text('choice_keep_keys') },
    ],
    similar_columns: doubts,
  });
}
