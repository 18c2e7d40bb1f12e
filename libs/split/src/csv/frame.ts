import { ask, JobError, text } from '#contract';
import { formatArea, isFigureText, keyOf, totalLabelOf } from '#workbook';
import type { Plan } from '../plan/plan.js';
import type { Body } from '../survey/body.js';
import { hasWords, namesFigure } from '../survey/wording.js';
import type { CsvSplit } from './index.js';
import { isFilled } from './lines.js';
import { type CsvRow, type CsvSurvey, endOfTable } from './survey.js';

const MAX_FRAME_CELLS = 200_000;
const SAMPLE_CELLS = 6;

export interface FrameRow extends CsvRow {
  /** All the figures of a `total` are the whole table's, and those of a `title` may be. A `fixed` row never changes. */
  role: 'total' | 'title' | 'fixed';
}

/** What every part has around its own rows. */
export interface Frame {
  above: FrameRow[];
  below: FrameRow[];
  /** A row of the table, without any surroundings beside it. */
  ownFields: (fields: string[]) => string[];
}

/** Gathers the titles, the header and the footer. Asks about whatever else could show other groups' data. */
export async function readFrame(split: CsvSplit, { body, span, beside }: CsvSurvey, plan: Plan): Promise<Frame> {
  const { table, options, context } = split;
  const keys = new Set(
    plan.parts
      .flatMap(({ key }) => key)
      .filter((key) => hasWords(key) && !isFigureText(key))
      .map(folded),
  );
  const namesKey = (field: string): boolean =>
    keys.has(folded(field)) || keys.has(folded(totalLabelOf(field)?.group ?? ''));
  const isHeader = ({ row }: CsvRow): boolean => row >= table.headerTop && row <= table.headerRow;
  const isTotal = ({ row, fields }: CsvRow): boolean =>
    fields.some(isFigureText) && !fields.some(namesKey) && (body.isTotal(row) || fields.some(totalLabelOf));

  const isApart = standsApart(beside, body, namesKey);
  const ownFields = (fields: string[]): string[] =>
    isApart ? fields.slice(0, endOfTable(fields, span)).fill('', 0, span.start) : fields;
  const { rows: read, isCut } = await rowsAround(split, body);
  const rows = read.map(({ row, fields }) => ({ row, fields: row < table.headerTop ? fields : ownFields(fields) }));

  const blocks = blocksOf(rows, (row) => !isHeader(row) && !isTotal(row));
  const areas = blocks.flatMap((block) => (isCut && block[0].row > body.last ? [block] : dataIn(block, namesKey)));
  if (isApart) areas.push(beside);
  settleSurroundings(areas, split);
  const isKept = options.surroundings === 'keep';
  if (isCut && (isKept || areas.length === 0)) {
    throw new JobError(
      'limit_exceeded',
      text('limit_surroundings', { sheet: table.sheet.name, cells: MAX_FRAME_CELLS }),
    );
  }
  if (areas.length > 0)
    context.warn(text(isKept ? 'surroundings_kept' : 'surroundings_dropped', { ranges: areas.map(rangeOf) }));

  const inAreas = new Set(areas.flat());
  const roleOf = (row: CsvRow): FrameRow['role'] => {
    if (inAreas.has(row) || isHeader(row)) return 'fixed';
    return row.row > table.headerRow || isTotal(row) || labelsFigure(row) ? 'total' : 'title';
  };
  const framed = rows.filter((row) => isKept || !inAreas.has(row)).map((row) => ({ ...row, role: roleOf(row) }));
  const below = framed.filter(({ row }) => row > body.last);
  // A part is too short to have them beside it.
  if (isApart && isKept) for (const row of [{ row: 0, fields: [] }, ...beside]) below.push({ ...row, role: 'fixed' });
  while (below.length > 0 && !below[below.length - 1].fields.some(isFilled)) below.pop();
  return { above: framed.filter(({ row }) => row < body.first), below, ownFields };
}

const folded = (field: string): string => keyOf(field).normalize('NFKC').toLowerCase();

