import { type JobContext, JobError, type SplitOptions, text } from '#contract';
import type { Area } from '#workbook';
import type { RecipientList } from '../survey/recipient-list.js';
import type { CsvSurvey } from '../survey/survey-csv.js';
import { type CsvFormat, formatOf } from './csv-format.js';
import { partsBySpan } from './groups.js';
import { type Plan, planParts } from './plan.js';
import { settleSurroundings, type Surroundings } from './surroundings.js';

export const hasText = (field: string): boolean => field.trim() !== '';

const MAX_FRAME_CELLS = 200_000;

export interface FrameRow {
  row: number;
  fields: string[];
}

/** What every part has around its own rows. */
export interface CsvFrame {
  above: FrameRow[];
  below: FrameRow[];
  /** By row: the bands, subtotals and notes between the data rows. */
  inner: Map<number, string[]>;
  /** A row without the surroundings that stand in it or beside it. */
  ownFields: (row: number, fields: string[]) => string[];
}

export interface CsvPlan extends Plan {
  readonly survey: CsvSurvey;
  readonly format: CsvFormat;
  readonly surroundings: Surroundings;
  readonly frame: Readonly<CsvFrame>;
  /** By band or subtotal: the parts that have rows of its group. */
  readonly groupRows: ReadonlyMap<number, readonly number[]>;
}

/** Who gets which records, and what stands around them. */
export async function planCsv(
  survey: CsvSurvey,
  options: SplitOptions,
  context: JobContext,
  list?: RecipientList,
): Promise<CsvPlan> {
  const format = formatOf(survey.input, context.input.name);
  const [surroundings] = settleSurroundings([survey], options, context);
  const plan = planParts({ surveys: [survey], extension: format.extension, list }, options, context);
  const frame = await readCsvFrame(survey, surroundings, options);
  const groupRows = partsBySpan(survey, plan.parts.length, (row) => plan.partOf(0, row));
  return { ...plan, survey, format, surroundings, frame, groupRows };
}

const crosses = ({ top, bottom }: Area, row: number): boolean => top <= row && row <= bottom;

function picked(fields: string[], stays: (column: number) => boolean): string[] {
  const left = fields.map((field, at) => (stays(at + 1) ? field : ''));
  return left.slice(0, left.findLastIndex((field, at) => stays(at + 1) && field !== '') + 1);
}

/** Gathers the titles, the header and the footer. */
async function readCsvFrame(
  table: CsvSurvey,
  { cleared, pinned }: Surroundings,
  options: SplitOptions,
): Promise<CsvFrame> {
  const { body } = table;
  const apart = [...cleared, ...pinned];
  const ownFields = (row: number, fields: string[]): string[] => {
    const areas = apart.filter((area) => crosses(area, row));
    if (areas.length === 0) return fields;
    const own = picked(fields, (column) => !areas.some(({ left, right }) => left <= column && column <= right));
    while (own.length < Math.min(table.right, fields.length) && own.length > 0) own.push('');
    return own;
  };

  const end = options.footer === 'drop' ? 0 : ([...table.runs()].at(-1)?.bottom ?? 0);
  const lastInner = [...table.spans.keys()].at(-1) ?? 0;
  const last = Math.max(body.top - 1, lastInner, end > body.bottom ? end : 0, ...pinned.map(({ bottom }) => bottom));
  const frame: CsvFrame = { above: [], below: [], inner: new Map(), ownFields };
  const beside: FrameRow[] = [];
  let cells = 0;
  for await (const { records, firstRow } of table.input.sheets[0].records()) {
    for (const [at, all] of records.slice(0, Math.max(0, last - firstRow + 1)).entries()) {
      const row = firstRow + at;
      for (const area of pinned.filter((each) => crosses(each, row))) {
        const fields = picked(all, (column) => area.left <= column && column <= area.right);
        beside.push({ row, fields });
        cells += fields.length;
      }
      if (row >= body.top && table.spans.has(row)) frame.inner.set(row, ownFields(row, all));
      if (row >= body.top && (row <= body.bottom || row > end)) continue;
      const fields = ownFields(row, all);
      if (!fields.some(hasText) && all.some(hasText)) continue;
      frame[row < body.top ? 'above' : 'below'].push({ row, fields });
      cells += fields.length;
    }
    if (cells > MAX_FRAME_CELLS)
      throw new JobError(
        'limit_exceeded',
        text('limit_surroundings', { sheet: table.sheet.name, cells: MAX_FRAME_CELLS }),
      );
    if (firstRow + records.length > last) break;
  }
  const { below } = frame;
  while (below.length > 0 && !below[below.length - 1].fields.some(hasText)) below.pop();
  // A part is too short to have them beside it.
  if (beside.length > 0) frame.below = [...below, { row: 0, fields: [] }, ...beside];
  return frame;
}
