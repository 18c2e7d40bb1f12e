import { type Action, type ColumnSummary, FILE_NAMES, fittedName, SHEET_NAMES } from '#contract';
import { common } from '../ui/words.js';
import type { Choices } from './choices.js';

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** What the names of a split's parts are made from. */
export interface NameSource {
  action: Action;
  fileName: string;
  /** The columns to split by. */
  picked: ColumnSummary[];
  /** The parts of a CSV are workbooks where they get a password or are to be filled in. */
  needsWorkbook: boolean;
}

/** What each placeholder, in lower case, stands for in the first part, which is that of the first row. */
function firstValues({ action, fileName, picked }: NameSource, size?: number | null): Map<string, string> {
  const { preview, columns = [], naming } = action;
  const first = preview?.rows.find(({ role }) => role === 'data');
  const valueOf = ({ letter, keys }: ColumnSummary): string => {
    const cell = first?.cells[preview!.columns.findIndex((column) => column.letter === letter)];
    const shown = cell?.text.trim() ?? '';
    // A key is its cell's text with plain spaces.
    const plain = shown.replace(/[\u00a0\u202f]/g, ' ');
    return (keys.some(({ key }) => key === shown) ? shown : plain) || common.blank;
  };
  const rows = countedRows(columns) ?? Infinity;
  const builtIns = {
    key: size ? `1-${Math.min(size, rows)}` : picked.map(valueOf).join(' - '),
    file: fileName.replace(/\.[^.]*$/, ''),
    sheet: preview?.sheet ?? '',
    date: naming?.date ?? '',
    index: '1'.padStart(String(partCounts(columns, picked, size).least).length, '0'),
  };
  const ofColumns = columns.flatMap((column) =>
    [column.letter, `$${column.letter}`, column.value].map((title) => [title.toLowerCase(), valueOf(column)] as const),
  );
  return new Map([...ofColumns, ...Object.entries(builtIns)]);
}

/** Known from any column whose values are all listed. */
const countedRows = (columns: ColumnSummary[]): number | undefined =>
  columns
    .find(({ keys, distinct, sampled }) => !sampled && keys.length === distinct)
    ?.keys.reduce((sum, { rows }) => sum + rows, 0);

/** The question counts each column's values alone, and in a long table only those of the first rows. */
function partCounts(
  columns: ColumnSummary[],
  picked: ColumnSummary[],
  size?: number | null,
): { least: number; most: number } {
  const rows = countedRows(columns);
  const countsOf = (some: ColumnSummary[]): number[] => some.map(({ distinct }) => distinct);
  if (size) {
    const least = Math.ceil((rows ?? Math.max(1, ...countsOf(columns))) / size);
    return { least, most: rows ? least : Infinity };
  }
  const combinations = countsOf(picked).reduce((product, count) => product * count, 1);
  const most = picked.some(({ sampled }) => sampled) ? Infinity : Math.min(combinations, rows ?? Infinity);
  return { least: Math.max(1, ...countsOf(picked)), most };
}

/** Whether a name has `{index}`, and the real one may have more digits than the example. */
export function mayLengthen({ action, picked }: NameSource, choices: Choices): boolean {
  if (!/\{\s*index\s*\}/i.test(`${choices.name_template} ${choices.folder_template}`)) return false;
  const { least, most } = partCounts(action.columns ?? [], picked, choices.rows_per_file);
  const splitsOthers = [choices.other_sheets, ...Object.values(choices.sheet_roles ?? {})].includes('split');
  return splitsOthers || most >= 10 ** String(least).length;
}

function extensionOf({ action, fileName, needsWorkbook }: NameSource): string {
  const format = action.naming?.format ?? 'xlsx';
  if (format !== 'csv') return format;
  if (needsWorkbook) return 'xlsx';
  return /\.tsv$/i.test(fileName) ? 'tsv' : 'csv';
}

/** The first part's name, once there is something to split by, or else a placeholder that stands for nothing. */
export function nameExample(source: NameSource, choices: Choices): { name?: string; unknown?: string } {
  const values = firstValues(source, choices.rows_per_file);
  const valueOf = (placeholder: string): string | undefined => values.get(placeholder.trim().toLowerCase());
  const placeholders = [...`${choices.name_template} ${choices.folder_template}`.matchAll(PLACEHOLDER)];
  const unknown = placeholders.find(([, inner]) => valueOf(inner) === undefined)?.[0];
  if (unknown || !values.get('key')) return { unknown };

  const filled = (template: string): string => template.replace(PLACEHOLDER, (_, inner: string) => valueOf(inner)!);
  const own = filled((choices.name_template || '{key}').replace(/\.(xlsx|xlsm|csv)$/i, ''));
  if (choices.output === 'sheets') return { name: fittedName(own, '', SHEET_NAMES) };
  const folders = (choices.folder_template.match(/(?:\{[^{}]+\}|[^/\\])+/g) ?? []).filter((folder) => folder.trim());
  const path = [...folders.map(filled), own].map((wish) => fittedName(wish, '', FILE_NAMES)).join('/');
  return { name: `${path}.${extensionOf(source)}` };
}
