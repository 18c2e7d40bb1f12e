/** The question `confirm`. The part that it shows is really written and read back, so it cannot differ from the result. */
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ask, type JobContext, type Preview, type Question, type SplitOptions, text } from '#contract';
import { findHeader, mapTable, previewOf } from '#table';
import { openInput } from '#workbook';
import type { Destination } from '../plan/destination.js';
import { outline, type Plan } from '../plan/plan.js';
import { plainSpelling } from '../survey/wording.js';

const SHEETS_SHOWN = 8;

export function reviewOf(
  plan: Plan,
  aids: Pick<Question, 'items' | 'hidden_columns'>,
  options: SplitOptions,
  context: JobContext,
): Destination {
  const { rows, parts, files, asSheets } = plan;
  const shown = partWithKey(plan, [options.preview_key ?? []].flat());
  const file = asSheets ? 0 : shown;
  return {
    phase: text('split_previewing', { file: files[file].file }),
    rows: files[file].rows,
    wants: (part) => asSheets || part === shown,
    async take({ contentOf, sheetsOf }) {
      const input = { path: join(context.workFolder, 'shown-part'), name: files[file].file };
      await pipeline(await contentOf(file), createWriteStream(input.path, { mode: 0o600 }));
      const sheets = await previewsOf({ ...context, input }, sheetsOf?.(shown));
      return ask({
        option: 'confirm',
        prompt: text('ask_confirm_split', { rows, count: parts.length, asSheets }),
        choices: [{ value: true, label: text('choice_split_now') }],
        plan: outline(plan),
        part: { key: parts[shown].key, file: input.name, sheets },
        ...aids,
      });
    },
  };
}

/** Failing the very key, one with these values among its own, in any spelling; failing that, the first part. */
function partWithKey({ parts }: Plan, wanted: readonly string[]): number {
  const exact = parts.findIndex(
    ({ key }) => key.length === wanted.length && key.every((own, at) => own === wanted[at]),
  );
  const hasAll = (key: readonly string[]): boolean =>
    wanted.every((value) => key.map(plainSpelling).includes(plainSpelling(value)));
  const similar = (): number => parts.findIndex(({ key }) => hasAll(key));
  return exact >= 0 ? exact : Math.max(0, similar());
}

async function previewsOf(context: JobContext, names?: readonly string[]): Promise<Preview[]> {
  const part = await openInput({ encoding: 'utf-8', rows_in_cells: 'keep' }, { ...context, warn: () => undefined });
  try {
    const sheets = part.sheets.filter(({ name, visible }) => visible && (names?.includes(name) ?? true));
    const previews: Preview[] = [];
    for (const sheet of sheets.slice(0, SHEETS_SHOWN)) {
      const table = await findHeader(sheet, {});
      const onProgress = (): void => context.signal.throwIfAborted();
      if (table) previews.push(await previewOf({ sheets }, await mapTable(table, { onProgress })));
    }
    return previews;
  } finally {
    await part.close();
  }
}
