import { join } from 'node:path';
import type { JobContext } from '#contract';
import { cellKind } from '#table';
import type { Destination, SplitOutcome } from '../plan/destination.js';
import { type CsvPlan, type FrameRow, hasText } from '../plan/plan-csv.js';
import type { CsvJudgement } from '../privacy/judge-csv.js';
import type { CsvSurvey } from '../survey/survey-csv.js';
import { PartTexts } from './part-texts.js';

/** Writes records as RFC 4180 lines. Papa Parse's `unparse` does the same at a fifth of the speed. */
function lineWriter(delimiter: string): (fields: readonly string[]) => string {
  const special = new RegExp(`["\\r\\n\\u{${delimiter.charCodeAt(0).toString(16)}}]`, 'u');
  const needsQuotes = (field: string): boolean => special.test(field);
  const written = (field: string): string => (needsQuotes(field) ? `"${field.replaceAll('"', '""')}"` : field);
  return (fields) => `${(fields.some(needsQuotes) ? fields.map(written) : fields).join(delimiter)}\r\n`;
}

/** A title, a note or a total's label only happens to stand in a dropped column. It moves on to an empty field. */
function withoutDroppedFields(row: number, fields: string[], table: CsvSurvey): string[] {
  const role = table.roleOf(row);
  const stays = (_: unknown, at: number): boolean => !table.dropped.includes(at + 1);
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
  plan: CsvPlan,
  { phase, rows: total, wants }: Destination,
  context: JobContext,
  write: (row: number, fields: string[], part: number) => void,
): Promise<void> {
  const { survey, groupRows, frame } = plan;
  let done = 0;
  for await (const { records, firstRow } of survey.input.sheets[0].records()) {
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
    if (firstRow + records.length > survey.body.bottom) return;
  }
}

export async function writeCsvParts(
  plan: CsvPlan,
  { fieldsFor }: CsvJudgement,
  destination: Destination,
  context: JobContext,
): Promise<SplitOutcome> {
  const { survey, frame, groupRows, format } = plan;
  const joined = lineWriter(format.delimiter);
  const lineOf = (row: number, fields: string[], part: number): string => {
    const own = fieldsFor(row, fields, part);
    if (own !== fields && !own.some(hasText)) return '';
    return joined(survey.dropped.length > 0 ? withoutDroppedFields(row, own, survey) : own);
  };
  const linesOf = (rows: readonly FrameRow[], part: number): string =>
    rows
      .map(({ row, fields }) => ((groupRows.get(row)?.includes(part) ?? true) ? lineOf(row, fields, part) : ''))
      .join('');

  const texts = new PartTexts(join(context.workFolder, 'rows.txt'), plan.parts.length);
  try {
    await dealRecords(plan, destination, context, (row, fields, part) => texts.add(part, lineOf(row, fields, part)));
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
