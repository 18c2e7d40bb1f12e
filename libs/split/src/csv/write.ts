import { join } from 'node:path';
import { cellKind, type TableMap } from '#table';
import { type CsvFrame, type FrameRow, hasText } from '../plan/csv-frame.js';
import type { Destination, SplitOutcome } from '../plan/destination.js';
import type { Plan } from '../plan/plan.js';
import type { CsvJudgement } from '../privacy/judge-csv.js';
import type { CsvSplit } from '../survey/survey-csv.js';
import { type CsvFormat, lineWriter } from './format.js';
import { PartTexts } from './part-texts.js';

interface Writing {
  table: TableMap;
  plan: Plan;
  frame: CsvFrame;
  /** By band or subtotal: the parts that have rows of its group. */
  groupRows: ReadonlyMap<number, readonly number[]>;
  common: CsvJudgement;
  dropped: readonly number[];
  format: CsvFormat;
}

/** A title, a note or a total's label only happens to stand in a dropped column. It moves on to an empty field. */
function withoutDroppedFields(row: number, fields: string[], { table, dropped }: Writing): string[] {
  const role = table.roleOf(row);
  const stays = (_: unknown, at: number): boolean => !dropped.includes(at + 1);
  if (role === 'data' || role === 'header') return fields.filter(stays);
  const isTotal = role === 'total' || role === 'subtotal';
  const kept: string[] = [];
  const waiting: string[] = [];
  for (const [at, field] of fields.entries()) {
    if (stays(field, at))
      kept.push(...(hasText(field) && !isTotal ? waiting.splice(0) : []), field || (waiting.shift() ?? ''));
    else if (hasText(field) && (!isTotal || cellKind({ type: 'text', value: field }) === 'word')) waiting.push(field);
  }
  return isTotal ? kept : [...kept, ...waiting];
}

/** The last pass: sends each data row to its part, and each band and subtotal with its group. */
async function dealRecords(
  { input, context }: CsvSplit,
  { table, groupRows, plan, frame }: Writing,
  { phase, rows: total, wants }: Destination,
  write: (row: number, fields: string[], part: number) => void,
): Promise<void> {
  let done = 0;
  for await (const { records, firstRow } of input.sheets[0].records()) {
    for (const [at, fields] of records.entries()) {
      const row = firstRow + at;
      const part = plan.partOf(0, row);
      if (part >= 0 && wants(part)) {
        write(row, frame.ownFields(row, fields), part);
        done++;
      }
      const inner = part < 0 && frame.inner.get(row);
      if (inner) for (const owner of groupRows.get(row) ?? []) write(row, inner, owner);
    }
    context.progress({ step: 'splitting', phase, unit: 'rows', done, total });
    context.signal.throwIfAborted();
    if (firstRow + records.length > table.body.bottom) return;
  }
}

export async function writeCsvParts(
  split: CsvSplit,
  writing: Writing,
  destination: Destination,
): Promise<SplitOutcome> {
  const { context } = split;
  const { plan, frame, groupRows, common, dropped, format } = writing;
  const joined = lineWriter(format.delimiter);
  const lineOf = (row: number, fields: string[], part: number): string => {
    const own = common.fieldsFor(row, fields, part);
    if (own !== fields && !own.some(hasText)) return '';
    return joined(dropped.length > 0 ? withoutDroppedFields(row, own, writing) : own);
  };
  const linesOf = (rows: readonly FrameRow[], part: number): string =>
    rows
      .map(({ row, fields }) => ((groupRows.get(row)?.includes(part) ?? true) ? lineOf(row, fields, part) : ''))
      .join('');

  const texts = new PartTexts(join(context.workFolder, 'rows.txt'), plan.parts.length);
  try {
    await dealRecords(split, writing, destination, (row, fields, part) => texts.add(part, lineOf(row, fields, part)));
    return await destination.take({
      *contentOf(part) {
        yield format.encoded(Buffer.from(format.start + linesOf(frame.above, part)));
        for (const lines of texts.read(part)) yield format.encoded(lines);
        yield format.encoded(Buffer.from(linesOf(frame.below, part)));
      },
    });
  } finally {
    texts.close();
  }
}