/** The rows above the data, and below it unless the footer is dropped. `isCut`: there are too many to hold. */
async function rowsAround({ input, options }: CsvSplit, body: Body): Promise<{ rows: CsvRow[]; isCut: boolean }> {
  const last = options.footer === 'drop' || body.log.last <= body.last ? body.first - 1 : body.log.last;
  const rows: CsvRow[] = [];
  let cells = 0;
  for await (const { records, firstRow } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries()) {
      const row = firstRow + at;
      if (row > last || cells > MAX_FRAME_CELLS) return { rows, isCut: row <= last };
      if (row >= body.first && row <= body.last) continue;
      rows.push({ row, fields });
      cells += fields.length;
    }
  }
  return { rows, isCut: false };
}

/** Runs of filled rows that pass a test. */
function blocksOf(rows: CsvRow[], test: (row: CsvRow) => boolean): CsvRow[][] {
  const blocks: CsvRow[][] = [];
  for (const row of rows.filter((each) => each.fields.some(isFilled) && test(each))) {
    const block = blocks.at(-1);
    if (block?.at(-1)?.row === row.row - 1) block.push(row);
    else blocks.push([row]);
  }
  return blocks;
}

const isWide = ({ fields }: CsvRow): boolean => fields.filter(isFilled).length > 1;

/** As in `Average:,105`. */
const labelsFigure = ({ fields }: CsvRow): boolean =>
  fields.some((field, at) => namesFigure(field) && isFigureText(fields.at(at + 1) ?? ''));

/** `Account:,12345` is a note. */
const looksLikeData = (row: CsvRow): boolean => isWide(row) && !row.fields.some((field) => /[:：]\s*$/.test(field));

/** The rows of a block that are a summary or another table, if there are any. A line of text among them is a note. */
function dataIn(block: CsvRow[], namesKey: (field: string) => boolean): CsvRow[][] {
  const named = (row: CsvRow): boolean => row.fields.some(namesKey);
  const wide = block.filter(looksLikeData);
  const isTable =
    wide.length > 2 || (wide.length === 2 && !wide[0].fields.some(isFigureText) && wide[1].fields.some(isFigureText));
  return isTable || block.some(named) ? [block.filter((row) => isWide(row) || named(row))] : [];
}

/** What lies past an empty column belongs to its rows, unless it names other rows' keys or is a total or a table of its own. */
function standsApart(beside: CsvRow[], body: Body, namesKey: (field: string) => boolean): boolean {
  const namesOther = ({ row, fields }: CsvRow): boolean =>
    fields.some((field) => namesKey(field) && body.log.keys.every((key) => folded(key.textAt(row)) !== folded(field)));
  const lastRow = beside.at(-1)?.row ?? 0;
  const isTable = beside.filter(isWide).length > 1 && (lastRow > body.last || 2 * lastRow < body.first + body.last);
  const isTotalBelowLabel =
    beside.length === 2 &&
    beside[0].fields.some((field, at) => namesFigure(field) && isFigureText(beside[1].fields.at(at) ?? ''));
  return isTable || isTotalBelowLabel || beside.some((row) => namesOther(row) || labelsFigure(row));
}

function rangeOf(area: CsvRow[]): string {
  const left = area.reduce((least, { fields }) => Math.min(least, fields.findIndex(isFilled) + 1), Infinity);
  const right = area.reduce((most, { fields }) => Math.max(most, fields.findLastIndex(isFilled) + 1), 1);
  return formatArea({ top: area[0].row, left, bottom: area[area.length - 1].row, right });
}

function settleSurroundings(areas: CsvRow[][], { table, options }: CsvSplit): void {
  if (areas.length === 0 || options.surroundings) return;
  ask({
    option: 'surroundings',
    prompt: text('ask_surroundings', { ranges: areas.map(rangeOf) }),
    choices: [
      { value: 'drop', label: text('choice_drop_surroundings') },
      { value: 'keep', label: text('choice_keep_surroundings') },
    ],
    areas: areas.slice(0, 20).map((area) => ({
      sheet: table.sheet.name,
      range: rangeOf(area),
      sample: area.flatMap(({ fields }) => fields.filter(isFilled)).slice(0, SAMPLE_CELLS),
    })),
  });
}
